package chess

import (
	"slices"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/searchkit/mix"
)

// Position is a chess position and the moves that led to it. It implements
// [games.Game] and the capabilities for selective search and notation. Get one
// from [New] or [ParseFEN]: the zero value is not usable.
type Position struct {
	// sets is indexed by piece. The two entries of noKind hold all of a color.
	sets  [16]bitboard
	board [64]piece
	state
	turn color
	// history holds the state before each move played.
	history []state
	// startPly is the number of plies before history, by the FEN's move number.
	startPly int
}

// state is what Undo restores by copying.
type state struct {
	key      uint64
	checkers bitboard
	// pinned holds the mover's pieces that shield their king from a slider.
	pinned bitboard
	// castling holds the rooks that may still castle, and their kings.
	castling bitboard
	// attacked holds what the other side attacks, or is 0 until that is mapped.
	attacked bitboard
	// belowRook and belowQueen hold the part of it that lesser pieces than those attack.
	belowRook, belowQueen bitboard
	// clock counts plies since a capture or pawn move.
	clock int32
	// reversible is how far back in history a repetition may lie.
	reversible int32
	captured   piece
	// enPassant is where a pawn can legally capture en passant, or 0.
	enPassant square
}

// Spare piece codes give keys to the rest of the state.
const (
	castlingMark piece = 14
	passingMark  piece = 15
	turnKey            = 0x9e3779b97f4a7c15
)

// zobrist holds what a piece on a square adds to a key.
var zobrist [16][64]uint64

func fillZobrist() {
	// The entries of noPiece stay zero, so taking nothing changes nothing.
	for p := noPiece + 1; p <= passingMark; p++ {
		for s := range square(64) {
			zobrist[p][s] = mix.Hash(64*uint64(p) + uint64(s))
		}
	}
}

func (p *Position) side(c color) bitboard           { return p.sets[c&1] }
func (p *Position) pieces(c color, k kind) bitboard { return p.sets[int(c&1)+2*int(k&7)] }
func (p *Position) both(k kind) bitboard            { return p.pieces(white, k) | p.pieces(black, k) }
func (p *Position) occupied() bitboard              { return p.sets[white] | p.sets[black] }
func (p *Position) kingOf(c color) square           { return p.pieces(c, king).first() & 63 }

// flip adds pc to the sets at the squares where it is absent, and removes it
// where it is present.
func (p *Position) flip(pc piece, squares bitboard) {
	p.sets[pc&15] ^= squares
	p.sets[pc&1] ^= squares
}

func (p *Position) put(pc piece, s square) {
	p.flip(pc, s.bit())
	p.board[s&63] = pc
	p.key ^= zobrist[pc&15][s&63]
}

func (p *Position) remove(pc piece, s square) {
	p.flip(pc, s.bit())
	p.board[s&63] = noPiece
	p.key ^= zobrist[pc&15][s&63]
}

// attackers returns the pieces of c that attack s if occupied blocks sliders.
func (p *Position) attackers(c color, s square, occupied bitboard) bitboard {
	queens := p.pieces(c, queen)
	return pawnAttacks(c.other(), s)&p.pieces(c, pawn) |
		knightAttacks(s)&p.pieces(c, knight) |
		kingAttacks(s)&p.pieces(c, king) |
		bishopAttacks(s, occupied)&(p.pieces(c, bishop)|queens) |
		rookAttacks(s, occupied)&(p.pieces(c, rook)|queens)
}

func (p *Position) needAttacks() {
	if p.attacked == 0 {
		p.mapAttacks()
	}
}

// mapAttacks sets attacked and its parts. Sliders see through the mover's king,
// which cannot flee along their lines.
func (p *Position) mapAttacks() {
	them := p.turn&1 ^ 1
	occupied := p.occupied() ^ p.pieces(p.turn, king)
	attacked := p.pieces(them, pawn).pawnAttacks(them) | p.pieces(them, knight).knightAttacks()
	for rest := p.pieces(them, bishop); rest != 0; rest &= rest - 1 {
		attacked |= bishopAttacks(rest.first(), occupied)
	}
	p.belowRook = attacked
	for rest := p.pieces(them, rook); rest != 0; rest &= rest - 1 {
		attacked |= rookAttacks(rest.first(), occupied)
	}
	p.belowQueen = attacked
	for rest := p.pieces(them, queen); rest != 0; rest &= rest - 1 {
		attacked |= bishopAttacks(rest.first(), occupied) | rookAttacks(rest.first(), occupied)
	}
	p.attacked = attacked | kingAttacks(p.kingOf(them))
}

// snipers returns the sliders of c that would attack s on an empty board.
func (p *Position) snipers(c color, s square) bitboard {
	r, queens := &reaches[s&63], p.pieces(c, queen)
	return r.straight&(p.pieces(c, rook)|queens) | r.slanted&(p.pieces(c, bishop)|queens)
}

// findChecks sets checkers and pinned for the side to move.
func (p *Position) findChecks() {
	us, them := p.turn&1, p.turn&1^1
	home := p.kingOf(us)
	checkers := knightAttacks(home)&p.pieces(them, knight) | pawnAttacks(us, home)&p.pieces(them, pawn)
	snipers := p.snipers(them, home)
	var pinned bitboard
	for occupied := p.occupied(); snipers != 0; snipers &= snipers - 1 {
		shield := between[home][snipers.first()&63] & occupied
		if shield == 0 {
			checkers |= snipers & -snipers
		}
		if !shield.several() {
			pinned |= shield
		}
	}
	p.checkers, p.pinned, p.attacked = checkers, pinned&p.side(us), 0
}

// Turn returns [games.First] if White is to move.
func (p *Position) Turn() games.Player { return games.Player(p.turn) }

// Traits says that turns alternate and keys are hashes.
func (p *Position) Traits() games.Traits {
	return games.Traits{Alternating: true, DistinctKeys: true, WholeMates: true}
}

// InCheck reports whether the mover's king is attacked.
func (p *Position) InCheck() bool { return p.checkers != 0 }

// keyedClock is the halfmove clock from which the fifty-move rule is near
// enough to change what a search finds.
const keyedClock = 60

// Key returns a 64-bit hash of the pieces, the turn, the rights to castle and
// capture en passant, and the halfmove clock once that is 60 or more.
func (p *Position) Key() uint64 {
	if p.clock < keyedClock {
		return p.key
	}
	return p.key ^ uint64(p.clock)*0xd1342543de82ef95
}

// Clone returns an independent copy.
func (p *Position) Clone() games.Game {
	clone := *p
	clone.history = slices.Clone(p.history)
	return &clone
}
