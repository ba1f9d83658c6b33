package hanoi

import (
	"context"
	"math"
	"slices"

	"github.com/boyi-engine/boyi/internal/searchkit/meter"
	"github.com/boyi-engine/boyi/statespace"
)

// maxTableSize bounds the time that a pattern database takes to build.
const maxTableSize = 1 << 22

// Patterns returns an admissible heuristic that cuts the discs into groups and
// adds up the moves that each would need alone. It builds their table now, and
// returns an error if ctx ends first.
func (p Puzzle) Patterns(ctx context.Context) (statespace.Heuristic[Towers], error) {
	// Search makes up for the last two discs in less time than a larger table takes.
	group, size := Puzzle{1, p.Pegs}, p.Pegs
	for group.Discs < p.Discs-2 && size*p.Pegs <= maxTableSize {
		group.Discs, size = group.Discs+1, size*p.Pegs
	}
	table, err := group.distances(ctx, size)
	if err != nil {
		return statespace.Heuristic[Towers]{}, err
	}
	sum := func(t Towers, firstGroup int) (moves int) {
		for first, end := 0, firstGroup; first < p.Discs; first, end = end, min(end+group.Discs, p.Discs) {
			moves += int(table[p.index(t, first, end)])
		}
		return moves
	}
	return statespace.Heuristic[Towers]{Admissible: true, Estimate: func(t Towers) float64 {
		return float64(max(sum(t, group.Discs), sum(t, p.Discs%group.Discs)))
	}}, nil
}

// index numbers the pegs of the discs from first up to end. The last peg is the
// digit 0, so a short group reads as one whose larger discs are home.
func (p Puzzle) index(t Towers, first, end int) (index int) {
	for disc := end - 1; disc >= first; disc-- {
		index = index*p.Pegs + p.Pegs - 1 - t.Peg(disc)
	}
	return index
}

// distances returns the moves from each of the size states to the goal.
func (p Puzzle) distances(ctx context.Context, size int) ([]uint16, error) {
	const unknown = math.MaxUint16
	table := slices.Repeat([]uint16{unknown}, size)
	table[0] = 0
	ended := meter.Watch(ctx)
	var steps []statespace.Step[Towers]
	level, next := []Towers{p.goal()}, []Towers(nil)
	for moves := uint16(1); len(level) > 0; moves++ {
		for _, t := range level {
			if err := ended(); err != nil {
				return nil, err
			}
			steps = p.Successors(t, steps[:0])
			for _, step := range steps {
				if entry := &table[p.index(step.To, 0, p.Discs)]; *entry == unknown {
					*entry, next = moves, append(next, step.To)
				}
			}
		}
		level, next = next, level[:0]
	}
	return table, nil
}
