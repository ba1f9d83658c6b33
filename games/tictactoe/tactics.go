package tictactoe

import (
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// noisy returns the moves that quiescence follows: a win, a block or a fork;
// or else the fours that prepare another four, so that it reads sequences of
// fours to their end without trying every idle one.
func (g *mnk) noisy() cellSet {
	var cells cellSet
	if g.Outcome() != games.Ongoing {
		return cells
	}
	if t := g.analyse(); t.threatLevel < mustDefend {
		cells.add(t.cells[0])
		return cells
	}
	next := g.open(g.turn, deepestThreat)
	for line := range g.open(g.turn, 2).all {
		a, b := g.gapsOf(line)
		if g.setsUpFour(a, b, next) {
			cells.add(a)
		}
		if g.setsUpFour(b, a, next) {
			cells.add(b)
		}
	}
	return cells
}

// setsUpFour reports whether one of the lines runs through c and misses block.
func (g *geometry) setsUpFour(c, block cell, lines lineSet) bool {
	for _, t := range g.lineMasks[c] {
		through := lines[t.word] & t.through
		if through == 0 {
			continue
		}
		for _, blocked := range g.lineMasks[block] {
			if blocked.word == t.word {
				through &^= blocked.through
			}
		}
		if through != 0 {
			return true
		}
	}
	return false
}

// NoisyMoves implements [games.Tactical].
func (g *mnk) NoisyMoves(buf []games.Move) []games.Move {
	cells := g.noisy()
	return cells.appendTo(buf)
}

// QuietMoves implements [games.Tactical].
func (g *mnk) QuietMoves(buf []games.Move) []games.Move {
	if g.Outcome() != games.Ongoing {
		return buf
	}
	cells := g.noisy()
	for i := range cells {
		cells[i] ^= g.free[i]
	}
	return cells.appendTo(buf)
}

// Noisy implements [games.Tactical].
func (g *mnk) Noisy(m games.Move) bool {
	cells := g.noisy()
	return cells.has(m)
}

// Legal implements [games.Tactical].
func (g *mnk) Legal(m games.Move) bool {
	return m < cell(g.cells) && g.free.has(m) && g.Outcome() == games.Ongoing
}

// InCheck implements [games.Tactical]: the opponent has a four or a fork.
func (g *mnk) InCheck() bool {
	if outcome := g.Outcome(); outcome != games.Ongoing {
		return outcome == games.Loss
	}
	return slices.Contains([]threatLevel{losesNext, mustBlock, mustDefend}, g.analyse().threatLevel)
}

// PlayNull implements [games.NullMover]. A stone is hardly ever a burden.
func (g *mnk) PlayNull() bool {
	g.UndoNull()
	return true
}

// UndoNull implements [games.NullMover].
func (g *mnk) UndoNull() {
	g.turn, g.threats.threatLevel = g.turn.Other(), unanalysed
}
