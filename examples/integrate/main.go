// Command integrate finds indefinite integrals by problem reduction.
//
//	go run ./examples/integrate 'sin(x)^3 + x^4/(x^2+1)'
//
// An integrand is a node, each rule that applies to it is a connector, and the
// integrals of a table are terminal. AO* finds the shortest derivation.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/statespace"
)

// calculus is the AND/OR graph. A node is the text of an integrand.
type calculus struct {
	integrands map[string]sum
	reductions map[string][]reduction
}

func (c calculus) node(f sum) string {
	text := f.String()
	c.integrands[text] = f
	return text
}

func (c calculus) IsTerminal(node string) bool {
	_, ok := table(c.integrands[node])
	return ok
}

func (c calculus) Reduce(node string, buf []andor.Connector[string]) []andor.Connector[string] {
	if len(node) > 2*maxLength {
		return buf // the rules have made it worse, not better
	}
	c.reductions[node] = reductions(c.integrands[node])
	for _, r := range c.reductions[node] {
		var parts []string
		for _, part := range r.parts {
			parts = append(parts, c.node(part))
		}
		buf = append(buf, andor.And(parts...))
	}
	return buf
}

// derive returns the integral of a solved node, and writes how it was found.
func (c calculus) derive(g andor.Graph[string], node, indent string, out io.Writer) sum {
	if integral, ok := table(c.integrands[node]); ok {
		fmt.Fprintf(out, "%s∫ %s dx = %s\n", indent, node, integral)
		return integral
	}
	n, _ := g.Node(node)
	r := c.reductions[node][n.Best]
	fmt.Fprintf(out, "%s∫ %s dx: %s\n", indent, node, r.rule)
	var integrals []sum
	for _, part := range n.Parts() {
		integrals = append(integrals, c.derive(g, part, indent+"  ", out))
	}
	return r.join(integrals)
}

// integrate returns an integral of f, and writes its derivation to out.
func integrate(ctx context.Context, f sum, out io.Writer) (sum, error) {
	c := calculus{map[string]sum{}, map[string][]reduction{}}
	root := c.node(f)
	// Rules can rewrite for ever, so the search needs limits.
	r, err := andor.Search(ctx, c, root, andor.Options[string]{Limits: statespace.Limits{Nodes: 500, MoveTime: time.Minute}})
	switch {
	case err != nil:
		return nil, err
	case r.Status == statespace.Unsolvable:
		return nil, fmt.Errorf("cannot integrate %s: no rule leads to the table", root)
	case r.Status != statespace.Solved:
		return nil, fmt.Errorf("cannot integrate %s: gave up after %d rewritings", root, r.Expanded)
	}
	return c.derive(r.Graph, root, "", out), nil
}

// check compares the slope of integral with f, wherever both can be worked out.
func check(f, integral sum) error {
	checked := 0
	for _, x := range []float64{-7.3, -2.6, -1.3, -0.6, -0.2, 0.3, 0.7, 1.2, 2.1, 3.7, 11.3} {
		const step = 1e-6
		want, slope := f.at(x), (integral.at(x+step)-integral.at(x-step))/(2*step)
		if math.IsNaN(want-slope) || math.IsInf(want-slope, 0) {
			continue
		}
		if checked++; math.Abs(slope-want) > 1e-5*(1+math.Abs(want))+1e-8*math.Abs(integral.at(x)) {
			return fmt.Errorf("%s fails its check: at %g its slope is %g, not %g", integral, x, slope, want)
		}
	}
	if checked == 0 {
		return errors.New("cannot check the result: the integrand has no value at any point tried")
	}
	return nil
}

func run(ctx context.Context, text string, out io.Writer) error {
	f, err := parse(text)
	if err != nil {
		return err
	}
	integral, err := integrate(ctx, f, out)
	if err != nil {
		return err
	}
	if err := check(f, integral); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "= %s + C, checked by numerical differentiation\n", integral)
	return err
}

func main() {
	text := cmp.Or(strings.Join(os.Args[1:], " "), "sin(x)^3 + x^4/(x^2+1)")
	if err := run(context.Background(), text, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "integrate:", err)
		os.Exit(1)
	}
}
