package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/explain/internal/picture"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// ledger is what a search of a state space holds, kept up from its events. It
// gives the words and tables of a step, whether or not that step is drawn.
type ledger struct {
	algorithm statespace.Algorithm
	tieBreak  statespace.TieBreak

	nodes map[int]*searchNode // by the search's number
	// closed lists the nodes as they were expanded, a reopened one each time.
	closed   []int
	expanded int
	// openF counts the nodes on OPEN by f, and fs holds its keys in order.
	openF map[float64]int
	fs    []float64
	// left holds the nodes that the search let go of in this step.
	left []int
}

type searchNode struct {
	statespace.Rank
	g      float64
	parent int
	// move leads from the parent, and cost is what it adds.
	move string
	cost float64
	// turn is the number of the expansion that closed the node, or 0.
	turn int
	tone picture.Tone
}

func newLedger(algorithm statespace.Algorithm, tieBreak statespace.TieBreak) *ledger {
	return &ledger{algorithm: algorithm, tieBreak: tieBreak, nodes: map[int]*searchNode{}, openF: map[float64]int{}}
}

// beginsStep reports whether an event starts a step: an expansion and all that
// follows from it, the goal, or a new round.
func beginsStep(kind statespace.EventKind) bool {
	return kind == statespace.Expand || kind == statespace.Goal || kind == statespace.Iterate
}

func (l *ledger) apply(e puzzles.Event) {
	if beginsStep(e.Kind) {
		for _, id := range l.left {
			delete(l.nodes, id)
		}
		l.left = l.left[:0]
	}
	switch e.Kind {
	case statespace.Iterate:
		clear(l.nodes)
	case statespace.Generate, statespace.Redirect, statespace.Reopen:
		if l.nodes[e.Node] != nil {
			l.settle(e.Node, picture.Plain)
		}
		n := &searchNode{
			Rank: statespace.Rank{F: e.F, H: e.H, Depth: e.Depth, Node: e.Node, Name: e.State.Label},
			g:    e.G, parent: e.Parent, move: e.MoveText, tone: picture.Open,
		}
		if e.Parent != statespace.NoNode {
			n.cost = e.G - l.nodes[e.Parent].g
		}
		l.nodes[e.Node] = n
		l.countOpen(n.F, 1)
	case statespace.Expand:
		l.expanded++
		if l.algorithm.KeepsClosed() {
			l.closed = append(l.closed, e.Node)
		}
		l.settle(e.Node, picture.Plain).turn = l.expanded
	case statespace.Prune:
		if l.settle(e.Node, picture.Pruned); !l.ranks() {
			l.left = append(l.left, e.Node)
		}
	case statespace.Retreat:
		l.settle(e.Node, picture.Failed)
		l.left = append(l.left, e.Node)
	case statespace.Forget:
		l.settle(e.Node, picture.Faded)
		l.left = append(l.left, e.Node)
	case statespace.Goal:
		l.settle(e.Node, picture.Solved)
	}
}

// ranks reports whether the search takes its next node from a list by f.
func (l *ledger) ranks() bool { return l.algorithm.KeepsClosed() || l.algorithm == statespace.SMAStar }

// settle takes a node off OPEN, if it is there.
func (l *ledger) settle(id int, tone picture.Tone) *searchNode {
	n := l.nodes[id]
	if n.tone == picture.Open {
		l.countOpen(n.F, -1)
	}
	n.tone = tone
	return n
}

func (l *ledger) countOpen(f float64, change int) {
	if !l.listsF() {
		return
	}
	l.openF[f] += change
	switch at, known := slices.BinarySearch(l.fs, f); {
	case !known:
		l.fs = slices.Insert(l.fs, at, f)
	case l.openF[f] == 0:
		l.fs = slices.Delete(l.fs, at, at+1)
		delete(l.openF, f)
	}
}

func (l *ledger) listsF() bool { return l.algorithm.KeepsClosed() && l.algorithm.Informed() }

func (l *ledger) pathTo(id int) (path []*searchNode) {
	for ; id != statespace.NoNode; id = l.nodes[id].parent {
		path = append(path, l.nodes[id])
	}
	slices.Reverse(path)
	return path
}

