package tictactoe

import (
	"math/bits"
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// mnk is any game of the family but the textbook's. It reads threats, named as
// in gomoku: a four is a line that needs one stone, and a fork is a move that
// makes fours with two different gaps, of which the opponent can fill only one.
type mnk struct {
	grid
	threats threats
	// forkless says, by the free cells left, which players are known to have no fork.
	forkless [maxCells + 1][2]bool
	scratch  scratch
}

// Clone implements [games.Game].
func (g *mnk) Clone() games.Game { return &mnk{grid: g.clone()} }

// threatLevel is the most pressing fact of an unfinished position. Each rules out
// the ones before it.
type threatLevel uint8

const (
	unanalysed threatLevel = iota
	winsNow                // The mover has a four.
	losesNext              // The opponent has fours with two gaps.
	mustBlock              // The opponent has a four.
	forks                  // The mover has a fork.
	mustDefend             // The opponent has a fork.
	noThreat
)

// threats is the analysis of one position.
type threats struct {
	threatLevel threatLevel
	// cells are the move that wins, blocks or forks, or the moves that stop
	// every fork of the opponent.
	cells [3]cell
	count int
}

func (t *threats) moves() []cell { return t.cells[:t.count] }

// scratch is working memory, which means nothing between calls.
type scratch struct {
	// gaps holds, for a cell that makes fours, up to three of their gaps.
	gaps  [maxCells][3]cell
	count [maxCells]uint8
	cells []cell

	weights [maxCells]int32
	open    [(4*maxCells + 63) / 64]uint64
}

// Play implements [games.Game].
func (g *mnk) Play(m games.Move) {
	mover, forkless := g.turn&1, g.forkless[g.left]
	g.grid.Play(m)
	// A new fork needs a line that this stone has brought within two of complete.
	lines, through := g.open(mover, 2), uint64(0)
	for _, mask := range g.lineMasks[m] {
		through |= lines[mask.word] & mask.through
	}
	forkless[mover] = forkless[mover] && through == 0
	g.forkless[g.left] = forkless
	g.threats.threatLevel = unanalysed
}

// Undo implements [games.Game].
func (g *mnk) Undo(m games.Move) {
	g.grid.Undo(m)
	g.threats.threatLevel = unanalysed
}

// analyse returns the threats of an unfinished position.
func (g *mnk) analyse() *threats {
	t := &g.threats
	if t.threatLevel != unanalysed {
		return t
	}
	t.count = 1
	if gap, count := g.fours(g.turn); count > 0 {
		t.threatLevel, t.cells[0] = winsNow, gap
	} else if gap, count := g.fours(g.turn.Other()); count > 1 {
		t.threatLevel, t.cells[0] = losesNext, gap
	} else if count == 1 {
		t.threatLevel, t.cells[0] = mustBlock, gap
	} else if own := g.findForks(g.turn); len(own) > 0 {
		t.threatLevel, t.cells[0] = forks, own[0]
	} else if enemy := g.findForks(g.turn.Other()); len(enemy) > 0 {
		t.threatLevel = mustDefend
		g.findDefences(enemy)
	} else {
		t.threatLevel, t.count = noThreat, 0
	}
	return t
}

// fours returns a cell that completes a line for p, and how many there are, up to 2.
func (g *grid) fours(p games.Player) (gap cell, count int) {
	for line := range g.open(p, 1).all {
		c, _ := g.gapsOf(line)
		if count == 1 && c != gap {
			return gap, 2
		}
		gap, count = c, 1
	}
	return gap, count
}

// gapsOf returns the first and last free cells of a line that has some.
func (g *grid) gapsOf(line int) (first, last cell) {
	place := &g.linePlaces[line]
	gaps := g.lanes[place.lane] >> (place.offset & 31) & (1<<(g.k&31) - 1)
	return place.first + cell(bits.TrailingZeros32(gaps))*place.step, place.first + cell(bits.Len32(gaps)-1)*place.step
}

// findForks returns p's forks, and leaves their gaps in the scratch.
func (g *mnk) findForks(p games.Player) []cell {
	s := &g.scratch
	s.cells = s.cells[:0]
	if g.forkless[g.left][p&1] {
		return nil
	}
	var seen cellSet
	for line := range g.open(p, 2).all {
		c, gap := g.gapsOf(line)
		for range 2 {
			if !seen.has(c) {
				seen.add(c)
				s.count[c] = 0
			}
			if n := s.count[c]; n < 3 && !slices.Contains(s.gaps[c][:n], gap) {
				s.gaps[c][n], s.count[c] = gap, n+1
				if n == 1 {
					s.cells = append(s.cells, c)
				}
			}
			c, gap = gap, c
		}
	}
	g.forkless[g.left][p&1] = len(s.cells) == 0
	return s.cells
}

// findDefences sets the threats' moves to those that stop all the forks just
// found. A fork is stopped on its own cell, or on a gap if it has only two.
func (g *mnk) findDefences(enemyForks []cell) {
	s, t := &g.scratch, &g.threats
	first := enemyForks[0]
	t.count = 0
	for _, defence := range [...]cell{first, s.gaps[first][0], s.gaps[first][1]} {
		survives := func(fork cell) bool {
			return defence != fork && (s.count[fork] > 2 || defence != s.gaps[fork][0] && defence != s.gaps[fork][1])
		}
		if !slices.ContainsFunc(enemyForks, survives) {
			t.cells[t.count] = defence
			t.count++
		}
	}
}

// fourMakers returns the cells on which the mover makes a four.
func (g *grid) fourMakers() cellSet {
	var cells cellSet
	for line := range g.open(g.turn, 2).all {
		a, b := g.gapsOf(line)
		cells.add(a)
		cells.add(b)
	}
	return cells
}
