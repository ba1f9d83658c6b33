package explain

import (
	"context"

	"github.com/boyi-engine/boyi/explain/internal/picture"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// closeUpAncestors is how much of the path to a node its close-up shows.
const closeUpAncestors = 3

// puzzleSearch is a search that takes the same steps each time that it is run.
type puzzleSearch struct {
	instance  puzzles.Instance
	request   puzzles.Request
	algorithm statespace.Algorithm
	size      int
}

// count runs the whole search for its outcome and its number of steps.
func (s puzzleSearch) count(ctx context.Context) (solution puzzles.Solution, steps int, err error) {
	r := s.request
	r.Undescribed = true
	r.Listen = func(e puzzles.Event) bool {
		if steps == 0 || beginsStep(e.Kind) {
			steps++
		}
		return true
	}
	solution, err = s.instance.Solve(ctx, r)
	return solution, steps, err
}

// replay is a [replayer].
func (s puzzleSearch) replay(ctx context.Context, step int) (moment, error) {
	l, r := newLedger(s.algorithm, s.request.Conventions.TieBreak), s.request
	expansions := l.expansions()
	var (
		told  story
		first puzzles.Event // of the step at hand
		at    int
	)
	finishStep := func() {
		if step == 0 && first.Kind == statespace.Expand {
			expansions.Add(l.expansion(first.Node)...)
		}
	}
	r.Listen = func(e puzzles.Event) bool {
		if at == 0 || beginsStep(e.Kind) {
			if finishStep(); at == step && step > 0 {
				return false
			}
			first, at = e, at+1
		}
		if at == step {
			told.tell(e, l)
		}
		l.apply(e)
		return true
	}
	if _, err := s.instance.Solve(ctx, r); err != nil {
		return moment{}, err
	}
	if finishStep(); step == 0 {
		return moment{panels: []picture.Panel{expansions}}, nil
	}
	return moment{told.String(), l.panels(first.Node), l.closeUp(first, s.size)}, nil
}

// closeUp draws the node at which a step began, the end of its path, and its children.
func (l *ledger) closeUp(first puzzles.Event, size int) *picture.Picture {
	p := picture.New("")
	if l.nodes[first.Node] == nil {
		return p
	}
	add := func(n *searchNode, parent int, tone picture.Tone) int {
		node := stateNode(n.Name)
		if node.Notes, node.Tone = l.notes(n), tone; n.turn > 0 {
			node.Badge = number(float64(n.turn))
		}
		at := p.AddNode(node)
		if parent >= 0 {
			p.AddEdge(picture.Edge{From: parent, To: at, Label: n.moveLabel()})
		}
		return at
	}
	path, focus := l.pathTo(first.Node), -1
	for _, n := range path[max(len(path)-min(closeUpAncestors+1, size), 0):] {
		tone := n.tone
		if first.Kind == statespace.Expand && n.Node == first.Node {
			tone = picture.Current
		} else if first.Kind == statespace.Goal && n.Node != first.Node {
			tone = picture.Chosen
		}
		focus = add(n, focus, tone)
	}
	for _, n := range l.childrenOf(first.Node) {
		if len(p.Nodes) < size {
			add(n, focus, n.tone)
		}
	}
	p.MayTurn = true
	return p
}
