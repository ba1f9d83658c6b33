package graph

import (
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/boyi-engine/boyi/internal/format/textio"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/internal/usergraph"
	"github.com/boyi-engine/boyi/statespace"
)

// Spec returns the puzzle "graph".
func Spec() puzzles.Spec {
	return usergraph.Spec(puzzles.Spec{
		Name:    "graph",
		Title:   "a graph",
		About:   "a path in your own weighted graph; a move is the next node",
		Example: `{"start":"S","goals":["G"],"edges":[["S","A",1],["A","B",1],["S","B",3],["B","G",3]],"h":{"A":4}}`,
	}, parse)
}

func parse(text string) (puzzles.Instance, error) {
	g, start, err := Parse(text)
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
	m.Remark = func(_ Node, s puzzles.Solution) string {
		switch {
		case excess != nil:
			return fmt.Sprintf("The given h is not admissible: h(%s) is %s, but the true cost from there is %s.",
				g.label(excess.Node), puzzles.FormatCost(excess.H), puzzles.FormatCost(excess.Cost))
		case s.Status == statespace.Unsolvable && !slices.ContainsFunc(g.edges, g.reachesGoal):
			return `No edge leads to a goal: check its spelling. An entry of "edges" goes one way, and one of "links" both.`
		}
		return ""
	}
	return puzzles.New(m)
}

func (g *Graph) reachesGoal(edges []statespace.Step[Node]) bool {
	return slices.ContainsFunc(edges, func(e statespace.Step[Node]) bool { return g.goals[e.To] })
}

// label returns a node's name, quoted if it would break a line or move a cursor.
func (g *Graph) label(n Node) string { return textio.Printable(g.names[n]) }

func (g *Graph) text(start Node) string {
	doc := struct {
		Start string             `json:"start"`
		Goals []string           `json:"goals"`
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
	for n := range named {
		if g.h[n] > 0 {
			doc.H[g.names[n]] = g.h[n]
		}
	}
	// Strings and finite numbers always encode.
	text, _ := json.Marshal(doc)
	return usergraph.Line(text)
}
