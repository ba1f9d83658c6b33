package gametest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/minimax"
)

// after returns the bounds that measure finds after m, as the present mover
// sees them.
func (c *checker) after(m games.Move, measure func() (lo, hi games.Score)) (lo, hi games.Score) {
	mover := games.TurnOf(c.game, 0)
	c.game.Play(m)
	lo, hi = measure()
	if games.TurnOf(c.game, 1) != mover {
		lo, hi = -hi, -lo
	}
	c.game.Undo(m)
	return lo.Earlier(), hi.Earlier()
}

// bounds returns the tightest of the game's bounds, asked for plainly and for
// each of the goals. All are promises, so they cross only if one is wrong.
func (c *checker) bounds(goals ...games.Score) (lo, hi games.Score) {
	lo, hi = c.game.(games.Bounder).Bounds()
	if b, ok := c.game.(games.GoalBounder); ok {
		plies := c.random.IntN(40)
		for _, goal := range append(goals, 0, 1, games.Winning, 1-games.Winning, games.WinIn(plies), games.LossIn(plies)+1) {
			least, most := b.BoundsFor(goal)
			lo, hi = max(lo, least), min(hi, most)
		}
	}
	return lo, hi
}

// checkBounds compares bounds with those one move on, which works however
// large the tree is.
func (c *checker) checkBounds(now snapshot) error {
	if _, ok := c.game.(games.Bounder); !ok {
		return nil
	}
	lo, hi := c.bounds()
	switch end := now.outcome.Score(); {
	case lo > hi || lo < -games.Won || hi > games.Won:
		return fmt.Errorf("the Bounds (%d, %d) are out of order or range", lo, hi)
	case now.outcome != games.Ongoing && (lo != end || hi != end):
		return fmt.Errorf("the Bounds of a %v are (%d, %d), not both %d", now.outcome, lo, hi, end)
	case now.outcome != games.Ongoing:
		return nil
	}
	moves, best := c.sample(now.moves), -games.Won
	for _, m := range moves {
		least, most := c.after(m, func() (lo, hi games.Score) { return c.bounds() })
		if least > hi {
			return fmt.Errorf("the Bounds say at most %d, but those after %s say at least %d", hi, c.name(m), least)
		}
		best = max(best, most)
	}
	if len(moves) == len(now.moves) && best < lo {
		return fmt.Errorf("the Bounds say at least %d, but those after each move say at most %d", lo, best)
	}
	return nil
}

func (c *checker) checkCandidates(now snapshot) error {
	s, ok := c.game.(games.Selector)
	if !ok || now.outcome != games.Ongoing {
		return nil
	}
	candidates, err := listed("Candidates", s.Candidates)
	if err != nil {
		return err
	}
	if len(candidates) == 0 {
		return errors.New("there are no Candidates")
	}
	for _, m := range c.sample(candidates) {
		if !slices.Contains(now.moves, m) {
			return fmt.Errorf("the Candidates hold the illegal move %#x", m)
		}
	}
	return nil
}

// solve returns the position's true value, unless its tree has more nodes.
func (c *checker) solve(nodes int) (value games.Score, ok bool) {
	result, err := minimax.AlphaBeta(context.Background(), c.game, minimax.Options{Listen: func(e minimax.Event) bool {
		if e.Kind == minimax.Enter {
			nodes--
		}
		return nodes > 0
	}})
	return result.Score, err == nil
}

// checkAgainstTree compares the key, bounds and candidates with the true value.
// It reports whether the tree was small enough.
func (c *checker) checkAgainstTree() (small bool, err error) {
	value, small := c.solve(c.treeNodes)
	if !small {
		return false, nil
	}
	first := c.seen[c.game.Key()]
	if first.solved && first.value != value {
		return true, fmt.Errorf("the value is %d, but %q has the same Key and is worth %d", value, first.where, first.value)
	}
	if !first.solved {
		first.where, first.value, first.solved = c.where(), value, true
	}
	if _, ok := c.game.(games.Bounder); ok {
		if lo, hi := c.bounds(value, value+1); value < lo || value > hi {
			return true, fmt.Errorf("the Bounds are (%d, %d), but the value is %d", lo, hi, value)
		}
	}
	if s, ok := c.game.(games.Selector); ok && c.game.Outcome() == games.Ongoing {
		if !slices.ContainsFunc(s.Candidates(nil), func(m games.Move) bool { return c.mayKeep(m, value) }) {
			return true, fmt.Errorf("none of the Candidates keeps the value, %d", value)
		}
	}
	return true, nil
}

// mayKeep reports whether m is worth value, or has too large a tree to tell.
func (c *checker) mayKeep(m games.Move, value games.Score) bool {
	_, most := c.after(m, func() (lo, hi games.Score) {
		// A full window can cost more than the parent's search spent here.
		if exact, ok := c.solve(8 * c.treeNodes); ok {
			return exact, exact
		}
		return -games.Won, games.Won
	})
	return most >= value
}