// open returns the nodes that wait, the next to be taken first.
func (l *ledger) open() (open []*searchNode) {
	for _, n := range l.nodes {
		if n.tone == picture.Open {
			open = append(open, n)
		}
	}
	slices.SortFunc(open, func(a, b *searchNode) int {
		byDepth, byAge := cmp.Compare(b.Depth, a.Depth), cmp.Compare(a.Node, b.Node)
		switch {
		case l.ranks():
			return l.tieBreak.Compare(a.Rank, b.Rank)
		case l.algorithm == statespace.Backtracking:
			return cmp.Or(byDepth, cmp.Compare(a.F, b.F), cmp.Compare(a.g, b.g), byAge)
		default:
			return cmp.Or(byDepth, byAge)
		}
	})
	return open
}

// measures names the numbers that matter to the algorithm.
func (l *ledger) measures() []string {
	if l.algorithm.Informed() {
		return []string{"g", "h", "f"}
	}
	return []string{"g", "depth"}
}

// row returns a node's state and its measures.
func (l *ledger) row(n *searchNode) []string {
	if l.algorithm.Informed() {
		return []string{n.Name, number(n.g), number(n.H), number(n.F)}
	}
	return []string{n.Name, number(n.g), fmt.Sprint(n.Depth)}
}

// notes returns what a picture shows under a node.
func (l *ledger) notes(n *searchNode) []string {
	if l.algorithm.Informed() {
		return []string{"g=" + number(n.g) + " h=" + number(n.H), "f=" + number(n.F)}
	}
	return []string{"g=" + number(n.g)}
}

func (n *searchNode) moveLabel() string {
	return moveLabel(n.move, n.Name, n.cost, number(n.cost) != "1")
}

// panels returns the lists that the algorithm keeps, after a step at focus.
func (l *ledger) panels(focus int) []picture.Panel {
	table := func(title string, nodes []*searchNode) picture.Panel {
		panel := picture.NewPanel(title, slices.Concat([]string{"state"}, l.measures(), []string{"parent"})...)
		for _, n := range nodes {
			parent := ""
			if n.parent != statespace.NoNode {
				parent = l.nodes[n.parent].Name
			}
			panel.Add(append(l.row(n), parent)...)
		}
		return panel
	}
	if l.algorithm.KeepsClosed() {
		var closed []*searchNode
		for i, id := range l.closed {
			if n := l.nodes[id]; n.turn == i+1 {
				closed = append(closed, n)
			}
		}
		return []picture.Panel{table("OPEN", l.open()), table("CLOSED", closed)}
	}
	if l.nodes[focus] == nil {
		return nil // a round that ended before its start was made
	}
	return []picture.Panel{table("Path", l.pathTo(focus)), table("Not yet expanded", l.open())}
}

// expansions returns an empty table for the rows of [ledger.expansion].
func (l *ledger) expansions() picture.Panel {
	panel := picture.NewPanel("Expansions", append([]string{"#", "state"}, l.measures()...)...)
	if l.listsF() {
		panel.Columns = append(panel.Columns, "f on OPEN")
	}
	return panel
}

// expansion describes the step, now complete, that expanded a node.
func (l *ledger) expansion(id int) []string {
	row := append([]string{fmt.Sprint(l.expanded)}, l.row(l.nodes[id])...)
	if !l.listsF() {
		return row
	}
	const most = 10
	var fs []string
	for i := 0; i < len(l.fs) && len(fs) <= most; i++ {
		fs = append(fs, slices.Repeat([]string{number(l.fs[i])}, min(l.openF[l.fs[i]], most+1))...)
	}
	if len(fs) > most {
		fs = append(fs[:most], "…")
	}
	return append(row, strings.Join(fs, " "))
}

func (l *ledger) childrenOf(id int) (children []*searchNode) {
	for _, n := range l.nodes {
		if n.parent == id {
			children = append(children, n)
		}
	}
	slices.SortFunc(children, func(a, b *searchNode) int { return cmp.Compare(a.Node, b.Node) })
	return children
}
