package gametest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
)

func (c *checker) checkPreparer(snapshot) error {
	p, ok := c.game.(games.Preparer)
	if !ok {
		return nil
	}
	ended, cancel := context.WithCancel(context.Background())
	cancel()
	if err := p.Prepare(ended); err != nil && !errors.Is(err, context.Canceled) {
		return fmt.Errorf("a cancelled Prepare must return its context's error, not: %w", err)
	}
	if err := p.Prepare(context.Background()); err != nil {
		return fmt.Errorf("in Prepare: %w", err)
	}
	if err := p.Prepare(ended); err != nil {
		return fmt.Errorf("with nothing left to do, Prepare must return nil, not: %w", err)
	}
	return nil
}

func (c *checker) checkEvaluator(now snapshot) error {
	if now.score > games.MaxEval || now.score < -games.MaxEval {
		return fmt.Errorf("the result of Evaluate, %d, is beyond ±MaxEval", now.score)
	}
	if terms, ok := eval.TermsOf(c.game); ok && min(terms.Own, terms.Other) < 0 {
		return fmt.Errorf("negative Ways: %d and %d", terms.Own, terms.Other)
	}
	return nil
}

func (c *checker) checkCurved(now snapshot) error {
	curved, ok := c.game.(eval.Curved)
	if !ok || now.outcome != games.Ongoing {
		return nil
	}
	if curve := curved.OutcomeCurve(); curve.Spread <= 0 || math.IsNaN(curve.Spread+curve.Margin) {
		return fmt.Errorf("the OutcomeCurve is %+v, but needs numbers, and a Spread above 0", curve)
	}
	return nil
}

func (c *checker) checkRanker(now snapshot) error {
	r, ok := c.game.(games.Ranker)
	if !ok || len(now.moves) == 0 {
		return nil
	}
	err := c.checkRanks(now, "Rank", r.Rank)
	if g, ok := r.(games.GoalRanker); ok && err == nil {
		goal := []games.Score{-games.Winning, 0, 1, games.Winning}[len(c.steps)%4]
		return c.checkRanks(now, "RankFor", func(moves []games.Move, ranks []int32) { g.RankFor(goal, moves, ranks) })
	}
	return err
}

func (c *checker) checkRanks(now snapshot, method string, rank func([]games.Move, []int32)) error {
	// Searches rank parts of the list too, into ranks left from other nodes.
	for _, wanted := range [][]games.Move{now.moves, now.moves[len(now.moves)/2:]} {
		moves, ranks := slices.Clone(wanted), slices.Repeat([]int32{math.MinInt32}, len(wanted))
		rank(moves, ranks)
		if !slices.Equal(moves, wanted) {
			return fmt.Errorf("a call of %s changed the moves", method)
		}
		if i := slices.IndexFunc(ranks, func(rank int32) bool { return rank < -1<<24 || rank > 1<<24 }); i >= 0 {
			return fmt.Errorf("the %s of %s is unset or beyond ±(1<<24)", method, c.name(moves[i]))
		}
	}
	return nil
}

func (c *checker) checkFinite(now snapshot) error {
	f, ok := c.game.(games.Finite)
	if !ok {
		return nil
	}
	c.lastPly = min(c.lastPly, len(c.steps)+min(f.PliesLeft(), math.MaxInt32))
	if len(c.steps) > c.lastPly || len(c.steps) == c.lastPly && now.outcome == games.Ongoing {
		return fmt.Errorf("PliesLeft promised an end by ply %d", c.lastPly)
	}
	return nil
}

// checkWinRuler looks back from a win for a position that ruled it out.
func (c *checker) checkWinRuler(now snapshot) error {
	if _, ok := c.game.(games.WinRuler); !ok || now.outcome != games.Win && now.outcome != games.Loss {
		return nil
	}
	g, winner := c.game.Clone(), games.TurnOf(c.game, c.setupPlies+len(c.steps))
	if now.outcome == games.Loss {
		winner = winner.Other()
	}
	for ply, s := range slices.Backward(c.steps) {
		if g.Undo(s.move); g.(games.WinRuler).CannotWin(winner) {
			return fmt.Errorf("player %d has won, but CannotWin said otherwise after %d of these moves", winner+1, ply)
		}
	}
	return nil
}

func (c *checker) checkDrawRules(now snapshot) error {
	rules, ok := c.game.(games.DrawRules)
	if !ok {
		return nil
	}
	again := slices.ContainsFunc(c.steps, func(s step) bool {
		return s.before.key == now.key && s.before.turn == now.turn && slices.Equal(s.before.moves, now.moves)
	})
	switch drawn := rules.Drawn(0); {
	case drawn && now.outcome != games.Draw:
		return fmt.Errorf("it is Drawn(0), but the Outcome is %v", now.outcome)
	case !drawn && now.outcome == games.Draw && len(now.moves) > 0:
		return errors.New("a Draw leaves Moves, but is not Drawn")
	case (drawn || again) && !rules.Drawn(len(c.steps)):
		return fmt.Errorf("the position is repeated or drawn, but not Drawn(%d)", len(c.steps))
	}
	return nil
}

