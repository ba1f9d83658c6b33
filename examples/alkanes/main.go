// Command alkanes lists the structures that an alkane's formula can stand for,
// by problem reduction in the manner of DENDRAL.
//
//	go run ./examples/alkanes C6H14
//
// A formula is rewritten as a carbon atom or a bond with smaller formulas
// around it. Each way of doing so is a connector, and each solution graph gives
// structures, which are written as SMILES.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/boyi-engine/boyi/andor"
)

// maxCarbons keeps the list within a few hundred thousand lines.
const maxCarbons = 20

// formula is a molecule CnH2n+2, or a radical CnH2n+1, which has one bond free.
type formula struct{ carbons, hydrogens int }

func radical(carbons int) formula { return formula{carbons, 2*carbons + 1} }

type chemistry struct{}

// IsTerminal is true of a lone hydrogen atom.
func (chemistry) IsTerminal(f formula) bool { return f == radical(0) }

// Reduce cuts a radical at its free bond, and a molecule at its middle, so that
// no structure is made in two ways. The middle is an atom whose every branch
// holds less than half of the carbon, or else a bond between two halves.
func (chemistry) Reduce(f formula, buf []andor.Connector[formula]) []andor.Connector[formula] {
	switch n := f.carbons; {
	case f == radical(n):
		return branches(buf, nil, 3, n-1, n-1)
	case n > 0 && f.hydrogens == 2*n+2:
		if n%2 == 0 {
			buf = append(buf, andor.And(radical(n/2), radical(n/2)))
		}
		return branches(buf, nil, 4, n-1, (n-1)/2)
	default:
		return buf
	}
}

// branches appends a connector for each way to add count radicals to chosen,
// from the largest down, that share out carbons with at most largest to each.
func branches(buf []andor.Connector[formula], chosen []formula, count, carbons, largest int) []andor.Connector[formula] {
	if count == 0 {
		return append(buf, andor.And(chosen...))
	}
	for size := min(largest, carbons); size >= 0 && size*count >= carbons; size-- {
		buf = branches(buf, append(chosen[:len(chosen):len(chosen)], radical(size)), count-1, carbons-size, size)
	}
	return buf
}

// assembler reads structures off a solved graph.
type assembler struct {
	graph andor.Graph[formula]
	known map[formula][]string
}

func (a assembler) structures(f formula) []string {
	if a.known[f] == nil {
		node, _ := a.graph.Node(f)
		for _, c := range node.Connectors {
			a.combine(f, c.Parts, nil, 0)
		}
	}
	return a.known[f]
}

// combine picks a structure for each of parts in turn. Equal parts pick in
// order, since swapping two branches changes nothing.
func (a assembler) combine(f formula, parts []formula, picked []string, previous int) {
	at := len(picked)
	if at == len(parts) {
		a.known[f] = append(a.known[f], smiles(picked))
		return
	}
	if at == 0 || parts[at] != parts[at-1] {
		previous = 0
	}
	for i, structure := range a.structures(parts[at])[previous:] {
		a.combine(f, parts, append(picked, structure), previous+i)
	}
}

// smiles joins two radicals by a bond, or more by a carbon atom. The largest
// comes first, and is written last, as the main chain.
func smiles(radicals []string) string {
	if len(radicals) == 2 {
		return "C(" + radicals[1] + ")" + radicals[0][1:]
	}
	text := "C"
	for _, side := range radicals[1:] {
		if side != "" {
			text += "(" + side + ")"
		}
	}
	return text + radicals[0]
}

func isomers(ctx context.Context, f formula) ([]string, error) {
	r, err := andor.Exhaustive(ctx, chemistry{}, f, andor.Options[formula]{})
	if err != nil {
		return nil, err
	}
	return assembler{r.Graph, map[formula][]string{radical(0): {""}}}.structures(f), nil
}

func run(ctx context.Context, text string, out io.Writer) error {
	// Subscripts become digits, and the 1 of methane is written out.
	plain := strings.Map(func(r rune) rune {
		if '₀' <= r && r <= '₉' {
			return r - '₀' + '0'
		}
		return r
	}, strings.Replace(strings.ToUpper(text), "CH", "C1H", 1))
	var f formula
	if _, err := fmt.Sscanf(plain+"\n", "C%dH%d\n", &f.carbons, &f.hydrogens); err != nil || f.carbons < 1 || f.carbons > maxCarbons {
		return fmt.Errorf("%.40q is not a formula such as C6H14, with 1 to %d carbon atoms", text, maxCarbons)
	}
	if f.hydrogens != 2*f.carbons+2 {
		return fmt.Errorf("%s is no alkane: one with %d carbon atoms has %d of hydrogen", text, f.carbons, 2*f.carbons+2)
	}
	structures, err := isomers(ctx, f)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%s\nStructures of %s: %d\n", strings.Join(structures, "\n"), text, len(structures))
	return err
}

func main() {
	formulas := os.Args[1:]
	if len(formulas) == 0 {
		formulas = []string{"C4H10", "C5H12", "C6H14", "C7H16", "C8H18"}
	}
	for _, text := range formulas {
		if err := run(context.Background(), text, os.Stdout); err != nil {
			fmt.Fprintln(os.Stderr, "alkanes:", err)
			os.Exit(1)
		}
	}
}
