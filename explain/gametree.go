package explain

import (
	"context"
	"fmt"
	"strings"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/explain/internal/picture"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/minimax"
)

// gameTree is a search of a game, or of a user's tree, that is to be drawn.
type gameTree struct {
	game games.Game
	// user is game if that is a user's tree.
	user    *userTree
	options minimax.Options
	prune   bool
	budget  int64 // of nodes, for each run
	size    int
}

// run searches within the budget, and reports whether that was enough.
func (t gameTree) run(ctx context.Context, prune bool, watch func(minimax.Event)) (r minimax.Result, whole bool, err error) {
	search := minimax.Minimax
	if prune {
		search = minimax.AlphaBeta
	}
	entered, options := int64(0), t.options
	options.Listen = func(e minimax.Event) bool {
		// Moves that a cut skips take time to list, if there are millions.
		const movesPerNode = 512
		if e.Kind == minimax.Enter {
			entered++
		} else if t.user == nil {
			entered += int64(len(e.Moves) / movesPerNode)
		}
		if entered <= t.budget {
			watch(e)
		}
		return entered <= t.budget
	}
	r, err = search(ctx, t.game, options)
	if entered > t.budget {
		return r, false, ctx.Err()
	}
	return r, true, err
}

// draw searches three times: to learn how many levels fit in the picture, to
// draw them, and by the other method, to compare the leaves.
func (t gameTree) draw(ctx context.Context, title string) (*picture.Picture, error) {
	var widths []int
	grow := func(ply, nodes int) {
		for len(widths) <= ply {
			widths = append(widths, 0)
		}
		widths[ply] += nodes
	}
	if _, _, err := t.run(ctx, t.prune, func(e minimax.Event) {
		switch e.Kind {
		case minimax.Enter:
			grow(e.Ply, 1)
		case minimax.AlphaCut, minimax.BetaCut:
			grow(e.Ply+1, stubsFor(e.Moves))
		}
	}); err != nil {
		return nil, err
	}
	w := &treeWatcher{
		gameTree: t, p: picture.New(title), maxPlayer: t.options.MaxPlayer(t.game), cuts: map[minimax.EventKind]int{},
		whole: t.user != nil && len(t.user.nodes) <= t.size,
	}
	for nodes := widths[0]; w.levels+1 < len(widths); w.levels++ {
		if nodes += widths[w.levels+1]; nodes > t.size && w.levels > 0 && !w.whole {
			break
		}
	}
	w.p.Terse = true
	w.p.Legend = []picture.Meaning{
		{Tone: picture.Current, Text: "being searched"}, {Tone: picture.Chosen, Text: "best line"}, {Tone: picture.Pruned, Text: "never visited"},
	}
	result, whole, err := t.run(ctx, t.prune, w.watch)
	if err != nil {
		return nil, err
	}
	other, otherWhole, err := t.run(ctx, !t.prune, func(minimax.Event) {})
	if err != nil {
		return nil, err
	}
	w.conclude(result, whole)
	leaves := map[bool]string{t.prune: leafCount(result, whole), !t.prune: leafCount(other, otherWhole)}
	w.p.Summary = append(w.p.Summary, fmt.Sprintf("Leaves visited: %s with α-β pruning, %s without.", leaves[true], leaves[false]))
	w.p.Summary = append(w.p.Summary, t.conventions())
	if w.counted {
		w.p.Summary = append(w.p.Summary, "A leaf shows e(+p) − e(−p) = e(p): the ways open to MAX, less those open to MIN.")
	}
	if w.merged {
		w.p.Summary = append(w.p.Summary, "Symmetric moves are merged: ×n counts the moves that one branch stands for.")
	}
	if w.levels+1 < len(widths) || w.overflowed {
		w.p.Cut = cutNote(t.size, fmt.Sprintf("it shows %d of the search's %s", w.levels, count(len(widths)-1, "ply", "plies")))
		if w.overflowed {
			w.p.Cut = cutNote(t.size, "it shows only the first moves from the root")
		}
	}
	return w.p, nil
}

func (t gameTree) conventions() string {
	root, order, cut := "MAX", "in the game's order", ""
	if t.options.MinRoot {
		root = "MIN"
	}
	if t.user != nil {
		order = t.user.order
	}
	if t.prune {
		cut = "; a cut once α ≥ β"
	}
	return fmt.Sprintf("Conventions: %s at the root; moves %s, and the first of equals is best%s.", root, order, cut)
}

func leafCount(r minimax.Result, whole bool) string {
	if whole {
		return fmt.Sprint(r.Leaves)
	}
	return fmt.Sprintf("at least %d", r.Leaves)
}

// stubsFor returns how many nodes stand for the moves that a cut skips: one
// each for a few, and one in all for many.
func stubsFor(skipped []games.Move) int {
	if len(skipped) > 4 {
		return 1
	}
	return len(skipped)
}

// node shows the position where the game stands, which moves led to.
func (t gameTree) node(moves []string, maxMoves bool) picture.Node {
	node := positionNode(t.game, t.name(moves), maxMoves)
	if t.atUserLeaf() {
		node.Role, node.Round = "", false
	}
	return node
}

func (t gameTree) atUserLeaf() bool { return t.user != nil && t.user.here().children == nil }

// name says which node moves lead to.
func (t gameTree) name(moves []string) string {
	switch {
	case t.user != nil && len(moves) == 0:
		return t.user.nodes[0].name
	case t.user != nil:
		return moves[len(moves)-1]
	case len(moves) == 0:
		return "root"
	default:
		return strings.Join(moves, " ")
	}
}

// value writes one of MAX's scores in the units of e(p).
func (t gameTree) value(score games.Score) string {
	plies, decisive := score.Plies()
	switch {
	case score == minimax.Infinity:
		return "+∞"
	case score == -minimax.Infinity:
		return "−∞"
	case t.user != nil:
		return leafText(t.user.valueOf(score))
	case decisive && score > 0:
		return fmt.Sprintf("win in %d", plies)
	case decisive:
		return fmt.Sprintf("loss in %d", plies)
	default:
		return number(float64(score) / float64(eval.Way))
	}
}

// staticValue writes a leaf's value, as e(+p) − e(−p) if the game counts ways.
func (t gameTree) staticValue(e minimax.Event) string {
	terms, counted := eval.TermsOf(t.game)
	switch {
	case t.game.Outcome() == games.Draw:
		return "0 (draw)"
	case e.Value.Decisive() && e.Value > 0:
		return "+∞ (win)"
	case e.Value.Decisive():
		return "−∞ (loss)"
	}
	if !e.Max {
		terms.Own, terms.Other = terms.Other, terms.Own
	}
	// A game may weigh other things beside its ways.
	if counted && terms.Score() == e.Value {
		return fmt.Sprintf("%d − %d = %s", terms.Own, terms.Other, t.value(e.Value))
	}
	return t.value(e.Value)
}
