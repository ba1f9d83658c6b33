// Package hanoi is the Tower of Hanoi, with three pegs or more.
package hanoi

import (
	"math/bits"

	"github.com/boyi-engine/boyi/statespace"
)

// The largest numbers of discs and of pegs.
const (
	MaxDiscs = 32
	MaxPegs  = 8
)

// Towers holds the peg of each disc. The zero value, with every disc on the
// first peg, is the start.
type Towers struct {
	// Each holds one bit of the pegs' numbers, for all discs.
	ones, twos, fours uint32
}

// Peg returns the peg of a disc. Both count from 0, the smallest disc first.
func (t Towers) Peg(disc int) int {
	disc &= MaxDiscs - 1
	return int(t.ones>>disc&1 | t.twos>>disc&1<<1 | t.fours>>disc&1<<2)
}

// toggled returns t with the bits of change flipped in the pegs of discs, a set.
func (t Towers) toggled(discs uint32, change int) Towers {
	c := uint32(change)
	return Towers{t.ones ^ discs&-(c&1), t.twos ^ discs&-(c>>1&1), t.fours ^ discs&-(c>>2&1)}
}

// on returns the set of discs on a peg.
func (p Puzzle) on(t Towers, peg int) uint32 {
	t = t.toggled(p.all(), peg)
	return p.all() &^ (t.ones | t.twos | t.fours)
}

func (p Puzzle) all() uint32 { return 1<<p.Discs - 1 }

// Puzzle is the statespace.Problem of moving 1 to [MaxDiscs] Discs to the last
// of 3 to [MaxPegs] Pegs. A move is from × MaxPegs + to.
type Puzzle struct{ Discs, Pegs int }

// Successors implements statespace.Problem.
func (p Puzzle) Successors(t Towers, buf []statespace.Step[Towers]) []statespace.Step[Towers] {
	var top [MaxPegs]int
	for peg := range p.Pegs {
		top[peg] = bits.TrailingZeros32(p.on(t, peg))
	}
	for from, disc := range top[:p.Pegs] {
		for to, below := range top[:p.Pegs] {
			if disc < below {
				next := t.toggled(1<<disc, from^to)
				buf = append(buf, statespace.Step[Towers]{To: next, Move: statespace.Move(from*MaxPegs + to), Cost: 1})
			}
		}
	}
	return buf
}

func (p Puzzle) goal() Towers { return Towers{}.toggled(p.all(), p.Pegs-1) }

// IsGoal implements statespace.Problem.
func (p Puzzle) IsGoal(t Towers) bool { return t == p.goal() }

// Traits implements statespace.Describer.
func (Puzzle) Traits() statespace.Traits { return statespace.Traits{EqualCosts: true} }

// Misplaced returns the number of discs that are not on the last peg, which is
// an admissible heuristic.
func (p Puzzle) Misplaced(t Towers) float64 {
	return float64(p.Discs - bits.OnesCount32(p.on(t, p.Pegs-1)))
}

// exact returns the moves that are needed with three pegs. The largest disc out
// of place moves once, when all smaller ones are on the third peg; those then
// follow it in 2^disc - 1 moves.
func (p Puzzle) exact(t Towers) float64 {
	moves, target := int64(0), 2
	for disc := p.Discs - 1; disc >= 0; disc-- {
		if peg := t.Peg(disc); peg != target {
			moves, target = moves+1<<disc, 3-peg-target
		}
	}
	return float64(moves)
}
