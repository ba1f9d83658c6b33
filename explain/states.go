package explain

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/explain/internal/picture"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// stateDrawing is a picture with one node for each state.
type stateDrawing struct {
	p     *picture.Picture
	nodes map[string]int // by label
	edges map[passage]int
}

// passage is a move between two nodes of a picture.
type passage struct {
	from, to int
	move     statespace.Move
}

// newStateDrawing draws g, with one edge for a move and its way back.
func newStateDrawing(g puzzles.Graph, size int) stateDrawing {
	d := stateDrawing{picture.New(""), map[string]int{}, map[passage]int{}}
	d.p.MayTurn = true
	for _, s := range g.States {
		d.nodes[s.Label] = d.p.AddNode(stateNode(s.Label))
	}
	for _, goal := range g.Goals {
		d.p.Nodes[goal].Round = true
	}
	weighted := slices.ContainsFunc(g.Edges, func(e statespace.Edge) bool { return e.Cost != 1 })
	oneWay := map[statespace.Edge]int{}
	for i, e := range g.Edges {
		label := moveLabel(g.MoveTexts[i], g.States[e.To].Label, e.Cost, weighted)
		back := statespace.Edge{From: e.To, To: e.From, Cost: e.Cost}
		at, reverses := oneWay[back]
		switch {
		case reverses:
			delete(oneWay, back)
			d.p.ByDistance = true
			if d.p.Edges[at].Arrows = 2; label != d.p.Edges[at].Label {
				d.p.Edges[at].Notes = []string{label}
			}
		case len(d.p.Edges) == edgesPerNode*size:
			d.p.Cut = cutNote(size, fmt.Sprintf("it shows the first %d edges", len(d.p.Edges)))
			continue
		default:
			at = d.p.AddEdge(picture.Edge{From: e.From, To: e.To, Label: label, Arrows: 1})
			oneWay[statespace.Edge{From: e.From, To: e.To, Cost: e.Cost}] = at
		}
		d.edges[passage{e.From, e.To, e.Move}] = at
	}
	if !slices.ContainsFunc(d.p.Edges, func(e picture.Edge) bool { return e.Arrows == 1 }) {
		for i := range d.p.Edges {
			d.p.Edges[i].Arrows = 0
		}
	}
	return d
}

// moveLabel names a move, unless it is named after the state that it leads to.
func moveLabel(move, to string, cost float64, weighted bool) string {
	// A move is one word, so it has underscores for a name's spaces and quotes.
	switch named := move == strings.NewReplacer(" ", "_", `"`, "_").Replace(to); {
	case named && weighted:
		return number(cost)
	case named:
		return ""
	case weighted:
		return move + " (" + number(cost) + ")"
	default:
		return move
	}
}

// drawStates draws the state graph, and marks the solution that request finds.
func drawStates(ctx context.Context, instance puzzles.Playable, title string, request puzzles.Request, size int) (*picture.Picture, error) {
	solution, err := instance.Solve(ctx, request)
	if err != nil {
		return nil, err
	}
	g := instance.Explore(ctx, size)
	d := newStateDrawing(g, size)
	d.p.Title = title
	d.p.Legend = []picture.Meaning{{Tone: picture.Chosen, Text: "solution"}, {Tone: picture.Solved, Text: "goal"}}
	d.p.Summary = []string{fmt.Sprintf("%s can be reached.", count(len(g.States), "state", "states"))}
	if !g.Complete {
		d.p.Summary[0] = "More than " + d.p.Summary[0]
		d.p.Cut = cutNote(size, "it shows the states nearest the start")
	}
	if slices.ContainsFunc(d.p.Edges, func(e picture.Edge) bool { return e.Notes != nil }) {
		d.p.Summary[0] += " Of two moves on an edge, the first leads away from the start and the second back."
	}
	d.p.Summary = append(d.p.Summary, outcome(solution))
	for _, goal := range g.Goals {
		d.p.Nodes[goal].Tone = picture.Solved
	}
	d.p.Step(d.p.Summary[0])
	if solution.Status == statespace.Solved {
		d.follow(g, solution.Moves)
	}
	return d.p, nil
}

// follow takes a step for each of moves, as far as the drawing goes.
func (d stateDrawing) follow(g puzzles.Graph, moves []string) {
	from := 0
	for _, move := range moves {
		taken := statespace.Edge{From: -1}
		for i, e := range g.Edges {
			if e.From == from && g.MoveTexts[i] == move && (taken.From < 0 || e.Cost < taken.Cost) {
				taken = e
			}
		}
		edge, drawn := d.edges[passage{taken.From, taken.To, taken.Move}]
		if !drawn {
			return
		}
		d.p.Nodes[from].Tone, d.p.Edges[edge].Tone = picture.Chosen, picture.Chosen
		from = taken.To
		d.p.Step(fmt.Sprintf("%s leads to %s.", move, d.p.Nodes[from].Label))
	}
}
