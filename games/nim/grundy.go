package nim

import (
	"context"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
)

// smallestSplit is the smallest heap that has two unequal parts.
const smallestSplit = 3

// grundy is a position of Grundy's game. A move's amount is the smaller part.
type grundy struct {
	heaps
	shared *grundyTable
	known  grundyValues // This game's view of shared, read without a lock.
}

// Moves implements [games.Game].
func (g *grundy) Moves(buf []games.Move) []games.Move {
	for i, p := range g.groups {
		buf = appendMoves(buf, i, (p.size-1)/2)
	}
	return buf
}

// Play implements [games.Game].
func (g *grundy) Play(m games.Move) {
	g.reduce(m)
	g.add(amountOf(m))
}

// Undo implements [games.Game].
func (g *grundy) Undo(m games.Move) {
	g.remove(amountOf(m))
	g.restore(m)
}

// Outcome implements [games.Game].
func (g *grundy) Outcome() games.Outcome {
	if g.largest() < smallestSplit {
		return games.Loss
	}
	return games.Ongoing
}

// Key implements [games.Game]. Heaps of 1 and 2 play no part in it.
func (g *grundy) Key() uint64 { return g.key(smallestSplit) }

// KeysAfter implements [games.Forecaster].
func (g *grundy) KeysAfter(moves []games.Move, keys []uint64) {
	key := g.Key()
	for i, m := range moves {
		size, smaller := g.groupOf(m).size, amountOf(m)
		keys[i] = key - heapHash(size, smallestSplit) +
			heapHash(smaller, smallestSplit) + heapHash(size-smaller, smallestSplit)
	}
}

// Clone implements [games.Game].
func (g *grundy) Clone() games.Game {
	return &grundy{heaps: g.clone(), shared: g.shared, known: g.known}
}

// Traits implements [games.Describer].
func (g *grundy) Traits() games.Traits { return games.Traits{Rules: "grundy", Alternating: true} }

func (g *grundy) largest() int {
	if len(g.groups) == 0 {
		return 0
	}
	return int(g.groups[0].size)
}

// Prepare implements [games.Preparer].
func (g *grundy) Prepare(ctx context.Context) error {
	for g.largest() >= len(g.known.of) {
		if err := ctx.Err(); err != nil {
			return err
		}
		g.known = g.shared.extend(g.largest())
	}
	return nil
}

// nimSum returns the position's Sprague–Grundy value, which is 0 just when it is
// lost. Afterwards g.known covers every heap.
func (g *grundy) nimSum() uint8 {
	_ = g.Prepare(context.Background()) // Only its context can fail it.
	var nimSum uint8
	for _, p := range g.groups {
		nimSum ^= g.known.of[p.size] * uint8(p.count&1)
	}
	return nimSum
}

// plyRange returns the fewest and most plies that the game can still last.
//
// A heap of n that ends as t twos and n-2t ones has been split n-t-1 times. Its
// last split is 3=2+1, so t is at least 1, and at most (n-1)/2.
func (g *grundy) plyRange() (fewest, most int) {
	for _, p := range g.groups {
		if p.size >= smallestSplit {
			fewest += int(p.count * (p.size / 2))
			most += int(p.count * (p.size - 2))
		}
	}
	return fewest, most
}

// PliesLeft implements [games.Finite].
func (g *grundy) PliesLeft() int {
	_, most := g.plyRange()
	return most
}

// Bounds implements [games.Bounder]. The winner moves last, so a win takes an
// odd number of plies and a loss an even one. The far bound stays open, which
// tells a solver that the result is known and the distance may be out of reach.
func (g *grundy) Bounds() (lo, hi games.Score) {
	fewest, _ := g.plyRange()
	switch {
	case fewest == 0:
		return -games.Won, -games.Won
	case g.nimSum() == 0:
		return games.LossIn((fewest + 1) &^ 1), -games.Winning
	default:
		return games.Winning, games.WinIn(fewest | 1)
	}
}

// winningMoves yields each split that leaves a sum of 0.
func (g *grundy) winningMoves(yield func(games.Move) bool) {
	nimSum := g.nimSum()
	if nimSum == 0 {
		return
	}
	values := g.known.of
	for i, p := range g.groups {
		wanted := values[p.size] ^ nimSum
		for smaller := int32(1); 2*smaller < p.size; smaller++ {
			if values[smaller]^values[p.size-smaller] == wanted && !yield(newMove(i, smaller)) {
				return
			}
		}
	}
}

// Candidates implements [games.Selector]: the winning moves, if there are any.
func (g *grundy) Candidates(buf []games.Move) []games.Move {
	if g.nimSum() == 0 {
		return g.Moves(buf)
	}
	for m := range g.winningMoves {
		buf = append(buf, m)
	}
	return buf
}

// Rank implements [games.Ranker]: winning moves first, and of those the ones
// that split off a 2, which shortens the game. In a lost position with no heap
// above countedHeaps, the moves that leave the fewest winning replies.
func (g *grundy) Rank(moves []games.Move, ranks []int32) {
	nimSum := g.nimSum()
	if nimSum == 0 && g.largest() <= countedHeaps {
		g.rankByReplies(moves, ranks)
		return
	}
	for i, m := range moves {
		switch {
		case g.nimSumChange(m) != nimSum:
			ranks[i] = 0
		case amountOf(m) == 2:
			ranks[i] = 2
		default:
			ranks[i] = 1
		}
	}
}

// nimSumChange returns the bits of the sum that m flips.
func (g *grundy) nimSumChange(m games.Move) uint8 {
	size, smaller := g.groupOf(m).size, amountOf(m)
	return g.known.of[size] ^ g.known.of[smaller] ^ g.known.of[size-smaller]
}

func (g *grundy) rankByReplies(moves []games.Move, ranks []int32) {
	// The replies in the present heaps depend only on the sum that is left.
	var present [valueCount]int32
	var counted [valueCount]bool
	for i, m := range moves {
		nimSum := g.nimSumChange(m)
		if !counted[nimSum] {
			counted[nimSum] = true
			for _, p := range g.groups {
				present[nimSum] += g.known.winningSplits(p.size, nimSum)
			}
		}
		replies, p := present[nimSum], g.groupOf(m)
		if p.count == 1 {
			replies -= g.known.winningSplits(p.size, nimSum)
		}
		for _, part := range [...]int32{amountOf(m), p.size - amountOf(m)} {
			if _, found := g.find(part); !found {
				replies += g.known.winningSplits(part, nimSum)
			}
		}
		ranks[i] = -replies
	}
}

// Ways implements [eval.WayCounter]: the winning moves, and 1 for the opponent
// if there is none.
func (g *grundy) Ways() (own, other int) {
	for range g.winningMoves {
		own++
	}
	return waysOf(own)
}

// Evaluate implements [games.Evaluator] as e(p).
func (g *grundy) Evaluate() games.Score { return eval.Difference(g.Ways()) }
