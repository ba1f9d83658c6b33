package syzygy

import (
	"math/bits"
	"strings"
)

// maxMen is the most that the format has been used for.
const maxMen = 7

// Board is a legal position without castling rights.
type Board struct {
	// Men holds sets of squares, a1 in the lowest bit and b1 next: White's and
	// then Black's pawns, knights, bishops, rooks, queens and king.
	Men [2][6]uint64
	// Turn is 0 if White is to move, and 1 if Black is.
	Turn int
}

// A piece is a kind from 1 to 6, plus blackPiece. The files write them so.
type piece uint8

const (
	pawn       piece = 1
	king       piece = 6
	blackPiece piece = 8
	// kindLetters begins with the pawn.
	kindLetters = "PNBRQK"
)

func (b *Board) squaresOf(p piece) uint64 { return b.Men[p/blackPiece&1][p%blackPiece-1] }

// material counts the men, in four bits for each piece.
type material uint64

const bareKings material = 1<<(4*king) | 1<<(4*(king+blackPiece))

func one(p piece) material { return 1 << (4 * p) }

func (m material) count(p piece) int { return int(m >> (4 * p) & 15) }

func (m material) swapped() material { return material(bits.RotateLeft64(uint64(m), 32)) }

func (m material) hasPawns() bool { return m.count(pawn)+m.count(pawn+blackPiece) > 0 }

func (m material) pawnsOnBothSides() bool { return m.count(pawn) > 0 && m.count(pawn+blackPiece) > 0 }

func (m material) total() (men int) {
	for p := range 2 * blackPiece {
		men += m.count(p)
	}
	return men
}

// hasLonePiece reports whether some man other than a king has no twin.
func (m material) hasLonePiece() bool {
	for p := pawn; p < king; p++ {
		if m.count(p) == 1 || m.count(p+blackPiece) == 1 {
			return true
		}
	}
	return false
}

func (b *Board) material() (m material) {
	for kind := range king {
		m += one(kind+1)*material(bits.OnesCount64(b.Men[0][kind])) +
			one(kind+1+blackPiece)*material(bits.OnesCount64(b.Men[1][kind]))
	}
	return m
}

// parseMaterial reads a name in capitals, such as "KRPVKR".
func parseMaterial(name string) (m material, ok bool) {
	white, black, _ := strings.Cut(name, "V")
	if men := len(white) + len(black); men < 3 || men > maxMen {
		return 0, false
	}
	for side, letters := range []string{white, black} {
		for _, letter := range letters {
			kind := strings.IndexRune(kindLetters, letter)
			if kind < 0 {
				return 0, false
			}
			m += one(piece(kind+1) + piece(side)*blackPiece)
		}
	}
	return m, m.count(king) == 1 && m.count(king+blackPiece) == 1
}
