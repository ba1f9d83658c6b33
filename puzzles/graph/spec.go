package graph

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/boyi-engine/boyi/internal/format/textio"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/internal/usergraph"
	"github.com/boyi-engine/boyi/statespace"
)

// Spec returns the puzzle "graph".
func Spec() puzzles.Spec {
	spec := puzzles.Spec{
		Name:    "graph",
		Title:   "a graph",
		About:   "a path in your own weighted graph, as JSON, a dictionary or an edge a line; a move is the next node",
		Syntax:  "FILE|JSON|EDGE;EDGE;… [from A] [to B]",
		Example: `{"start":"S","goals":["G"],"edges":[["S","A",1],["A","B",1],["S","B",3],["B","G",3]],"h":{"A":4}}`,
		Parse:   parseLine,
	}
	spec.ParseFile = usergraph.ParseFile(spec, func(text string) (puzzles.Instance, error) { return instance(Parse(text)) })
	return spec
}

// parseLine reads a graph in place, or the file that text names.
func parseLine(text string, env puzzles.Env) (puzzles.Instance, error) {
	if usergraph.IsInPlace(text) {
		return instance(Parse(text))
	}
	name, asked := cutEnds(text)
	parse := func(text string) (puzzles.Instance, error) { return instance(parseWith(text, asked)) }
	return puzzles.ParseNamedOrTyped(strings.TrimSpace(name), env, `"S A 3; A G 2; h: S=4 A=2 from S to G"`, parse, parse)
}

func instance(g *Graph, start Node, err error) (puzzles.Instance, error) {
	if err != nil {
		return nil, err
	}
	return g.Instance(start), nil
}

// Instance returns the task of going from start to a goal. Its default
// algorithm is A* if the estimates are admissible, and uniform-cost search if
// not. The graph must not change afterwards.
func (g *Graph) Instance(start Node) puzzles.Playable {
	h, excess := g.Heuristic()
	words := sync.OnceValue(func() []string { return usergraph.Words(g.names) })
	m := puzzles.Model[Node]{
		Problem:    g,
		Start:      start,
		TextAt:     g.text,
		MoveText:   func(step statespace.Step[Node]) string { return words()[step.To] },
		MoveTitle:  func(step statespace.Step[Node]) string { return g.names[step.To] },
		Operators:  func() []puzzles.Operator { return g.operators(words()) },
		Textbook:   puzzles.Method{Algorithm: statespace.AStar.String()},
		OwnOrder:   "in the order of the edges",
		Label:      g.label,
		DrawPath:   puzzles.DrawChain(g.label),
		Heuristics: []puzzles.Heuristic[Node]{puzzles.Ready("given", h)},
	}
	if excess != nil {
		m.Algorithm = statespace.UniformCost.String()
	}
	m.Remark = func(at Node, _ puzzles.Solution) string {
		notes := []string{g.strayGoal(at)}
		if excess != nil {
			notes = append(notes, fmt.Sprintf("The given h is not admissible: h(%s) is %s, but the true cost from there is %s.",
				g.label(excess.Node), puzzles.FormatCost(excess.H), puzzles.FormatCost(excess.Cost)))
		}
		if at == start {
			notes = append(notes, g.otherReading)
		}
		return strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), " ")
	}
	return puzzles.New(m)
}

// strayGoal points out a goal, other than start, that no edge leads to.
func (g *Graph) strayGoal(start Node) string {
	stray := slices.Clone(g.goals)
	stray[start] = false
	for _, edges := range g.edges {
		for _, e := range edges {
			stray[e.To] = false
		}
	}
	if n := slices.Index(stray, true); n >= 0 {
		return fmt.Sprintf(`No edge leads to the goal %s: check its spelling, and which way the edges go.`, g.label(Node(n)))
	}
	return ""
}

// label returns a node's name, quoted if it would break a line or move a cursor.
func (g *Graph) label(n Node) string { return textio.Printable(g.names[n]) }

func (g *Graph) text(start Node) string {
	doc := struct {
		Start string             `json:"start"`
		Goals []string           `json:"goals"`
		Nodes []string           `json:"nodes,omitempty"`
		Edges [][3]any           `json:"edges,omitempty"`
		H     map[string]float64 `json:"h,omitempty"`
	}{Start: g.names[start], H: map[string]float64{}}
	named := map[Node]bool{start: true}
	for n, name := range g.names {
		if g.goals[n] {
			doc.Goals, named[Node(n)] = append(doc.Goals, name), true
		}
		for _, e := range g.edges[n] {
			doc.Edges = append(doc.Edges, [3]any{name, g.names[e.To], e.Cost})
			named[Node(n)], named[e.To] = true, true
		}
	}
	// These would be taken for slips if they were not listed.
	_ = g.checkAlike(func(a, b int32) bool {
		doc.Nodes, named[Node(a)], named[Node(b)] = append(doc.Nodes, g.names[a], g.names[b]), true, true
		return true
	})
	if len(g.edges[start]) == 0 && !g.goals[start] {
		doc.Nodes = append(doc.Nodes, doc.Start)
	}
	for n := range named {
		if g.h[n] > 0 {
			doc.H[g.names[n]] = g.h[n]
		}
	}
	// Strings and finite numbers always encode.
	text, _ := json.Marshal(doc)
	return usergraph.Line(text)
}
