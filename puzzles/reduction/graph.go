// Package reduction holds the puzzles that are solved by problem reduction: a
// user's AND/OR graph, and the Towers of Hanoi.
package reduction

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/internal/textio"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// AOStar is the name of the algorithm AO*.
const AOStar = "aostar"

// example is the textbook's graph.
const example = `{"root":"n0","terminals":["n9","n14","n15"],"connectors":[` +
	`{"from":"n0","to":["n1","n2"]},{"from":"n0","to":["n3","n4","n5"]},{"from":"n1","to":["n6"]},{"from":"n1","to":["n7","n8"]},` +
	`{"from":"n2","to":["n9"]},{"from":"n6","to":["n13","n14"]},{"from":"n7","to":["n14"]},{"from":"n8","to":["n14","n15"]}],` +
	`"h":{"n0":3,"n1":2,"n2":1,"n3":1,"n4":4,"n5":2,"n6":2,"n7":1,"n8":1,"n13":3}}`

// Spec returns the puzzle "andor", whose instance is an AND/OR graph in JSON,
// or the name of a file that holds one.
func Spec() puzzles.Spec {
	return puzzles.Spec{
		Name: "andor", About: "your own AND/OR graph, by problem reduction; the moves are the nodes of the solution graph", Syntax: "JSON-FILE|JSON", Example: example,
		Parse: func(text string, env puzzles.Env) (puzzles.Instance, error) {
			if strings.HasPrefix(text, "{") {
				return parse(text)
			}
			return puzzles.ParseNamed(text, env, parse)
		},
		ParseFile: func(_, text string, _ puzzles.Env) iter.Seq[puzzles.Entry] { return puzzles.Whole(parse(text)) },
	}
}

func parse(text string) (puzzles.Instance, error) {
	g, err := parseGraph(text)
	if err != nil {
		return nil, err
	}
	return g, nil
}

func (g *graph) Text() string {
	var line bytes.Buffer
	_ = json.Compact(&line, []byte(g.text)) // it has been read as JSON
	// A protocol may squeeze runs of spaces, which occur only within names.
	return strings.ReplaceAll(line.String(), "  ", ` \u0020`)
}

func (g *graph) Diagram() string {
	page := listing{}
	page.add("root: %s", textio.Printable(g.root))
	page.add("terminals: %s", joined(slices.Sorted(maps.Keys(g.terminals)), ", "))
	for _, from := range slices.Sorted(maps.Keys(g.connectors)) {
		for _, c := range g.connectors[from] {
			page.add("%s -> %s  (cost %s)", textio.Printable(from), joined(c.Parts, " + "), puzzles.FormatCost(c.Cost))
		}
	}
	return page.String()
}

func (g *graph) Methods() puzzles.Methods {
	return puzzles.Methods{Algorithms: []string{AOStar, "exhaustive"}, Heuristics: []string{"given", "zero"}}
}

func (g *graph) Solve(ctx context.Context, r puzzles.Request) (puzzles.Solution, error) {
	r, err := g.Methods().Resolve(r)
	if err != nil {
		return puzzles.Solution{}, err
	}
	o, err := optionsFor(r)
	if err != nil {
		return puzzles.Solution{}, err
	}
	o.Rule = g.rule
	solution, search := puzzles.Solution{Algorithm: r.Algorithm}, andor.Explore[string]
	if r.Algorithm == AOStar {
		solution.Heuristic, search = r.Heuristic, andor.Search[string]
		if r.Heuristic == "given" && len(g.h) > 0 {
			o.Heuristic.Estimate = func(name string) float64 { return g.h[name] }
		}
	}
	result, err := search(ctx, g, g.root, o)
	if err != nil {
		return puzzles.Solution{}, err
	}
	solution.Summary = result.Summary
	for _, n := range result.Solution[min(1, len(result.Solution)):] {
		solution.Moves, solution.Titles = append(solution.Moves, word(n.Problem)), append(solution.Titles, n.Problem)
	}
	solution.Draw = func() string { return drawSolution(result.Solution) }
	switch {
	case result.Status == statespace.Limited:
		solution.Notes = []string{"The nodes listed are the hope tree so far, whose estimate is " + puzzles.FormatCost(result.Cost) + "."}
	case result.Status == statespace.Solved && !result.Optimal:
		if doubt := g.doubt(ctx, r.Limits, result); doubt != "" {
			solution.Notes = []string{doubt}
		} else {
			solution.Optimal = true
		}
	}
	return solution, nil
}

// optionsFor returns r's limits and listener, and refuses what AO* has no use for.
func optionsFor(r puzzles.Request) (andor.Options[string], error) {
	if r.Weight != 0 && r.Weight != 1 || r.Count || r.Capacity != 0 {
		return andor.Options[string]{}, puzzles.RequestError{Err: errors.New("problem reduction takes no weight or capacity, and does not count solutions")}
	}
	if err := r.Limits.Validate(); err != nil {
		return andor.Options[string]{}, puzzles.RequestError{Err: err}
	}
	return andor.Options[string]{Limits: r.Limits, Listen: r.ListenAndOr}, nil
}

// doubt compares h with the true costs. It returns why the solution that was
// found cannot be called optimal, or nothing if h is admissible.
func (g *graph) doubt(ctx context.Context, limits statespace.Limits, found andor.Result[string]) string {
	limits = statespace.Limits{Memory: limits.Memory, MoveTime: min(limits.MoveTime, max(limits.MoveTime-found.Elapsed, 1))}
	truth, err := andor.Explore(ctx, g, g.root, andor.Options[string]{Rule: g.rule, Limits: limits})
	if err != nil || truth.Status != statespace.Solved {
		return "The limits left no room to check that h is admissible, so the solution may not be optimal."
	}
	for n := range truth.Graph.Nodes() {
		const rounding = 1 + 1e-12
		if h := g.h[n.Problem]; h > n.Cost*rounding && !g.terminals[n.Problem] {
			return fmt.Sprintf("h is not admissible: it puts %s at %s, which costs %s. The cheapest solution costs %s; the algorithm exhaustive finds it.",
				textio.Printable(n.Problem), puzzles.FormatCost(h), puzzles.FormatCost(n.Cost), puzzles.FormatCost(truth.Cost))
		}
	}
	return ""
}

// word makes a name fit to be a move, which is one word.
func word(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsControl(r) {
			return '_'
		}
		return r
	}, name)
}
