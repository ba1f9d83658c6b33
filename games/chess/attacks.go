package chess

import "sync"

// reach is what pieces on one square attack on an empty board.
//
// A slider is looked up one line at a time: a multiplication gathers the six
// inner squares of the line into an index ("kindergarten" bitboards). The
// tables are a sixth of the size of magic ones, and need no searched constants.
type reach struct {
	rank, file, diagonal, antidiagonal bitboard // the lines, without the square itself
	innerFile, fileGather              bitboard
	straight, slanted                  bitboard     // a rook's and a bishop's moves on an empty board
	of                                 [16]bitboard // each piece's attacks on an empty board
	along                              slides
}

// slides holds a slider's attacks from one square, for each line's blockers.
type slides struct{ rank, file, diagonal, antidiagonal [64]bitboard }

const (
	// acrossGather moves files b to g of a line with one square on each file
	// to the top six bits.
	acrossGather = fileA << 1
	// fileAGather does the same for a2 to a7.
	fileAGather bitboard = 0x0080402010080400
)

// The tables are written once, by prepareTables, before any Position exists.
var (
	reaches [64]reach
	// between holds the squares strictly between two on one line.
	between [64][64]bitboard
	// rays holds the squares from the first, excluded, through the second to the edge.
	rays [64][64]bitboard

	tablesOnce sync.Once
)

func prepareTables() {
	tablesOnce.Do(func() {
		for s := range square(64) {
			reaches[s].fill(s)
			fillRays(s)
		}
		fillZobrist()
	})
}

func knightAttacks(s square) bitboard        { return reaches[s&63].of[2*knight] }
func kingAttacks(s square) bitboard          { return reaches[s&63].of[2*king] }
func pawnAttacks(c color, s square) bitboard { return reaches[s&63].of[pawn.of(c&1)] }

func bishopAttacks(s square, occupied bitboard) bitboard {
	r := &reaches[s&63]
	return r.along.diagonal[occupied&r.diagonal*acrossGather>>58] |
		r.along.antidiagonal[occupied&r.antidiagonal*acrossGather>>58]
}

func rookAttacks(s square, occupied bitboard) bitboard {
	r := &reaches[s&63]
	return r.along.rank[occupied&r.rank*acrossGather>>58] |
		r.along.file[occupied&r.innerFile*r.fileGather>>58]
}

// attacksOf returns what a piece other than a pawn attacks from s.
func attacksOf(k kind, s square, occupied bitboard) bitboard {
	switch k {
	case knight:
		return knightAttacks(s)
	case bishop:
		return bishopAttacks(s, occupied)
	case rook:
		return rookAttacks(s, occupied)
	case queen:
		return bishopAttacks(s, occupied) | rookAttacks(s, occupied)
	default:
		return kingAttacks(s)
	}
}

// A step is a move by so many files and ranks.
type step struct{ files, ranks int }

// walk returns the squares met by repeating the step from s, up to and
// including the first one in stops.
func (d step) walk(s square, stops bitboard) bitboard {
	var met bitboard
	file, rank := s.file()+d.files, s.rank()+d.ranks
	for uint(file|rank) < 8 && met&stops == 0 {
		met |= squareAt(file, rank).bit()
		file, rank = file+d.files, rank+d.ranks
	}
	return met
}

func (d step) bothWays(s square, stops bitboard) bitboard {
	return d.walk(s, stops) | step{-d.files, -d.ranks}.walk(s, stops)
}

// fillLine fills table with the attacks from s along d, and returns the line.
func (d step) fillLine(table *[64]bitboard, s square, inner, gather bitboard) bitboard {
	line := d.bothWays(s, 0)
	inner &= line
	for blockers := inner; ; blockers = (blockers - 1) & inner {
		table[blockers*gather>>58] = d.bothWays(s, blockers)
		if blockers == 0 {
			return line
		}
	}
}

func (r *reach) fill(s square) {
	const innerFiles, innerRanks = ^(fileA | fileH), ^(rank1 | rank8)
	r.fileGather = fileAGather >> s.file()
	r.rank = step{1, 0}.fillLine(&r.along.rank, s, innerFiles, acrossGather)
	r.file = step{0, 1}.fillLine(&r.along.file, s, innerRanks, r.fileGather)
	r.diagonal = step{1, 1}.fillLine(&r.along.diagonal, s, innerFiles, acrossGather)
	r.antidiagonal = step{1, -1}.fillLine(&r.along.antidiagonal, s, innerFiles, acrossGather)
	r.innerFile = r.file & innerRanks
	r.straight, r.slanted = r.rank|r.file, r.diagonal|r.antidiagonal
	var leaps bitboard
	for _, d := range [...]step{{1, 2}, {2, 1}, {2, -1}, {1, -2}} {
		leaps |= d.bothWays(s, allSquares)
	}
	for c := range color(2) {
		r.of[pawn.of(c)] = (s.bit() &^ c.rank(7)).pawnAttacks(c)
		r.of[knight.of(c)], r.of[bishop.of(c)], r.of[rook.of(c)] = leaps, r.slanted, r.straight
		r.of[queen.of(c)], r.of[king.of(c)] = r.straight|r.slanted, attacksOf(queen, s, allSquares)
	}
}

func fillRays(s square) {
	for _, d := range [...]step{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}} {
		ray := d.walk(s, 0)
		for rest := ray; rest != 0; rest &= rest - 1 {
			to := rest.first()
			rays[s][to] = ray
			between[s][to] = d.walk(s, to.bit()) &^ to.bit()
		}
	}
}
