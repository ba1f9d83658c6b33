package chess

import (
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// Play makes the legal move m.
func (p *Position) Play(m games.Move) {
	mv := move(m)
	p.handOver()
	from, to, mover := mv.from(), mv.to(), mv.piece()
	if mv < firstSpecial {
		victim := p.board[to]
		p.captured = victim
		if victim != noPiece {
			p.remove(victim, to)
			p.clock, p.reversible = 0, 0
		}
		p.flip(mover, from.bit()|to.bit())
		p.board[from], p.board[to] = noPiece, mover
		p.key ^= zobrist[mover][from] ^ zobrist[mover][to]
	} else {
		p.playSpecial(mv)
	}
	if touched := p.castling & (from.bit() | to.bit()); touched != 0 {
		p.dropCastling(touched)
	}
	if mover.kind() == pawn {
		p.clock, p.reversible = 0, 0
		if mv.exposedToPassing(p) {
			p.offerEnPassant(to ^ 8)
		}
	}
	p.findChecks()
}

// handOver saves the state and does what every move does to it.
func (p *Position) handOver() {
	// Unlike append, this copies the state only once.
	last := len(p.history)
	if last == cap(p.history) {
		p.history = slices.Grow(p.history, 1)
	}
	p.history = p.history[:last+1]
	p.history[last] = p.state
	p.turn ^= 1
	p.key ^= turnKey
	p.clock++
	p.reversible++
	if p.enPassant != 0 {
		p.key ^= zobrist[passingMark][p.enPassant&63]
		p.enPassant = 0
	}
}

// handBack reverses handOver, and all other changes to the state since.
func (p *Position) handBack() {
	last := len(p.history) - 1
	p.state = p.history[last]
	p.history = p.history[:last]
	p.turn ^= 1
}

func (p *Position) playSpecial(m move) {
	mover, to := m.piece(), m.to()
	p.captured = noPiece
	p.remove(mover, m.from())
	switch {
	case m&castlingFlag != 0:
		partner := rook.of(mover.color())
		rookFrom, rookTo := rookPath(m, p.castling)
		p.remove(partner, rookFrom)
		p.put(partner, rookTo)
	case m&enPassantFlag != 0:
		p.remove(mover^1, m.passedPawn())
	default:
		if p.captured = p.board[to]; p.captured != noPiece {
			p.remove(p.captured, to)
		}
		mover = m.promotion().of(mover.color())
	}
	p.put(mover, to)
}

// Undo takes back m, the last move played.
func (p *Position) Undo(m games.Move) {
	mv := move(m)
	if mv < firstSpecial {
		from, to, mover, victim := mv.from(), mv.to(), mv.piece(), p.captured
		p.flip(mover, from.bit()|to.bit())
		p.board[from], p.board[to] = mover, victim
		if victim != noPiece {
			p.flip(victim, to.bit())
		}
	} else {
		p.undoSpecial(mv)
	}
	p.handBack()
}

func (p *Position) undoSpecial(m move) {
	mover, to := m.piece(), m.to()
	p.remove(p.board[to], to)
	switch {
	case m&castlingFlag != 0:
		partner := rook.of(mover.color())
		rookFrom, rookTo := rookPath(m, p.history[len(p.history)-1].castling)
		p.remove(partner, rookTo)
		p.put(partner, rookFrom)
	case m&enPassantFlag != 0:
		p.put(mover^1, m.passedPawn())
	case p.captured != noPiece:
		p.put(p.captured, to)
	}
	p.put(mover, m.from())
}

// rookPath returns where the rook starts and ends in the castling move m,
// given the castling rights before it.
func rookPath(m move, castling bitboard) (from, to square) {
	own := castling & reaches[m.from()].rank
	if m.kingside() {
		return own.last(), m.to() - 1
	}
	return own.first(), m.to() + 1
}

// dropCastling ends the rights that depend on the touched kings and rooks.
func (p *Position) dropCastling(touched bitboard) {
	kept := p.castling &^ touched
	for c := range color(2) {
		if own := kept & c.rank(0); !own.several() || own&p.pieces(c, king) == 0 {
			kept &^= own
		}
	}
	p.setCastling(kept)
}

func (p *Position) setCastling(castling bitboard) {
	for changed := p.castling ^ castling; changed != 0; changed &= changed - 1 {
		p.key ^= zobrist[castlingMark][changed.first()&63]
	}
	p.castling = castling
}

// offerEnPassant records that a pawn has just passed over s, if it can be
// taken there. Otherwise the position repeats one without that right.
func (p *Position) offerEnPassant(s square) {
	if p.enPassantTakers(s) != 0 {
		p.enPassant = s
		p.key ^= zobrist[passingMark][s&63]
	}
}

// PlayNull passes the turn, unless the mover has only king and pawns, with
// which having to move often loses.
func (p *Position) PlayNull() bool {
	if p.officers(p.turn) == 0 {
		return false
	}
	p.handOver()
	p.reversible = 0
	p.findChecks()
	return true
}

// UndoNull takes back a PlayNull that returned true.
func (p *Position) UndoNull() { p.handBack() }

// KeysAfter sets keys[i] to what Key would return after the legal move moves[i].
func (p *Position) KeysAfter(moves []games.Move, keys []uint64) {
	keys = keys[:len(moves)]
	for i, m := range moves {
		mv := move(m)
		from, to, mover := mv.from(), mv.to(), mv.piece()
		// Moves that may change a right are few, so they are simply played.
		if mv >= firstSpecial || p.castling&(from.bit()|to.bit()) != 0 || p.enPassant != 0 || p.clock >= keyedClock-1 ||
			mv.exposedToPassing(p) {
			p.Play(m)
			keys[i] = p.Key()
			p.Undo(m)
			continue
		}
		keys[i] = p.key ^ turnKey ^ zobrist[mover][from] ^ zobrist[mover][to] ^ zobrist[p.board[to]&15][to]
	}
}

// exposedToPassing reports whether m is a double step that lands beside a pawn
// of the other side in p.
func (m move) exposedToPassing(p *Position) bool {
	return m.piece().kind() == pawn && m.from()^m.to() == 16 && m.to().bit().beside()&p.sets[m.piece()^1] != 0
}
