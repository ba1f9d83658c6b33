package chess

import "sync"

// reach is what pieces on one square attack on an empty board.
//
// A slider is looked up one line at a time: a multiplication gathers the six
// inner squares of the line into an index ("kindergarten" bitboards). The
// tables take 8 KB, so unlike magic ones they stay in the nearest cache.
type reach struct {
	rank, file, diagonal, antidiagonal bitboard // the lines, without the square itself
	innerFile, fileGather              bitboard
	knight, king                       bitboard
	pawn                               [2]bitboard
	straight, slanted                  bitboard    // a rook's and a bishop's lines
	zone                               bitboard    // the nine squares around a king here, moved in from the edges
	_                                  [3]bitboard // rounds the size to two cache lines
}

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
	// filesReached holds, by a slider's file and the blockers on a line across
	// the board, the whole files that it reaches. ranksReached is the same for
	// a slider's rank and the blockers on its file.
	filesReached, ranksReached [8][64]bitboard
	// between holds the squares strictly between two on one line.
	between [64][64]bitboard
	// rays holds the squares from the first, excluded, through the second to the edge.
	rays [64][64]bitboard

	tablesOnce sync.Once
)

func prepareTables() {
	tablesOnce.Do(func() {
		fillSlides()
		for s := range square(64) {
			reaches[s].fill(s)
			fillRays(s)
		}
		loadWeights()
		fillPlacements()
	})
}

func knightAttacks(s square) bitboard        { return reaches[s&63].knight }
func kingAttacks(s square) bitboard          { return reaches[s&63].king }
func pawnAttacks(c color, s square) bitboard { return reaches[s&63].pawn[c&1] }

func bishopAttacks(s square, occupied bitboard) bitboard {
	r := &reaches[s&63]
	return filesReached[s&7][occupied&r.diagonal*acrossGather>>58]&r.diagonal |
		filesReached[s&7][occupied&r.antidiagonal*acrossGather>>58]&r.antidiagonal
}

func rookAttacks(s square, occupied bitboard) bitboard {
	r := &reaches[s&63]
	return filesReached[s&7][occupied&r.rank*acrossGather>>58]&r.rank |
		ranksReached[s>>3&7][occupied&r.innerFile*r.fileGather>>58]&r.file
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

// fillSlides works out the first rank and the a-file, and spreads the answers
// over the board.
func fillSlides() {
	for place := range 8 {
		for inner := range bitboard(64) {
			onRank := inner << 1
			filesReached[place][onRank*acrossGather>>58] = step{1, 0}.bothWays(squareAt(place, 0), onRank) * fileA
			var onFile bitboard
			for rank := range 8 {
				onFile |= onRank >> rank & 1 << (8 * rank)
			}
			ranksReached[place][onFile*fileAGather>>58] = step{0, 1}.bothWays(squareAt(0, place), onFile) * rank1
		}
	}
}

func (r *reach) fill(s square) {
	r.rank, r.file = step{1, 0}.bothWays(s, 0), step{0, 1}.bothWays(s, 0)
	r.diagonal, r.antidiagonal = step{1, 1}.bothWays(s, 0), step{1, -1}.bothWays(s, 0)
	r.innerFile, r.fileGather = r.file&^(rank1|rank8), fileAGather>>s.file()
	r.straight, r.slanted = r.rank|r.file, r.diagonal|r.antidiagonal
	r.king = rookAttacks(s, allSquares) | bishopAttacks(s, allSquares)
	for _, d := range [...]step{{1, 2}, {2, 1}, {2, -1}, {1, -2}} {
		r.knight |= d.bothWays(s, allSquares)
	}
	r.zone = 0x070707 << squareAt(min(max(s.file()-1, 0), 5), min(max(s.rank()-1, 0), 5))
	r.pawn = [2]bitboard{s.bit().beside() << 8, s.bit().beside() >> 8}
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
