package tictactoe

import (
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// Threats implements [games.Threatener]: the fours that prepare another four.
// Within a sequence a four must use the last one's stone, or unrelated fours
// would be tried in every order.
func (g *mnk) Threats(last games.Move, buf []games.Move) []games.Move {
	t, lines := g.analyse(), g.open(g.turn, 2)
	var cells cellSet
	switch {
	case t.threatLevel == mustBlock:
		if count, _, _ := g.linesThrough(t.cells[0], lines); count > 0 {
			return append(buf, t.cells[0])
		}
		return buf
	case t.threatLevel < mustDefend:
		return buf
	case last != games.NoMove:
		through := g.scratch.open[:g.words]
		clear(through)
		for _, mask := range g.lineMasks[last] {
			through[mask.word] = lines[mask.word] & mask.through
		}
		lines = through
	}
	next := g.open(g.turn, deepestThreat)
	for line := range lines.all {
		a, b := g.gapsOf(line)
		for range 2 {
			if !cells.has(a) && g.setsUpFour(a, b, next) {
				cells.add(a)
				buf = append(buf, a)
			}
			a, b = b, a
		}
	}
	return buf
}

// noisy returns the move that quiescence follows, a win, a block or a fork, or
// else NoMove.
func (g *mnk) noisy() games.Move {
	if g.Outcome() == games.Ongoing {
		if t := g.analyse(); t.threatLevel < mustDefend {
			return t.cells[0]
		}
	}
	return games.NoMove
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
	if m := g.noisy(); m != games.NoMove {
		return append(buf, m)
	}
	return buf
}

// QuietMoves implements [games.Tactical].
func (g *mnk) QuietMoves(buf []games.Move) []games.Move {
	if g.Outcome() != games.Ongoing {
		return buf
	}
	cells := g.free
	if m := g.noisy(); m != games.NoMove {
		cells.flip(m)
	}
	return cells.appendTo(buf)
}

// Noisy implements [games.Tactical].
func (g *mnk) Noisy(m games.Move) bool { return m == g.noisy() }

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