func (c *checker) checkTactical(now snapshot) error {
	t, ok := c.game.(games.Tactical)
	if !ok {
		return nil
	}
	noisy, noisyErr := listed("NoisyMoves", t.NoisyMoves)
	quiet, quietErr := listed("QuietMoves", t.QuietMoves)
	if err := errors.Join(noisyErr, quietErr); err != nil {
		return err
	}
	if !slices.Equal(sorted(slices.Concat(noisy, quiet)), sorted(now.moves)) {
		return errors.New("NoisyMoves and QuietMoves together are not the Moves")
	}
	for _, m := range slices.Concat(c.sample(noisy), c.sample(quiet)) {
		if t.Noisy(m) != slices.Contains(noisy, m) {
			return fmt.Errorf("for %s, Noisy disagrees with NoisyMoves", c.name(m))
		}
	}
	if (now.outcome == games.Win || now.outcome == games.Loss) && !t.InCheck() {
		return fmt.Errorf("InCheck is false in a %v", now.outcome)
	}
	for _, m := range c.suspects(now) {
		if legal := slices.Contains(now.moves, m); t.Legal(m) != legal {
			return fmt.Errorf("for the move %#x, Legal is %v", m, !legal)
		}
	}
	return c.checkNoisyChain()
}

// suspects returns moves that a table might offer: legal ones, near misses,
// those of earlier positions, and garbage.
func (c *checker) suspects(now snapshot) []games.Move {
	moves := []games.Move{0, games.NoMove, games.Move(c.random.Uint32()), games.Move(c.random.Uint32N(1 << 16))}
	for _, m := range c.sample(now.moves) {
		moves = append(moves, m, m^1<<c.random.IntN(32))
	}
	for _, s := range c.steps[max(0, len(c.steps)-2):] {
		moves = append(append(moves, s.move), c.sample(s.before.moves)...)
	}
	return moves
}

func (c *checker) checkNoisyChain() error {
	const longest = 500
	g := c.game.Clone()
	for range longest {
		noisy := g.(games.Tactical).NoisyMoves(nil)
		if len(noisy) == 0 {
			return nil
		}
		g.Play(noisy[c.random.IntN(len(noisy))])
	}
	return fmt.Errorf("a chain of NoisyMoves is over %d long", longest)
}

func (c *checker) checkExchanger(now snapshot) error {
	e, ok := c.game.(games.Exchanger)
	if !ok {
		return nil
	}
	for _, m := range c.sample(now.moves) {
		low := games.Score(c.random.IntN(2000) - 1000)
		high := low + games.Score(c.random.IntN(500))
		if e.Gains(m, high) && !e.Gains(m, low) {
			return fmt.Errorf("%s Gains %d but not %d", c.name(m), high, low)
		}
	}
	return nil
}

func (c *checker) checkCheckSpotter(now snapshot) error {
	s, ok := c.game.(games.CheckSpotter)
	t, tactical := c.game.(games.Tactical)
	if !ok || !tactical {
		return nil
	}
	for _, m := range now.moves {
		if s.GivesCheck(m) {
			c.game.Play(m)
			checked := t.InCheck()
			c.game.Undo(m)
			if !checked {
				return fmt.Errorf("%s GivesCheck, but InCheck is false after it", c.name(m))
			}
		}
	}
	checks, err := listed("QuietChecks", s.QuietChecks)
	want := slices.DeleteFunc(t.QuietMoves(nil), func(m games.Move) bool { return !s.GivesCheck(m) })
	if err == nil && !slices.Equal(sorted(checks), sorted(want)) {
		return errors.New("QuietChecks are not the QuietMoves that GivesCheck")
	}
	return err
}

func (c *checker) checkNullMover(now snapshot) error {
	n, ok := c.game.(games.NullMover)
	t, tactical := c.game.(games.Tactical)
	if !ok || !tactical || now.outcome != games.Ongoing || t.InCheck() {
		return nil
	}
	if n.PlayNull() {
		after := snap(c.game)
		if games.TurnOf(c.game, 1) == now.turn {
			return errors.New("PlayNull keeps the Turn")
		}
		if after.key == now.key && after.score != now.score {
			return errors.New("PlayNull changes the evaluation but not the Key")
		}
		if len(after.moves) > 0 {
			c.game.Play(after.moves[0])
			c.game.Undo(after.moves[0])
		}
		n.UndoNull()
	}
	if change := now.difference(snap(c.game)); change != "" {
		return fmt.Errorf("after PlayNull and any UndoNull, %s", change)
	}
	return nil
}
