package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/explain/internal/picture"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/minimax"
)

// treeWatcher turns the events of minimax or α-β into a picture.
type treeWatcher struct {
	gameTree
	p *picture.Picture
	// levels is the last ply that is drawn.
	levels int
	// whole draws all that lies below a cut, not just the moves skipped.
	whole bool

	maxPlayer  games.Player
	path       []visit
	left       visit // the node that was left last
	cuts       map[minimax.EventKind]int
	merged     bool
	counted    bool // some leaf shows its ways
	overflowed bool
}

// visit is a node on the search's current line.
type visit struct {
	minimax.Event // the latest
	moves         []string
	node, edge    int // in the picture, or -1
	// bestLine is the edges from here to the leaf that gave the value.
	bestLine []int
	// low and high bound the node's true value, by what has been searched.
	low, high games.Score
	leaf      bool
	said      string // about a leaf, for the caption of its backing up
}

func (v *visit) side() string {
	if v.Max {
		return "MAX"
	}
	return "MIN"
}

func (w *treeWatcher) watch(e minimax.Event) {
	if e.Kind == minimax.Enter {
		w.enter(e)
		return
	}
	v := &w.path[e.Ply]
	before := v.Value
	v.Event = e
	switch e.Kind {
	case minimax.Leaf:
		v.low, v.high = e.Value, e.Value
		if v.node >= 0 && w.user == nil {
			v.leaf, v.said = true, fmt.Sprintf("At %s, e(p) = %s. ", w.name(v.moves), w.staticValue(e))
			w.p.Nodes[v.node].Notes = []string{w.staticValue(e)}
			w.counted = w.counted || strings.Contains(w.staticValue(e), "=")
		}
	case minimax.BackUp:
		w.backUp(v, e.Value != before)
	case minimax.AlphaCut, minimax.BetaCut:
		w.cut(v)
	case minimax.Leave:
		w.annotate(v, true)
		w.left, w.path = *v, w.path[:e.Ply]
	}
}

func (w *treeWatcher) enter(e minimax.Event) {
	v := visit{Event: e, node: -1, edge: -1, low: e.Value, high: e.Value}
	if e.Ply > 0 {
		parent := &w.path[e.Ply-1]
		if e.Ply > w.levels || parent.node < 0 || parent.leaf || !w.hasRoom() {
			w.path = append(w.path, v)
			return
		}
		w.game.Undo(e.Move)
		names := w.moveNames(append([]games.Move{e.Move}, e.Moves...))
		w.game.Play(e.Move)
		v.moves = append(slices.Clip(parent.moves), names[0])
		v.node, v.edge = w.branch(parent.node, w.node(v.moves, e.Max), names[0], picture.Plain)
		if len(names) > 1 {
			w.merged = true
			w.p.Edges[v.edge].Label += fmt.Sprintf(" ×%d", len(names))
			v.said = fmt.Sprintf(" It stands for %s too.", list(names[1:]))
		}
	} else {
		v.node = w.p.AddNode(w.node(nil, e.Max))
	}
	v.leaf = w.atUserLeaf()
	w.path = append(w.path, v)
	if v.leaf || e.Ply > 0 && e.Ply == w.options.Depth || w.game.Outcome() != games.Ongoing {
		return
	}
	w.annotate(&v, false)
	caption := fmt.Sprintf("Enter %s, a %s node", w.name(v.moves), v.side())
	if w.prune {
		caption += fmt.Sprintf(", with α = %s and β = %s", w.value(e.Alpha), w.value(e.Beta))
	}
	w.step(caption+"."+v.said, v.node)
}

func (w *treeWatcher) hasRoom() bool {
	w.overflowed = len(w.p.Nodes) >= w.size
	return !w.overflowed
}

func (w *treeWatcher) moveNames(moves []games.Move) (names []string) {
	for _, m := range moves {
		names = append(names, games.FormatMove(w.game, m, games.Plain))
	}
	return names
}

// branch hangs child below parent.
func (w *treeWatcher) branch(parent int, child picture.Node, move string, tone picture.Tone) (node, edge int) {
	if w.user != nil {
		move = "" // it is the child's name
	}
	child.Tone = tone
	node = w.p.AddNode(child)
	return node, w.p.AddEdge(picture.Edge{From: parent, To: node, Label: move, Look: picture.Look{Tone: tone}})
}

func (w *treeWatcher) backUp(v *visit, improved bool) {
	child := w.left
	if v.Max {
		v.low, v.high = max(v.low, child.low), max(v.high, child.high)
	} else {
		v.low, v.high = min(v.low, child.low), min(v.high, child.high)
	}
	if improved {
		v.bestLine = nil
	}
	if child.node < 0 {
		return
	}
	verdict := "keeps"
	if improved {
		verdict, v.bestLine = "takes", append([]int{child.edge}, child.bestLine...)
	}
	caption := fmt.Sprintf("Back up %s from %s. ", w.value(v.Child), w.name(child.moves))
	switch {
	case child.leaf && w.user != nil && w.user.nodes[v.Move].name != "":
		caption = fmt.Sprintf("%s is worth %s. ", w.user.nodes[v.Move].name, w.value(v.Child))
	case child.leaf && w.user != nil:
		caption = fmt.Sprintf("A leaf is worth %s. ", w.value(v.Child))
	case child.leaf:
		caption = child.said
	}
	caption += fmt.Sprintf("%s at %s %s %s", v.side(), w.name(v.moves), verdict, w.value(v.Value))
	if w.prune {
		caption += fmt.Sprintf(": α = %s, β = %s", w.value(v.Alpha), w.value(v.Beta))
	}
	w.annotate(v, false)
	w.step(caption+".", child.node)
}

