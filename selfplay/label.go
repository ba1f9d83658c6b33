package selfplay

import (
	"context"
	"fmt"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/store/journal"
	"github.com/boyi-engine/boyi/tuning"
)

// Sample is a position of a played game, and its label.
type Sample struct {
	// Game stands at the position. It may be read only during the call that
	// receives it.
	Game games.Game
	// Number is that of the game, counting from 1.
	Number int
	// Target is the share of a point that the side to move can expect.
	Target float64
}

// Read passes visit each quiet position of the games of spec in the journal at
// path, until ctx ends. A position is quiet unless its score is a win or loss
// or, in a [games.Tactical] game, the mover is in check or chose a noisy move.
//
// A target is the mean of what the search expected there and at each later
// move, and of the result, weighted by lambda to the power of the plies between
// (TD(λ), Sutton 1988). So 0 gives the search's own score, which is biased,
// and 1 the result, which is noisy.
func Read(ctx context.Context, path string, spec games.Spec, lambda float64, visit func(Sample)) error {
	if !(lambda >= 0 && lambda <= 1) {
		return fmt.Errorf("lambda is from 0 to 1, not %g", lambda)
	}
	settings, err := journal.Settings[header](path, format())
	if err != nil {
		return err
	}
	if settings.Game != spec.Name {
		return fmt.Errorf("%s: it holds games of %.40q, not of %s", path, settings.Game, spec.Name)
	}
	return journal.Read(path, format(), func(game record) error {
		if err := game.replay(spec, lambda, visit); err != nil {
			return err
		}
		return ctx.Err()
	})
}

func (r record) replay(spec games.Spec, lambda float64, visit func(Sample)) error {
	if len(r.Scores) != len(r.Moves) {
		return fmt.Errorf("%d moves have %d scores", len(r.Moves), len(r.Scores))
	}
	if r.Points < 0 || r.Points > 1 {
		return fmt.Errorf("points are from 0 to 1, not %g", r.Points)
	}
	targets, later := make([]float64, len(r.Scores)), r.Points
	for i := len(targets) - 1; i >= 0; i-- {
		later = lambda*later + (1-lambda)*tuning.Expectation(r.Scores[i])
		targets[i] = later
	}
	g := spec.Start()
	for ply, name := range append(r.Opening, r.Moves...) {
		m, err := games.ParseMove(g, name)
		if err != nil {
			return fmt.Errorf("move %d: %w", ply+1, err)
		}
		if i := ply - len(r.Opening); i >= 0 && !r.Scores[i].Decisive() && quiet(g, m) {
			sample := Sample{Game: g, Number: r.Number, Target: targets[i]}
			if games.TurnOf(g, ply) == games.Second {
				sample.Target = 1 - sample.Target
			}
			visit(sample)
		}
		g.Play(m)
	}
	return nil
}

func quiet(g games.Game, best games.Move) bool {
	tactical, ok := g.(games.Tactical)
	return !ok || !tactical.InCheck() && !tactical.Noisy(best)
}
