package puzzles

import (
	"context"

	"github.com/boyi-engine/boyi/statespace"
)

// Watch returns a function that returns ctx's error within about a millisecond
// of its end. It is cheap enough for each step of building a heuristic's table.
func Watch(ctx context.Context) func() error {
	meter, steps := statespace.NewMeter(ctx, statespace.Limits{}), int64(0)
	return func() error {
		if steps++; meter.Check(steps, 0) == statespace.NoLimit {
			return nil
		}
		return ctx.Err()
	}
}
