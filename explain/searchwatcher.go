package explain

import (
	"fmt"
	"strings"

	"github.com/boyi-engine/boyi/explain/internal/picture"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// searchWatcher turns the events of a state-space search into a picture. A step
// is an expansion and all that follows from it.
type searchWatcher struct {
	stateDrawing
	ledger *ledger
	size   int
	// whole is set if the search is drawn over the whole state graph.
	whole bool

	// pending holds the events of the step in progress, which is drawn only
	// if all of it fits.
	pending []puzzles.Event
	// branches finds a node that a new round, or SMA*, generates again.
	branches map[branch]int
	drawn    map[int]int // the picture's node for each of the search's
	order    picture.Panel
}

type branch struct {
	parent int
	state  string
	move   statespace.Move
}

func newSearchWatcher(l *ledger, size int) *searchWatcher {
	w := &searchWatcher{
		stateDrawing: stateDrawing{p: picture.New(""), edges: map[passage]int{}},
		ledger:       l, size: size, branches: map[branch]int{}, drawn: map[int]int{}, order: l.expansions(),
	}
	w.p.MayTurn = true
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

func (w *searchWatcher) watch(e puzzles.Event) bool {
	if beginsStep(e.Kind) {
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
		story.tell(e, w.ledger)
		w.ledger.apply(e)
		w.draw(e)
	}
	first := w.pending[0]
	focus := w.drawn[first.Node]
	if first.Kind == statespace.Expand {
		w.order.Add(w.ledger.expansion(first.Node)...)
		defer func(tone picture.Tone) { w.p.Nodes[focus].Tone = tone }(w.p.Nodes[focus].Tone)
		w.p.Nodes[focus].Tone = picture.Current
	}
	w.p.Step(story.String(), picture.Abridge(picture.PanelRows, w.ledger.panels(first.Node)...)...)
}

// draw shows an event that the ledger has applied.
func (w *searchWatcher) draw(e puzzles.Event) {
	switch e.Kind {
	case statespace.Iterate:
		w.clear()
		return
	case statespace.Duplicate:
		return
	case statespace.Generate:
		w.attach(w.place(e), e)
	case statespace.Redirect, statespace.Reopen:
		w.tintEdgeTo(e.Node, picture.Faded)
		w.attach(w.drawn[e.Node], e)
	case statespace.Expand:
		node := &w.p.Nodes[w.drawn[e.Node]]
		node.Badge = strings.TrimPrefix(fmt.Sprintf("%s,%d", node.Badge, w.ledger.expanded), ",")
	case statespace.Forget:
		w.tintEdgeTo(e.Node, picture.Faded)
	case statespace.Goal:
		for _, n := range w.ledger.pathTo(e.Node) {
			w.p.Nodes[w.drawn[n.Node]].Tone = picture.Chosen
			w.tintEdgeTo(n.Node, picture.Chosen)
		}
	}
	w.p.Nodes[w.drawn[e.Node]].Tone = w.ledger.nodes[e.Node].tone
}

// tintEdgeTo sets the tone of the edge from the parent of one of the search's nodes.
func (w *searchWatcher) tintEdgeTo(id int, tone picture.Tone) {
	if via := w.p.Nodes[w.drawn[id]].Via; via > 0 {
		w.p.Edges[via-1].Tone = tone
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

// attach hangs node from the parent that e gives it.
func (w *searchWatcher) attach(node int, e puzzles.Event) {
	held, look := w.ledger.nodes[e.Node], &w.p.Nodes[node].Look
	look.Hidden, look.Notes, look.Via = false, w.ledger.notes(held), picture.Root
	if e.Parent == statespace.NoNode {
		return
	}
	way := passage{w.drawn[e.Parent], node, e.Move}
	edge, ok := w.edges[way]
	if !ok {
		edge = w.p.AddEdge(picture.Edge{From: way.from, To: node, Label: held.moveLabel()})
		w.edges[way] = edge
	}
	look.Via, w.p.Edges[edge].Hidden, w.p.Edges[edge].Tone = edge+1, false, picture.Plain
}

// conclude states what the search found. The instance may be nil.
func (w *searchWatcher) conclude(instance puzzles.Playable, s puzzles.Solution) {
	p := w.p
	if len(p.Nodes) == 0 && instance != nil {
		// The answer took no search, as when parity rules a board out.
		p.AddNode(stateNode(instance.State().Label))
	}
	p.Legend = []picture.Meaning{
		{Tone: picture.Current, Text: "just expanded"}, {Tone: picture.Open, Text: "open"}, {Tone: picture.Chosen, Text: "solution"},
		{Tone: picture.Solved, Text: "goal"}, {Tone: picture.Pruned, Text: "given up"}, {Tone: picture.Failed, Text: "dead end"},
		{Tone: picture.Faded, Text: "not in the search tree"},
	}
	work := fmt.Sprintf("%s expanded and %d generated", count(s.Expanded, "node", "nodes"), s.Generated)
	if s.Reopened > 0 {
		work += fmt.Sprintf(", %d reopened", s.Reopened)
	}
	if s.Status == statespace.Solved && s.Generated > 0 {
		work += fmt.Sprintf("; penetrance %d/%d = %s", s.Length, s.Generated, number(s.Penetrance()))
	}
	p.Summary = []string{outcome(s), work + "."}
	if w.ledger.expanded > 0 {
		p.Summary[1] += " The numbers on the corners give the order of expansion."
	}
	if p.Cut != "" {
		w.order.More = int(s.Expanded) - w.ledger.expanded
	}
	if len(w.order.Rows)+w.order.More > 0 && (!w.whole || p.Cut != "") {
		p.Panels = picture.Abridge(picture.PanelRows, w.order)
	}
	if w.whole {
		p.Summary = append(p.Summary, fmt.Sprintf("The search tree is drawn over the whole state graph, of %s.", count(len(p.Nodes), "state", "states")))
	}
	if s.Conventions != nil {
		p.Summary = append(p.Summary, s.Conventions())
	}
	if len(p.Steps) == 0 {
		p.Step(p.Summary[0])
	}
}
