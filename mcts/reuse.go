package mcts

import (
	"math/rand/v2"
	"slices"

	"github.com/boyi-engine/boyi/games"
)

const (
	// Looking for the new root may play maxLooked moves, and no more than one for
	// each lookShare of the last search's.
	maxLooked, lookShare = 1 << 13, 8
	// Two games count as the same if they run alike for at least leastCompared
	// plies after every first move, and comparedPlies in all.
	leastCompared, comparedPlies = 3, 96
)

// find looks for g in the tree. It returns the nodes that stand for its moves,
// if it has any yet, and the side that makes them.
func (t *Tree) find(g games.Game, visit func() bool) (kept []node, mover games.Player, found bool) {
	key, left := g.Key(), min(t.plies/lookShare, maxLooked)
	var look func(children []node, side games.Player, turns int)
	look = func(children []node, side games.Player, turns int) {
		if t.game.Key() == key && (t.turner == nil || side == games.TurnOf(g, 0)) && alike(t.game, g, visit) {
			kept, mover, found = children, side, true
		}
		for i := 0; i < len(children) && turns < 2 && left > 0 && !found && visit(); i++ {
			left--
			next := t.play(children[i].move, side)
			look(t.pool.at(children[i].children), next, turns+int(next^side))
			t.game.Undo(children[i].move)
		}
	}
	if t.root != nil {
		t.sortRoot() // The best move was most likely played.
		look(t.root, t.sides[0], 0)
	}
	return kept, mover, found
}

// alike tells a position from its mirror images, which may share its key while
// their moves mean something else. Those part ways when given the same moves.
func alike(a, b games.Game, visit func() bool) bool {
	firsts, theirs := a.Moves(nil), b.Moves(nil)
	if !slices.Equal(firsts, theirs) {
		return false
	}
	random := rand.New(rand.NewPCG(0, 0))
	var ours []games.Move
	var follow func(m games.Move, plies int) bool
	follow = func(m games.Move, plies int) bool {
		a.Play(m)
		defer a.Undo(m)
		b.Play(m)
		defer b.Undo(m)
		ours, theirs = a.Moves(ours[:0]), b.Moves(theirs[:0])
		return visit() && a.Key() == b.Key() && slices.Equal(ours, theirs) &&
			(plies == 1 || len(ours) == 0 || follow(ours[random.IntN(len(ours))], plies-1))
	}
	return !slices.ContainsFunc(firsts, func(m games.Move) bool { return !follow(m, max(comparedPlies/len(firsts), leastCompared)) })
}
