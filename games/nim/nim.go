package nim

import (
	"math/bits"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
)

// nim is a position of Nim.
type nim struct {
	heaps
	misere bool
}

// Moves implements [games.Game].
func (g *nim) Moves(buf []games.Move) []games.Move {
	for i, p := range g.groups {
		buf = appendMoves(buf, i, p.size)
	}
	return buf
}

// Play implements [games.Game].
func (g *nim) Play(m games.Move) { g.reduce(m) }

// Undo implements [games.Game].
func (g *nim) Undo(m games.Move) { g.restore(m) }

// Outcome implements [games.Game].
func (g *nim) Outcome() games.Outcome {
	switch {
	case len(g.groups) > 0:
		return games.Ongoing
	case g.misere:
		return games.Win
	default:
		return games.Loss
	}
}

// Key implements [games.Game].
func (g *nim) Key() uint64 { return g.key(1) }

// Clone implements [games.Game].
func (g *nim) Clone() games.Game { return &nim{heaps: g.clone(), misere: g.misere} }

// Traits implements [games.Describer].
func (g *nim) Traits() games.Traits {
	if g.misere {
		return games.Traits{Rules: "nim:misere", Alternating: true}
	}
	return games.Traits{Rules: "nim", Alternating: true}
}

// PliesLeft implements [games.Finite].
func (g *nim) PliesLeft() int { return int(g.summary().coins) }

// summary is all that Bouton's theory needs to know of a position.
type summary struct {
	coins  int32
	nimSum int32
	large  int32 // Heaps of two or more.
}

func (g *nim) summary() summary {
	var c summary
	for _, p := range g.groups {
		c.coins += p.size * p.count
		c.nimSum ^= p.size * (p.count & 1)
		if p.size > 1 {
			c.large += p.count
		}
	}
	return c
}

// after returns the summary once amount is taken from a heap of that size.
func (c summary) after(size, amount int32) summary {
	c.coins -= amount
	c.nimSum ^= size ^ (size - amount)
	if size > 1 && size-amount <= 1 {
		c.large--
	}
	return c
}

// lost reports whether the side to move loses. Misère play differs only once
// every heap is a single coin.
func (g *nim) lost(c summary) bool {
	if g.misere && c.large == 0 {
		return c.nimSum == 1
	}
	return c.nimSum == 0
}

// pliesToLose returns the plies that a lost position lasts under perfect play.
//
// The loser takes one coin from a heap with the fewest trailing zero bits, k.
// The nim-sum becomes k+1 ones, and each reply that clears it takes one coin
// too, so the game lasts as many plies as there are coins. In misère play this
// holds down to 2,2, which lasts 3 plies rather than 4.
func (g *nim) pliesToLose(c summary) int {
	if g.misere && c.large > 0 {
		return int(c.coins) - 1
	}
	return int(c.coins)
}

// winningMoves yields each winning move, with the summary that it leaves.
func (g *nim) winningMoves(yield func(games.Move, summary) bool) {
	now := g.summary()
	for i, p := range g.groups {
		// Only this many coins can stay: the nim-sum must become 0, or 1 where
		// misère play leaves single coins.
		keep := p.size ^ now.nimSum
		if g.misere && now.after(p.size, p.size).large == 0 {
			keep ^= 1
		}
		if keep < p.size && !yield(newMove(i, p.size-keep), now.after(p.size, p.size-keep)) {
			return
		}
	}
}

// Bounds implements [games.Bounder], with the exact value.
func (g *nim) Bounds() (lo, hi games.Score) {
	now := g.summary()
	value := games.Won
	if g.lost(now) {
		value = games.LossIn(g.pliesToLose(now))
	} else if now.coins > 0 {
		value = games.Winning
		for _, left := range g.winningMoves {
			value = max(value, games.WinIn(1+g.pliesToLose(left)))
		}
	}
	return value, value
}

// Candidates implements [games.Selector]: the winning moves, or else those that
// take one coin, among which is the longest defence.
func (g *nim) Candidates(buf []games.Move) []games.Move {
	base := len(buf)
	for m := range g.winningMoves {
		buf = append(buf, m)
	}
	if len(buf) == base {
		for i := range g.groups {
			buf = append(buf, newMove(i, 1))
		}
	}
	return buf
}

// Rank implements [games.Ranker]: the quickest wins first; in a lost position,
// the moves that leave the fewest winning replies.
func (g *nim) Rank(moves []games.Move, ranks []int32) {
	now := g.summary()
	var groupsWithBit [amountBits]int32
	for _, p := range g.groups {
		for rest := uint32(p.size); rest != 0; rest &= rest - 1 {
			groupsWithBit[bits.TrailingZeros32(rest)]++
		}
	}
	for i, m := range moves {
		p := g.groupOf(m)
		left := now.after(p.size, amountOf(m))
		switch {
		case g.lost(left):
			ranks[i] = amountOf(m)
		case !g.lost(now) || left.large <= 1:
			ranks[i] = -1
		default:
			// A reply wins in each heap that has the nim-sum's top bit, which
			// this move has just cleared in its own heap.
			ranks[i] = -groupsWithBit[bits.Len32(uint32(left.nimSum))-1]
			if p.count == 1 {
				ranks[i]++
			}
		}
	}
}

// Ways implements [eval.WayCounter]: the winning moves, and 1 for the opponent
// if there is none.
func (g *nim) Ways() (own, other int) {
	for range g.winningMoves {
		own++
	}
	return waysOf(own)
}

// Evaluate implements [games.Evaluator] as e(p).
func (g *nim) Evaluate() games.Score { return eval.Difference(g.Ways()) }

func waysOf(winningMoves int) (own, other int) {
	if winningMoves == 0 {
		return 0, 1
	}
	return winningMoves, 0
}
