// Package reduction is the puzzle of solving a user's AND/OR graph.
package reduction

import (
	"context"
	"fmt"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/internal/format/textio"
	"github.com/boyi-engine/boyi/internal/searchkit/meter"
	"github.com/boyi-engine/boyi/internal/searchkit/rounding"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/internal/usergraph"
	"github.com/boyi-engine/boyi/statespace"
)

const aoStar = "aostar"

// example is the textbook's graph.
const example = `{"root":"n0","terminals":["n9","n14","n15"],"connectors":[` +
	`{"from":"n0","to":["n1","n2"]},{"from":"n0","to":["n3","n4","n5"]},{"from":"n1","to":["n6"]},{"from":"n1","to":["n7","n8"]},` +
	`{"from":"n2","to":["n9"]},{"from":"n6","to":["n13","n14"]},{"from":"n7","to":["n14"]},{"from":"n8","to":["n14","n15"]}],` +
	`"h":{"n0":3,"n1":2,"n2":1,"n3":1,"n4":4,"n5":2,"n6":2,"n7":1,"n8":1,"n13":3}}`

// Spec returns the puzzle "andor", whose instance is an AND/OR graph in JSON,
// or the name of a file that holds one.
func Spec() puzzles.Spec {
	spec := puzzles.Spec{
		Name:    "andor",
		Title:   "an AND/OR graph",
		About:   "your own AND/OR graph, by problem reduction; the moves are the nodes of the solution graph",
		Syntax:  "JSON-FILE|JSON",
		Example: example,
		Parse: func(text string, env puzzles.Env) (puzzles.Instance, error) {
			if usergraph.IsInPlace(text) {
				return parse(text)
			}
			return puzzles.ParseNamedOrTyped(text, env, `{"root":"a","terminals":["b","c"],"connectors":[{"from":"a","to":["b","c"]}]}`, parse, parse)
		},
	}
	spec.ParseFile = usergraph.ParseFile(spec, parse)
	return spec
}

func parse(text string) (puzzles.Instance, error) {
	g, err := parseGraph(text)
	if err != nil {
		return nil, err
	}
	return g, nil
}

func (g *graph) Text() string { return usergraph.Line([]byte(g.text)) }

func (g *graph) Methods() puzzles.Methods {
	return puzzles.Methods{Algorithms: []string{aoStar, "exhaustive"}, Heuristics: []string{"given", "zero"}}
}

func (g *graph) Solve(ctx context.Context, r puzzles.Request) (puzzles.Solution, error) {
	r, err := g.Methods().Resolve(r)
	if err != nil {
		return puzzles.Solution{}, err
	}
	o := andor.Options[string]{Rule: g.rule, Limits: r.Limits, Listen: r.ListenAndOr}
	solution, search := puzzles.Solution{Algorithm: r.Algorithm}, andor.Exhaustive[string]
	if r.Algorithm == aoStar {
		solution.Heuristic, search = r.Heuristic, andor.Search[string]
		if r.Heuristic == "given" && len(g.estimated) > 0 {
			o.Heuristic.Estimate = g.estimate
		}
	}
	result, err := search(ctx, g, g.root, o)
	if err != nil {
		return puzzles.Solution{}, err
	}
	solution.Summary = result.Summary
	for _, n := range result.Solution[min(1, len(result.Solution)):] {
		solution.Titles = append(solution.Titles, n.Problem)
	}
	solution.Moves = usergraph.Words(solution.Titles)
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

// doubt compares h with the true costs. It returns why the solution that was
// found cannot be called optimal, or nothing if h is admissible.
func (g *graph) doubt(ctx context.Context, limits statespace.Limits, found andor.Result[string]) string {
	limits = statespace.Limits{Memory: limits.Memory, MoveTime: meter.Left(limits.MoveTime, found.Elapsed)}
	truth, err := andor.Exhaustive(ctx, g, g.root, andor.Options[string]{Rule: g.rule, Limits: limits})
	if err != nil || truth.Status != statespace.Solved {
		return "The limits left no room to check that h is admissible, so the solution may not be optimal."
	}
	for n := range truth.Graph.Nodes() {
		if h := g.estimate(n.Problem); h > rounding.Up(n.Cost) && !g.IsTerminal(n.Problem) {
			return fmt.Sprintf("h is not admissible: it puts %s at %s, which costs %s. The cheapest solution costs %s; the algorithm exhaustive finds it.",
				textio.Printable(n.Problem), puzzles.FormatCost(h), puzzles.FormatCost(n.Cost), puzzles.FormatCost(truth.Cost))
		}
	}
	return ""
}
