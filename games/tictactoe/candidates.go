package tictactoe

import (
	"math/bits"

	"github.com/boyi-engine/boyi/games"
)

// Candidates implements [games.Selector].
func (g *mnk) Candidates(buf []games.Move) []games.Move {
	t := g.analyse()
	switch t.threatLevel {
	case noThreat:
		return g.undominated(buf)
	case mustDefend:
		// A move that neither stops the forks nor makes a four loses in 4
		// plies, and no move loses sooner.
		cells := g.fourMakers()
		for _, c := range t.moves() {
			cells.add(c)
		}
		if cells == (cellSet{}) {
			return append(buf, g.findForks(g.turn.Other())[0])
		}
		return cells.appendTo(buf)
	default:
		return append(buf, t.moves()...)
	}
}

// undominated appends the free cells, but for those that another does better.
//
// Cell b dominates a if each line through a that is open to either side runs
// through b too. Whoever takes b can follow any plan that starts with a, with
// the two cells swapped: the plan's lines are complete no later, and the
// opponent's no sooner. That fails where a stone can spoil a line by its side.
func (g *mnk) undominated(buf []games.Move) []games.Move {
	base := len(buf)
	buf = g.free.appendTo(buf)
	if g.exact || g.roomy() {
		return buf
	}
	open := g.scratch.open[:g.words]
	clear(open)
	for group := 0; group < len(g.frame); group += g.words {
		for i, word := range g.frame[group:][:g.words] {
			open[i] |= word
		}
	}
	kept := buf[:base]
	for _, c := range buf[base:] {
		if !g.dominated(c, open) {
			kept = append(kept, c)
		}
	}
	if len(kept) == base {
		return buf[:base+1] // No line is open, so any move draws.
	}
	return kept
}

// dominated reports whether a has no open line, or a better cell. Of cells with
// the same lines, the first is the better.
func (g *mnk) dominated(a cell, open lineSet) bool {
	count, first, last := g.linesThrough(a, open)
	if count == 0 {
		return true
	}
	// Lines run in order, so a cell in a's first and last lines is in them all;
	// and if those cross, a is the only one.
	firstCells, lastCells := g.cellsOf(first), g.cellsOf(last)
	step := firstCells[1] - firstCells[0]
	if last-first >= g.k || lastCells[0] != firstCells[0]+cell(last-first)*step || lastCells[1]-lastCells[0] != step {
		return false
	}
	for _, b := range firstCells[last-first:] {
		if b != a && g.free.has(b) {
			if more, _, _ := g.linesThrough(b, open); more > count || b < a {
				return true
			}
		}
	}
	return false
}

// linesThrough counts the lines of a set that run through c, and returns the
// first and last of them.
func (g *geometry) linesThrough(c cell, set lineSet) (count, first, last int) {
	for _, t := range g.lineMasks[c] {
		if lines := set[t.word] & t.through; lines != 0 {
			if count == 0 {
				first = t.word*64 + bits.TrailingZeros64(lines)
			}
			count, last = count+bits.OnesCount64(lines), t.word*64+bits.Len64(lines)-1
		}
	}
	return count, first, last
}
