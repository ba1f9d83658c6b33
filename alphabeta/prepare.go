package alphabeta

import (
	"context"
	"time"

	"github.com/boyi-engine/boyi/games"
)

// prepare has the game compute its tables, and reports whether it got through.
// If not, root holds one legal move.
func (j *job) prepare(ctx context.Context, g games.Game) bool {
	preparer, ok := g.(games.Preparer)
	if !ok {
		return true
	}
	ended, cancel := context.WithCancel(ctx)
	if cancel(); preparer.Prepare(ended) == nil {
		return true
	}
	// There may be a million moves, and no time to list them afterwards.
	if moves := j.chooseRootMoves(false); len(moves) > 0 {
		j.root, j.wanted = append(j.root, newRootMove(moves[0], games.Won)), 1
	}
	j.cut = false
	ctx, cancel = context.WithCancel(ctx)
	defer cancel()
	if allowed, ponderHit := j.budget.hard, j.request.PonderHit; allowed != forever {
		// Listing and ranking the moves must fit in the time too.
		allowed -= allowed/4 + time.Since(j.started)
		go func() {
			if ponderHit != nil {
				select {
				case <-ponderHit:
				case <-ctx.Done():
				}
			}
			select {
			case <-time.After(allowed):
				cancel()
			case <-ctx.Done():
			}
		}()
	}
	if preparer.Prepare(ctx) != nil {
		return false
	}
	j.root, j.wanted = j.root[:0], 0
	return true
}
