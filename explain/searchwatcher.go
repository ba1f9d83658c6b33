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

// searchWatcher turns the events of a state-space search into a picture. A step
// is an expansion and all that follows from it.
type searchWatcher struct {
	stateDrawing
	algorithm   statespace.Algorithm
	keepsClosed bool
	size        int
	// whole is set if the search is drawn over the whole state graph.
	whole bool

	// pending holds the events of the step in progress, which is drawn only
	// if all of it fits.
	pending []puzzles.Event
	// branches finds a node that a new round, or SMA*, generates again.
	branches map[branch]int
	drawn    map[int]int // the picture's node for each of the search's
	held     map[int]*searchNode
	closed   []int // in the order of expansion
	expanded int
	order    picture.Panel
}

type branch struct {
	parent int
	state  string
	move   statespace.Move
}

// searchNode is what the search holds of a node in the picture.
type searchNode struct {
	puzzles.Event // the latest that changed it
	parent, edge  int
	open          bool
}

func newSearchWatcher(algorithm statespace.Algorithm, size int) *searchWatcher {
	w := &searchWatcher{
		stateDrawing: stateDrawing{p: picture.New(""), edges: map[passage]int{}},
		algorithm:    algorithm, keepsClosed: algorithm.KeepsClosed(), size: size,
		branches: map[branch]int{}, drawn: map[int]int{}, held: map[int]*searchNode{},
	}
	w.p.MayTurn = true
	w.order = picture.NewPanel("Expansions", append([]string{"#", "state"}, w.measures()...)...)
	if w.listsF() {
		w.order.Columns = append(w.order.Columns, "f on OPEN")
	}
	return w
}

// overlay draws the search over a whole state graph.
func (w *searchWatcher) overlay(d stateDrawing) {
	w.stateDrawing, w.whole = d, true
	for i := range d.p.Nodes {
		d.p.Nodes[i].Tone = picture.Faded
	}
	for i := range d.p.Edges {
		d.p.Edges[i].Tone = picture.Faded
	}
}

// measures names the numbers that matter to the algorithm.
func (w *searchWatcher) measures() []string {
	if w.algorithm.Informed() {
		return []string{"g", "h", "f"}
	}
	return []string{"g", "depth"}
}

func (w *searchWatcher) listsF() bool { return w.keepsClosed && w.algorithm.Informed() }

// row returns a node's state and its measures.
func (w *searchWatcher) row(node int) []string {
	e := w.held[node]
	if w.algorithm.Informed() {
		return []string{e.State.Label, number(e.G), number(e.H), number(e.F)}
	}
	return []string{e.State.Label, number(e.G), fmt.Sprint(e.Depth)}
}

func (w *searchWatcher) watch(e puzzles.Event) bool {
	if e.Kind == statespace.Expand || e.Kind == statespace.Goal || e.Kind == statespace.Iterate {
		w.flush()
	}
	if w.p.Cut == "" {
		w.pending = append(w.pending, e)
	}
	if len(w.pending) > 2*edgesPerNode*MaxSize {
		w.flush() // no picture holds this step
	}
	return w.p.Cut == ""
}

// fits reports whether the pending step leaves the picture within its size.
func (w *searchWatcher) fits() bool {
	nodes, edges := len(w.p.Nodes), len(w.p.Edges)
	for _, e := range w.pending {
		_, again := w.branches[w.branchOf(e)]
		switch {
		case w.whole:
		case e.Kind == statespace.Generate && !again:
			nodes, edges = nodes+1, edges+1
		case e.Kind == statespace.Redirect, e.Kind == statespace.Reopen:
			edges++
		}
	}
	return nodes <= w.size && edges <= edgesPerNode*w.size && len(w.p.Steps) < stepsPerNode*w.size
}

func (w *searchWatcher) branchOf(e puzzles.Event) branch {
	if e.Parent == statespace.NoNode {
		return branch{parent: -1}
	}
	return branch{w.drawn[e.Parent], e.State.Label, e.Move}
}

// flush draws the pending step, or cuts the picture off before it.
func (w *searchWatcher) flush() {
	if len(w.pending) == 0 {
		return
	}
	defer func() { w.pending = nil }()
	if !w.fits() {
		w.p.Cut = cutNote(w.size, "it shows the first "+count(len(w.p.Steps), "step", "steps"))
		return
	}
	var story story
	for _, e := range w.pending {
		w.apply(e, &story)
	}
	first := w.pending[0]
	focus := w.drawn[first.Node]
	if first.Kind == statespace.Expand {
		w.recordExpansion(focus)
		defer func(tone picture.Tone) { w.p.Nodes[focus].Tone = tone }(w.p.Nodes[focus].Tone)
		w.p.Nodes[focus].Tone = picture.Current
	}
	w.p.Step(story.String(), w.panels(focus)...)
}

