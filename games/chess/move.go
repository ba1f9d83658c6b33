package chess

import (
	"math/bits"

	"github.com/boyi-engine/boyi/games"
)

// A move holds, from the lowest bit: the destination (6 bits), the piece (4),
// the origin (6), the kind promoted to (3) and two flags. Searches learn by
// the low ten bits, so those say what goes where. Castling is the king's move.
type move games.Move

const (
	pieceShift     = 6
	fromShift      = 10
	promotionShift = 16

	promotionBits move = 7 << promotionShift
	enPassantFlag move = 1 << 19
	castlingFlag  move = 1 << 20
	// firstSpecial is above every move that just takes a piece to a square.
	firstSpecial move = 1 << promotionShift
)

func newMove(p piece, from, to square) move {
	return move(to) | move(p)<<pieceShift | move(from)<<fromShift
}

func (m move) to() square      { return square(m & 63) }
func (m move) piece() piece    { return piece(m >> pieceShift & 15) }
func (m move) from() square    { return square(m >> fromShift & 63) }
func (m move) promotion() kind { return kind(m >> promotionShift & 7) }

func (m move) promoting(k kind) move { return m | move(k)<<promotionShift }

// kingside tells which way a castling move goes.
func (m move) kingside() bool { return m.to().file() == 6 }

// passedPawn returns the square of the pawn that an en passant capture takes.
func (m move) passedPawn() square { return m.to() ^ 8 }

// moveList has room for any position: the most known is 218 moves in a game, and
// about 250 with 15 queens. Its length makes a byte a safe index.
type moveList [256]games.Move

// add appends m with each destination in targets to the first n moves, and
// returns the new count.
func (l *moveList) add(n uint8, m move, targets bitboard) uint8 {
	for ; targets != 0; targets &= targets - 1 {
		l[n] = games.Move(m) | games.Move(bits.TrailingZeros64(uint64(targets)))
		n++
	}
	return n
}

// addPawns is like add for pawns that each went by the same stride.
func (l *moveList) addPawns(n uint8, p piece, stride int, targets bitboard) uint8 {
	base := games.Move(p)<<pieceShift - games.Move(stride)<<fromShift
	for ; targets != 0; targets &= targets - 1 {
		l[n] = base + games.Move(bits.TrailingZeros64(uint64(targets)))*(1+1<<fromShift)
		n++
	}
	return n
}

// addPromotions is like addPawns, with one move for each kind from best down to worst.
func (l *moveList) addPromotions(n uint8, p piece, stride int, targets bitboard, best, worst kind) uint8 {
	for ; targets != 0; targets &= targets - 1 {
		to := targets.first()
		for k := best; k >= worst; k-- {
			l[n] = games.Move(newMove(p, to.plus(-stride), to).promoting(k))
			n++
		}
	}
	return n
}
