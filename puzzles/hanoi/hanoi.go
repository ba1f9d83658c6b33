// Package hanoi is the Tower of Hanoi, with three pegs or more.
package hanoi

import (
	"context"
	"math"
	"slices"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// The largest numbers of discs and of pegs.
const (
	MaxDiscs = 20
	MaxPegs  = 1 << pegBits
)

const pegBits = 3

// Towers holds the peg of each disc. The zero value, with every disc on the
// first peg, is the start.
type Towers uint64

// Peg returns the peg of a disc. Both count from 0, the smallest disc first.
func (t Towers) Peg(disc int) int { return int(t >> (pegBits * disc) % MaxPegs) }

// Puzzle is the statespace.Problem of moving 1 to [MaxDiscs] Discs to the last
// of 3 to [MaxPegs] Pegs. A move is from × MaxPegs + to.
type Puzzle struct{ Discs, Pegs int }

// Successors implements statespace.Problem.
func (p Puzzle) Successors(t Towers, buf []statespace.Step[Towers]) []statespace.Step[Towers] {
	var top [MaxPegs]int
	for peg := range p.Pegs {
		top[peg] = p.Discs
	}
	for disc := p.Discs - 1; disc >= 0; disc-- {
		top[t.Peg(disc)] = disc
	}
	for from, disc := range top[:p.Pegs] {
		for to, below := range top[:p.Pegs] {
			if disc < below {
				next := t ^ Towers(from^to)<<(pegBits*disc)
				buf = append(buf, statespace.Step[Towers]{To: next, Move: statespace.Move(from*MaxPegs + to), Cost: 1})
			}
		}
	}
	return buf
}

func (p Puzzle) goal() Towers {
	ones := (Towers(1)<<(pegBits*p.Discs) - 1) / (MaxPegs - 1)
	return ones * Towers(p.Pegs-1)
}

// IsGoal implements statespace.Problem.
func (p Puzzle) IsGoal(t Towers) bool { return t == p.goal() }

// Traits implements statespace.Describer.
func (Puzzle) Traits() statespace.Traits { return statespace.Traits{EqualCosts: true} }

// Misplaced returns the number of discs that are not on the last peg, which is
// an admissible heuristic.
func (p Puzzle) Misplaced(t Towers) (discs float64) {
	for disc := range p.Discs {
		if t.Peg(disc) != p.Pegs-1 {
			discs++
		}
	}
	return discs
}

// exact returns the moves that are needed with three pegs. The largest disc out
// of place moves once, when all smaller ones are on the third peg; those then
// follow it in 2^disc - 1 moves.
func (p Puzzle) exact(t Towers) float64 {
	moves, target := 0, 2
	for disc := p.Discs - 1; disc >= 0; disc-- {
		if peg := t.Peg(disc); peg != target {
			moves, target = moves+1<<disc, 3-peg-target
		}
	}
	return float64(moves)
}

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
	ended := puzzles.Watch(ctx)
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