func (w *treeWatcher) cut(v *visit) {
	kind, reason := "α cut", fmt.Sprintf("β = %s is at most α = %s", w.value(v.Beta), w.value(v.Alpha))
	if v.Kind == minimax.BetaCut {
		kind, reason = "β cut", fmt.Sprintf("α = %s is at least β = %s", w.value(v.Alpha), w.value(v.Beta))
		v.high = minimax.Infinity
	} else {
		v.low = -minimax.Infinity
	}
	w.cuts[v.Kind]++
	if v.node < 0 {
		return
	}
	first := len(w.p.Edges)
	switch {
	case v.Ply >= w.levels || !w.hasRoom():
	case w.whole || stubsFor(v.Moves) == len(v.Moves):
		w.addSkipped(v.node, v.moves, v.Moves)
	default:
		w.branch(v.node, picture.Node{Label: count(len(v.Moves), "move", "moves")}, "", picture.Pruned)
	}
	for i := first; i < len(w.p.Edges); i++ {
		if w.p.Edges[i].From == v.node {
			w.p.Edges[i].Notes = []string{kind}
		}
	}
	w.step(fmt.Sprintf("%s at %s: %s, so %s skips %s.", kind, w.name(v.moves), reason, v.side(), list(w.moveNames(v.Moves))), v.node)
}

// addSkipped draws moves that the search never makes, from the node that before led to.
func (w *treeWatcher) addSkipped(parent int, before []string, moves []games.Move) {
	for i, name := range w.moveNames(moves) {
		if !w.hasRoom() {
			return
		}
		w.game.Play(moves[i])
		line := append(slices.Clip(before), name)
		node, _ := w.branch(parent, w.node(line, games.TurnOf(w.game, len(line)) == w.maxPlayer), name, picture.Pruned)
		if w.whole && !w.atUserLeaf() {
			w.addSkipped(node, line, w.game.Moves(nil))
		}
		w.game.Undo(moves[i])
	}
}

// annotate writes what is known of an inner node's value under it.
func (w *treeWatcher) annotate(v *visit, finished bool) {
	if v.node < 0 || v.leaf {
		return
	}
	notes := []string{w.bound(v, finished)}
	if w.prune {
		notes = append(notes, "α = "+w.value(v.Alpha), "β = "+w.value(v.Beta))
	}
	w.p.Nodes[v.node].Notes = notes
}

// bound writes the node's value, which until it is finished, or after a cut,
// is only a bound.
func (w *treeWatcher) bound(v *visit, finished bool) string {
	switch value := w.value(v.Value); {
	case max(v.Value, -v.Value) == minimax.Infinity:
		return "v = ?"
	case finished && v.low == v.high:
		return "v = " + value
	case finished && v.Value == v.low, !finished && v.Max:
		return "v ≥ " + value
	default:
		return "v ≤ " + value
	}
}

// step records a moment, with the current line and the focus lit.
func (w *treeWatcher) step(caption string, focus int) {
	columns := []string{"node", "side", "best"}
	if w.prune {
		columns = append(columns, "α", "β")
	}
	panel := picture.NewPanel("Current line", columns...)
	light := func(tone picture.Tone) {
		w.p.Nodes[focus].Tone = tone
		for _, v := range w.path[1:] {
			w.p.Edges[v.edge].Tone = tone
		}
	}
	for _, v := range w.path {
		panel.Add([]string{w.name(v.moves), v.side(), w.value(v.Value), w.value(v.Alpha), w.value(v.Beta)}[:len(columns)]...)
	}
	light(picture.Current)
	w.p.Step(caption, picture.Abridge(MaxTreeDepth+1, panel)...)
	light(picture.Plain)
}

// conclude marks the best line and states the result.
func (w *treeWatcher) conclude(r minimax.Result, whole bool) {
	if !whole {
		w.p.Summary = []string{fmt.Sprintf("The search stopped at its limit of %d nodes, before it knew the value. A lower depth needs fewer.", w.budget)}
		return
	}
	w.p.Nodes[0].Tone = picture.Chosen
	for _, edge := range w.left.bestLine {
		w.p.Edges[edge].Tone = picture.Chosen
		w.p.Nodes[w.p.Edges[edge].To].Tone = picture.Chosen
	}
	verdict := fmt.Sprintf("The game is over: a %s for %s.", w.game.Outcome(), w.left.side())
	if len(r.Line) > 0 {
		verdict = fmt.Sprintf("The root's value is %s, and %s's best move is %s.", w.value(w.left.Value), w.left.side(), w.bestMove(r.Best()))
	}
	w.p.Step(verdict)
	w.p.Summary = []string{verdict}
	if w.prune {
		w.p.Summary = append(w.p.Summary, fmt.Sprintf("%s and %s.", count(w.cuts[minimax.AlphaCut], "α cut", "α cuts"), count(w.cuts[minimax.BetaCut], "β cut", "β cuts")))
	}
}

func (w *treeWatcher) bestMove(m games.Move) string {
	name := games.FormatMove(w.game, m, games.Plain)
	if w.user == nil {
		return name
	}
	return fmt.Sprintf("number %d, to %s", w.user.nodes[m].place+1, name)
}
