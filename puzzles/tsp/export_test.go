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
func ParseMatrix(text string) (*Cities, error) {
	t, err := parseLine(text)
	if err != nil {
		return nil, err
	}
	return t.cities()
}

// Large reads a one-line form for local search, however few its cities.
func Large(text string) (puzzles.Playable, error) {
	t, err := parseLine(text)
	if err != nil {
		return nil, err
	}
	return t.large()
}
