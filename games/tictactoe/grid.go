package tictactoe

import (
	"slices"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
)

// grid is a position and the rules of play.
//
// It keeps the lines that are still open to each player, grouped by the stones
// that they need. A stone moves its player's lines one group down and closes
// the opponent's, 64 lines at a time.
type grid struct {
	*geometry
	turn   games.Player
	free   cellSet
	lanes  [maxLanes]uint32 // The free cells again, a bit for each in each lane.
	left   int              // The free cells.
	owner  [maxCells]games.Player
	hashes hashes
	// groups holds a frame of lineSets, by player and need, for each stone
	// placed. The last frame is the present one, so Undo only drops it.
	groups []uint64
	frame  []uint64
	needs  int // The groups of one player.
}

// deepestThreat is the greatest need that threat analysis asks about, whatever k is.
const deepestThreat = 3

func newGrid(shape *geometry, b board.Board) grid {
	g := grid{geometry: shape, left: shape.cells, needs: max(shape.k, deepestThreat) + 1}
	g.groups = make([]uint64, 2*g.needs*g.words)
	g.frame = g.groups
	for line := range g.lines {
		g.open(games.First, g.k)[line/64] |= 1 << (line % 64)
	}
	copy(g.open(games.Second, g.k), g.open(games.First, g.k))
	for c, stone := range b.Cells {
		g.flipFree(cell(c))
		if stone != board.Empty {
			g.place(cell(c), games.Player(stone-board.X))
		}
	}
	g.turn = b.Turn()
	return g
}

// open returns the lines that p would complete with need more stones.
func (g *grid) open(p games.Player, need int) lineSet {
	return g.frame[(int(p)*g.needs+need)*g.words:][:g.words]
}

// side returns all of p's groups, one after another.
func (g *grid) side(p games.Player) []uint64 {
	return g.frame[int(p)*g.needs*g.words:][:g.needs*g.words]
}

func (g *grid) flipFree(c cell) {
	g.free.flip(c)
	for _, at := range &g.crossings[c] {
		g.lanes[at.lane] ^= 1 << (at.offset & 31)
	}
}

func (g *grid) place(c cell, p games.Player) {
	g.flipFree(c)
	g.left--
	g.owner[c] = p
	for i, term := range &g.zobrist[c][p] {
		g.hashes[i] += term
	}
	own, other := g.side(p), g.side(p.Other())
	for _, t := range g.lineMasks[c] {
		var advanced uint64
		for i := g.k*g.words + t.word; i >= 0; i -= g.words {
			lines := own[i]
			own[i] = lines&^(t.through|t.beside) | advanced
			advanced = lines & t.through
			other[i] &^= t.through
		}
	}
}

// Play implements [games.Game].
func (g *grid) Play(m games.Move) {
	top := len(g.groups)
	g.groups = append(g.groups, g.frame...)
	g.frame = g.groups[top:]
	g.place(m, g.turn)
	g.turn = g.turn.Other()
}

// Undo implements [games.Game].
func (g *grid) Undo(m games.Move) {
	g.turn = g.turn.Other()
	g.flipFree(m)
	g.left++
	for i, term := range &g.zobrist[m][g.turn] {
		g.hashes[i] -= term
	}
	top := len(g.groups) - len(g.frame)
	g.groups, g.frame = g.groups[:top], g.groups[top-len(g.frame):top]
}

// Outcome implements [games.Game].
func (g *grid) Outcome() games.Outcome {
	switch {
	case !g.open(g.turn.Other(), 0).empty():
		return games.Loss
	case g.left == 0:
		return games.Draw
	default:
		return games.Ongoing
	}
}

// Moves implements [games.Game].
func (g *grid) Moves(buf []games.Move) []games.Move {
	if g.Outcome() != games.Ongoing {
		return buf
	}
	return g.free.appendTo(buf)
}

// Turn implements [games.Turner].
func (g *grid) Turn() games.Player { return g.turn }

// Key implements [games.Game]. Turned and mirrored positions share it.
func (g *grid) Key() uint64 { return canonicalKey(&g.hashes, new(hashes), g.turn) }

// KeysAfter implements [games.Forecaster].
func (g *grid) KeysAfter(moves []games.Move, keys []uint64) {
	for i, m := range moves {
		keys[i] = canonicalKey(&g.hashes, &g.zobrist[m][g.turn], g.turn.Other())
	}
}

// canonicalKey picks one of the symmetric keys. The turn is part of it because a
// null move changes nothing else.
func canonicalKey(a, b *hashes, turn games.Player) uint64 {
	return min(a[0]+b[0], a[1]+b[1], a[2]+b[2], a[3]+b[3], a[4]+b[4], a[5]+b[5], a[6]+b[6], a[7]+b[7]) ^
		uint64(turn)<<63
}

// PliesLeft implements [games.Finite].
func (g *grid) PliesLeft() int { return g.left }

// Traits implements [games.Describer].
func (g *grid) Traits() games.Traits { return g.traits }

func (g *grid) clone() grid {
	twin := *g
	twin.groups = slices.Clone(g.groups)
	twin.frame = twin.groups[len(g.groups)-len(g.frame):]
	return twin
}
