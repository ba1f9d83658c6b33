package graph

import (
	"encoding/json"
	"fmt"
	"iter"
	"strings"
	"sync"
	"unicode"

	"github.com/boyi-engine/boyi/internal/textio"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// Spec returns the puzzle "graph".
func Spec() puzzles.Spec {
	spec := puzzles.Spec{
		Name:    "graph",
		About:   "a path in your own weighted graph; a move is the next node",
		Syntax:  "JSON-FILE|JSON",
		Example: `{"start":"S","goals":["G"],"edges":[["S","A",1],["A","B",1],["S","B",3],["B","G",3]],"h":{"A":4}}`,
		Parse: func(text string, env puzzles.Env) (puzzles.Instance, error) {
			if strings.HasPrefix(text, "{") {
				return parse(text)
			}
			return puzzles.ParseNamed(text, env, parse)
		},
	}
	spec.ParseFile = func(_, text string, env puzzles.Env) iter.Seq[puzzles.Entry] {
		if first, _, more := strings.Cut(strings.TrimSpace(text), "\n"); more && json.Valid([]byte(first)) {
			return spec.EachLine(text, env) // JSON Lines
		}
		return puzzles.Whole(parse(text))
	}
	return spec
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
	words := sync.OnceValue(g.words)
	m := puzzles.Model[Node]{
		Problem:    g,
		Start:      start,
		TextAt:     g.text,
		MoveText:   func(step statespace.Step[Node]) string { return words()[step.To] },
		MoveTitle:  func(step statespace.Step[Node]) string { return g.names[step.To] },
		Label:      g.label,
		DrawPath:   puzzles.DrawChain(g.label),
		Heuristics: []puzzles.Heuristic[Node]{puzzles.Ready("given", h)},
	}
	if excess != nil {
		m.Algorithm = statespace.UniformCost.String()
		m.Remark = func(Node, puzzles.Solution) string {
			return fmt.Sprintf("The given h is not admissible: h(%s) is %s, but the true cost from there is %s.",
				g.label(excess.Node), puzzles.FormatCost(excess.H), puzzles.FormatCost(excess.Cost))
		}
	}
	return puzzles.New(m)
}

// label returns a node's name, quoted if it would break a line or move a cursor.
func (g *Graph) label(n Node) string { return textio.Printable(g.names[n]) }

// words returns a different single word for each node: its name if possible.
func (g *Graph) words() []string {
	words, taken := make([]string, len(g.names)), map[string]bool{}
	for n, name := range g.names {
		word := strings.Map(func(r rune) rune {
			if unicode.IsSpace(r) || unicode.IsControl(r) || r == '"' {
				return '_'
			}
			return r
		}, name)
		if word != name {
			for _, named := g.nodes[word]; named || taken[word]; _, named = g.nodes[word] {
				word += fmt.Sprint("_", n)
			}
			taken[word] = true
		}
		words[n] = word
	}
	return words
}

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
	// A protocol may squeeze runs of spaces, which occur only within names.
	return strings.ReplaceAll(string(text), "  ", ` \u0020`)
}