func (w *searchWatcher) apply(e puzzles.Event, story *story) {
	name, node := e.State.Label, w.drawn[e.Node]
	switch e.Kind {
	case statespace.Iterate:
		w.clear()
		story.add("A new round, with the bound", number(e.F))
	case statespace.Generate:
		w.attach(w.place(e), e)
		if e.Parent == statespace.NoNode {
			story.add("Start at", name)
		} else {
			story.add("New:", name)
		}
	case statespace.Redirect, statespace.Reopen:
		old := *w.held[node]
		w.attach(node, e)
		w.closed = slices.DeleteFunc(w.closed, func(n int) bool { return n == node })
		verb := map[statespace.EventKind]string{statespace.Redirect: "Redirect", statespace.Reopen: "Reopen and redirect"}[e.Kind]
		change := fmt.Sprintf("parent %s → %s, ", w.p.Nodes[old.parent].Label, w.p.Nodes[w.drawn[e.Parent]].Label)
		if old.parent == w.drawn[e.Parent] {
			change = "same parent, "
		}
		story.add(verb, fmt.Sprintf("%s (%sg %s → %s)", name, change, number(old.G), number(e.G)))
	case statespace.Duplicate:
		story.add("Already reached as cheaply:", name)
	case statespace.Expand:
		w.expanded++
		w.closed = append(w.closed, node)
		w.settle(node, picture.Plain)
		w.p.Nodes[node].Badge = strings.TrimPrefix(fmt.Sprintf("%s,%d", w.p.Nodes[node].Badge, w.expanded), ",")
		story.add("Expand", name)
	case statespace.Prune:
		w.settle(node, picture.Pruned)
		story.add("Give up", name)
	case statespace.Retreat:
		w.settle(node, picture.Failed)
		story.add("Back out of", name)
	case statespace.Forget:
		w.settle(node, picture.Faded)
		w.p.Edges[w.held[node].edge].Tone = picture.Faded
		story.add("Forget", fmt.Sprintf("%s (its parent remembers f = %s)", name, number(e.F)))
	case statespace.Goal:
		w.reachGoal(node)
		story.add("The goal is reached:", name)
	}
}

// clear hides the last round's tree.
func (w *searchWatcher) clear() {
	for i := range w.p.Nodes {
		w.p.Nodes[i].Look = picture.Look{Hidden: true}
	}
	for i := range w.p.Edges {
		w.p.Edges[i].Hidden = true
	}
	clear(w.held)
}

// place returns the picture's node for one that the search generates.
func (w *searchWatcher) place(e puzzles.Event) int {
	node, ok := w.nodes[e.State.Label]
	if !ok {
		if node, ok = w.branches[w.branchOf(e)]; !ok {
			node = w.p.AddNode(stateNode(e.State.Label))
			w.branches[w.branchOf(e)] = node
		}
	}
	w.drawn[e.Node] = node
	return node
}

// attach opens node under the parent that e gives it.
func (w *searchWatcher) attach(node int, e puzzles.Event) {
	if old := w.held[node]; old != nil && old.edge >= 0 {
		w.p.Edges[old.edge].Tone = picture.Faded
	}
	held := &searchNode{Event: e, parent: -1, edge: -1, open: true}
	w.held[node] = held
	if e.Parent != statespace.NoNode {
		held.parent = w.drawn[e.Parent]
		way := passage{held.parent, node, e.Move}
		if _, ok := w.edges[way]; !ok {
			cost := e.G - w.held[held.parent].G
			w.edges[way] = w.p.AddEdge(picture.Edge{From: held.parent, To: node, Label: moveLabel(e.MoveText, e.State.Label, cost, number(cost) != "1")})
		}
		held.edge = w.edges[way]
		w.p.Edges[held.edge].Hidden, w.p.Edges[held.edge].Tone = false, picture.Plain
	}
	look := &w.p.Nodes[node].Look
	look.Hidden, look.Tone, look.Notes = false, picture.Open, []string{"g=" + number(e.G)}
	if w.algorithm.Informed() {
		look.Notes = []string{"g=" + number(e.G) + " h=" + number(e.H), "f=" + number(e.F)}
	}
}

// settle takes node off OPEN.
func (w *searchWatcher) settle(node int, tone picture.Tone) {
	w.held[node].open, w.p.Nodes[node].Tone = false, tone
}

func (w *searchWatcher) reachGoal(goal int) {
	for _, node := range w.pathTo(goal) {
		w.p.Nodes[node].Tone = picture.Chosen
		if edge := w.held[node].edge; edge >= 0 {
			w.p.Edges[edge].Tone = picture.Chosen
		}
	}
	w.settle(goal, picture.Solved)
}

func (w *searchWatcher) pathTo(node int) (path []int) {
	for ; node >= 0; node = w.held[node].parent {
		path = append(path, node)
	}
	slices.Reverse(path)
	return path
}

// open returns the nodes that wait, the next to be taken first.
func (w *searchWatcher) open() (open []int) {
	for node, held := range w.held {
		if held.open {
			open = append(open, node)
		}
	}
	slices.SortFunc(open, func(a, b int) int {
		x, y := w.held[a], w.held[b]
		byF, byDepth, byAge := cmp.Compare(x.F, y.F), cmp.Compare(y.Depth, x.Depth), cmp.Compare(x.Node, y.Node)
		switch {
		case w.keepsClosed || w.algorithm == statespace.SMAStar:
			return cmp.Or(byF, byDepth, byAge)
		case w.algorithm == statespace.Backtracking:
			return cmp.Or(byDepth, byF, cmp.Compare(x.G, y.G), byAge)
		default:
			return cmp.Or(byDepth, byAge)
		}
	})
	return open
}
