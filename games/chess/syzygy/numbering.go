package syzygy

import (
	"cmp"
	"slices"
	"sync"
)

// A square counts from a1 = 0 along the ranks. The diagonal is a1-h8.
type square uint8

func (s square) file() square        { return s & 7 }
func (s square) rank() square        { return s >> 3 }
func (s square) onDiagonal() bool    { return s.rank() == s.file() }
func (s square) aboveDiagonal() bool { return s.rank() > s.file() }

const (
	firstRank   = 0xff
	pawnSquares = 48
	// kingPairs is the number of ways for two kings to stand, up to symmetry.
	kingPairs = 462
)

// Three men are numbered by how many of the first ones are on the diagonal.
// There are 6 squares in the triangle off it, 4 on it, and 28 below it.
const (
	oneOnDiagonal   = 6 * 63 * 62
	twoOnDiagonal   = oneOnDiagonal + 4*28*62
	threeOnDiagonal = twoOnDiagonal + 4*7*28
	triples         = threeOnDiagonal + 4*7*6
)

// numbering holds the tables with which groups of men are numbered.
type numbering struct {
	// choose[n][k] is the binomial coefficient.
	choose [64][maxMen]int64
	// below counts the squares under the diagonal, and triangle those of them in a1-d1-d4.
	below, triangle [64]int64
	kings           [32][64]int16
	// pawn counts down from a2, h2, a3 and so on, to e7.
	pawn [64]int
	// leadPawn is the first number of so many pawns whose leader is on a square,
	// and leadPawnWays how many numbers its file has.
	leadPawn     [maxMen][64]int64
	leadPawnWays [maxMen][4]int64
}

var numbers = sync.OnceValue(func() *numbering {
	n := &numbering{}
	for i := range n.choose {
		n.choose[i][0] = 1
		for k := 1; k < maxMen && i > 0; k++ {
			n.choose[i][k] = n.choose[i-1][k-1] + n.choose[i-1][k]
		}
	}
	n.numberPieces()
	n.numberPawns()
	return n
})

func (n *numbering) numberPieces() {
	var triangle []square
	var below int64
	for s := range square(64) {
		if s.rank() >= s.file() {
			continue
		}
		n.below[s], below = below, below+1
		if s.file() < 4 {
			n.triangle[s], triangle = int64(len(triangle)), append(triangle, s)
		}
	}
	// Kings that are both on the diagonal come last.
	var pairs int16
	for _, last := range []bool{false, true} {
		for _, a := range append(triangle, 0, 9, 18, 27) {
			for b := range square(64) {
				touch := a.file()-b.file()+1 <= 2 && a.rank()-b.rank()+1 <= 2
				mirrored := a.onDiagonal() && b.aboveDiagonal()
				if !touch && !mirrored && last == (a.onDiagonal() && b.onDiagonal()) {
					n.kings[a][b], pairs = pairs, pairs+1
				}
			}
		}
	}
}

func (n *numbering) numberPawns() {
	left := pawnSquares
	for file := range square(4) {
		for s := file + 8; s < 56; s += 8 {
			n.pawn[s], n.pawn[s^7], left = left-1, left-2, left-2
			for pawns := 1; pawns < maxMen; pawns++ {
				n.leadPawn[pawns][s] = n.leadPawnWays[pawns][file]
				n.leadPawnWays[pawns][file] += n.choose[n.pawn[s]][pawns-1]
			}
		}
	}
}

// ofLeadPawns numbers pawns whose leader is first, and on the queenside.
func (n *numbering) ofLeadPawns(pawns []square) int64 {
	number := n.leadPawn[len(pawns)][pawns[0]]
	slices.SortFunc(pawns[1:], func(a, b square) int { return cmp.Compare(n.pawn[a], n.pawn[b]) })
	for i, s := range pawns[1:] {
		number += n.choose[n.pawn[s]][i+1]
	}
	return number
}

// ofLeadPieces numbers two kings or three men that are folded into the triangle.
func (n *numbering) ofLeadPieces(men []square) int64 {
	a, b := men[0], men[1]
	if len(men) == 2 {
		return int64(n.kings[a][b])
	}
	c := men[2]
	// A square does not count those before it that are taken.
	beforeB, beforeC := before(a, b), before(a, c)+before(b, c)
	rankA, rankB := int64(a.rank()), int64(b.rank())-beforeB
	switch {
	case !a.onDiagonal():
		return (n.triangle[a]*63+int64(b)-beforeB)*62 + int64(c) - beforeC
	case !b.onDiagonal():
		return oneOnDiagonal + (rankA*28+n.below[b])*62 + int64(c) - beforeC
	case !c.onDiagonal():
		return twoOnDiagonal + (rankA*7+rankB)*28 + n.below[c]
	default:
		return threeOnDiagonal + (rankA*7+rankB)*6 + int64(c.rank()) - beforeC
	}
}

func before(a, b square) int64 {
	if a < b {
		return 1
	}
	return 0
}
