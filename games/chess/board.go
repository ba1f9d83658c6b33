package chess

import "math/bits"

// A color is white or black, and equals the games.Player that moves it.
type color uint8

const (
	white color = iota
	black
)

func (c color) other() color { return c ^ 1 }

func (c color) String() string { return [2]string{"White", "Black"}[c&1] }

// sign is 1 for White and -1 for Black.
func (c color) sign() int { return 1 - 2*int(c) }

// forward is what a step of c's pawn adds to its square.
func (c color) forward() int { return 8 - 16*int(c) }

// rank returns the squares of the nth rank, counted from 0 on c's side.
func (c color) rank(n uint8) bitboard { return rank1 << ((8*n ^ 56*uint8(c)) & 63) }

// A kind is a piece without its color.
type kind uint8

const (
	noKind kind = iota
	pawn
	knight
	bishop
	rook
	queen
	king
)

// kindLetters is indexed by kind.
const kindLetters = " PNBRQK"

func (k kind) of(c color) piece { return piece(k)<<1 | piece(c) }

// A piece is a kind and a color in four bits.
type piece uint8

const (
	noPiece piece = 0
	// pieceLetters is indexed by piece.
	pieceLetters = "..PpNnBbRrQqKk"
)

func (p piece) kind() kind   { return kind(p >> 1 & 7) }
func (p piece) color() color { return color(p & 1) }

// A square counts from a1 = 0 along the ranks to h8 = 63. Indexing masks it
// with 63, which spares the bounds check.
type square uint8

func squareAt(file, rank int) square { return square(rank<<3 | file) }

func (s square) file() int         { return int(s & 7) }
func (s square) rank() int         { return int(s >> 3 & 7) }
func (s square) bit() bitboard     { return 1 << (s & 63) }
func (s square) plus(n int) square { return s + square(n) }

// seenBy returns s on the board turned so that c plays upwards.
func (s square) seenBy(c color) square { return s ^ square(56*c) }

// distance returns the number of king's moves between two squares.
func (s square) distance(t square) int { return max(abs(s.file()-t.file()), abs(s.rank()-t.rank())) }

func abs(n int) int { return max(n, -n) }

// shade returns the squares of the same color as s.
func (s square) shade() bitboard { return lightSquares ^ (lightSquares>>(s&63)&1 - 1) }

func (s square) appendTo(text []byte) []byte { return append(text, 'a'+byte(s&7), '1'+byte(s>>3)) }

func (s square) String() string { return string(s.appendTo(nil)) }

// A bitboard is a set of squares.
type bitboard uint64

const (
	fileA        bitboard = 0x0101010101010101
	fileH                 = fileA << 7
	rank1        bitboard = 0xff
	rank8                 = rank1 << 56
	lightSquares bitboard = 0x55aa55aa55aa55aa
	allSquares            = ^bitboard(0)
)

func (b bitboard) has(s square) bool { return b&s.bit() != 0 }
func (b bitboard) count() int        { return bits.OnesCount64(uint64(b)) }
func (b bitboard) several() bool     { return b&(b-1) != 0 }
func (b bitboard) first() square     { return square(bits.TrailingZeros64(uint64(b))) }
func (b bitboard) last() square      { return square(bits.Len64(uint64(b)) - 1) }

// shifted adds n to every square. Squares that leave the board come back on
// its other side, which pawns, kept off the end ranks, never do.
func (b bitboard) shifted(n int) bitboard { return bitboard(bits.RotateLeft64(uint64(b), n)) }

// beside returns the squares to the left and right of those in b.
func (b bitboard) beside() bitboard { return b&^fileH<<1 | b&^fileA>>1 }

// pawnAttacks returns the squares that pawns of c on b attack.
func (b bitboard) pawnAttacks(c color) bitboard { return b.beside().shifted(c.forward()) }

// knightAttacks returns the squares that knights on b attack.
func (b bitboard) knightAttacks() bitboard {
	near, far := b.beside(), b&^(fileH|fileH>>1)<<2|b&^(fileA|fileA<<1)>>2
	return near<<16 | near>>16 | far<<8 | far>>8
}
