package connect4

import (
	"slices"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/connect4/internal/c4order"
)

// position is a game of Connect Four. A move is the number of the cell it fills.
type position struct {
	*shape
	// mine is the mover's stones.
	mine, filled bitboard
	threats
	// rawKey is the filled cells plus the first player's stones, which no other
	// position sums to; mirrorKey is the same for the mirror image.
	rawKey, mirrorKey bitboard
	stones            int
	// lost is set once the last move has completed a line.
	lost bool
	// history holds the threats before each move, by the cells left after it.
	history []threats
	network *c4order.Network
}

// threats are the empty cells where the mover, or the other side, would win.
type threats struct{ myThreats, theirThreats bitboard }

// set puts the stones on the board, with no move to undo.
func (p *position) set(mine, filled bitboard) {
	theirs, empty := filled^mine, p.all&^filled
	p.mine, p.filled, p.stones = mine, filled, filled.count()
	if p.rawKey = filled + mine; p.stones%2 == 1 {
		p.rawKey = filled + theirs
	}
	p.mirrorKey = p.mirror(p.rawKey)
	completed := p.threatsOf(theirs)
	p.threats, p.lost = threats{p.threatsOf(mine) & empty, completed & empty}, completed&theirs != 0
	p.history = make([]threats, p.PliesLeft())
}

func (p *position) playable() bitboard { return (p.filled + p.bottom) & p.all }

// nonLosing returns the moves that do not let the other side win at once.
func (p *position) nonLosing(playable bitboard) bitboard {
	return nonLosingAmong(playable, p.theirThreats)
}

func nonLosingAmong(playable, threats bitboard) bitboard {
	if forced := playable & threats; forced != 0 {
		if forced&(forced-1) != 0 {
			return 0
		}
		playable = forced
	}
	return playable &^ (threats >> 1)
}

func appendCells(buf []games.Move, cells bitboard) []games.Move {
	for ; cells != 0; cells &= cells - 1 {
		buf = append(buf, games.Move(cells.lowest()))
	}
	return buf
}

// Moves lists the columns from the left.
func (p *position) Moves(buf []games.Move) []games.Move {
	if p.lost {
		return buf
	}
	return appendCells(buf, p.playable())
}

// Candidates is a winning move, or else the non-losing ones, or else a last block.
func (p *position) Candidates(buf []games.Move) []games.Move {
	playable := p.playable()
	if wins := playable & p.myThreats; wins != 0 {
		return append(buf, games.Move(wins.lowest()))
	}
	if nonLosing := p.nonLosing(playable); nonLosing != 0 {
		return appendCells(buf, nonLosing)
	}
	if blocks := playable & p.theirThreats; blocks != 0 {
		playable = blocks
	}
	return append(buf, games.Move(playable.lowest()))
}

// keyShift doubles a cell that the first player fills.
func (p *position) keyShift() uint { return uint(p.stones&1 ^ 1) }

func (p *position) Play(m games.Move) {
	cell, shift := cellAt(uint(m)), p.keyShift()
	p.rawKey += cell << shift
	p.mirrorKey += p.mirrored[m&shiftMask] << shift
	p.stones++
	p.history[p.PliesLeft()] = p.threats
	p.lost = p.myThreats&cell != 0
	moved := p.mine | cell
	p.filled |= cell
	p.mine = p.filled ^ moved
	p.threats = threats{p.theirThreats &^ cell, p.threatsOf(moved) & p.all &^ p.filled}
}

func (p *position) Undo(m games.Move) {
	p.threats = p.history[p.PliesLeft()]
	p.stones--
	cell, shift := cellAt(uint(m)), p.keyShift()
	p.rawKey -= cell << shift
	p.mirrorKey -= p.mirrored[m&shiftMask] << shift
	p.lost = false
	p.filled ^= cell
	p.mine ^= p.filled
}

func (p *position) Outcome() games.Outcome {
	switch {
	case p.lost:
		return games.Loss
	case p.stones == p.cells:
		return games.Draw
	default:
		return games.Ongoing
	}
}

// Key is shared by mirror images.
func (p *position) Key() uint64 { return min(p.rawKey.key(), p.mirrorKey.key()) }

func (p *position) KeysAfter(moves []games.Move, keys []uint64) {
	shift := p.keyShift()
	keys = keys[:len(moves)]
	for i, m := range moves {
		keys[i] = min((p.rawKey + cellAt(uint(m))<<shift).key(), (p.mirrorKey + p.mirrored[m&shiftMask]<<shift).key())
	}
}

func (p *position) Clone() games.Game {
	clone := *p
	clone.history = slices.Clone(p.history)
	return &clone
}

func (p *position) PliesLeft() int { return p.cells - p.stones }

func (p *position) Turn() games.Player { return games.Player(p.stones & 1) }

// SearchParameters has the solver start early, since its rules settle much.
func (p *position) SearchParameters() map[string]int {
	return map[string]int{"ProofPlies": 36, "ProofShare": 10}
}

func (p *position) Traits() games.Traits {
	return games.Traits{Rules: p.rules, ExactKey: p.width*p.stride() <= 64, Alternating: true}
}
