package tsp

import (
	"context"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// BranchUnaided starts from the cities in order. Local search mostly finds the
// optimum by itself, which would hide a bound that is too high.
func (c *Cities) BranchUnaided(ctx context.Context) (puzzles.Solution, error) {
	return c.errand(Tour{}).solve(ctx, statespace.Limits{}, func(e *errand, _ func() bool) []int { return e.cities })
}

// ParseMatrix reads the one-line form.
var ParseMatrix = parseMatrix
