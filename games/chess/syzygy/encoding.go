package syzygy

import (
	"math/bits"
	"slices"
)

// encoding numbers the positions of a section. The men fall into groups, each
// numbered among the squares that earlier groups leave free, and those numbers
// are the digits of the index.
//
// The first group uses the board's symmetry. It is the leading side's pawns;
// without pawns, three men that have no twin; and without those, the kings.
// The other side's pawns come next. Every later group is men of one kind.
type encoding struct {
	pieces []piece
	groups []group
	// pawnGroups is how many of the groups are pawns.
	pawnGroups int
	// size is the number of indices.
	size int64
}

type group struct {
	start, end int
	// weight is what the group's number is multiplied by.
	weight int64
}

// arrange forms the groups. The two orders say which digit, from the lowest,
// belongs to the first group and which to the other side's pawns.
func (e *encoding) arrange(men material, file, leadOrder, pawnOrder int) error {
	if !e.divide(men) || leadOrder >= len(e.groups) || e.pawnGroups == 2 && (pawnOrder >= len(e.groups) || pawnOrder == leadOrder) {
		return errOtherMen
	}
	next := max(e.pawnGroups, 1)
	e.size = 1
	for digit := range e.groups {
		var i int
		switch {
		case digit == leadOrder:
		case digit == pawnOrder && e.pawnGroups == 2:
			i = 1
		default:
			i, next = next, next+1
		}
		e.groups[i].weight = e.size
		e.size *= e.ways(i, file)
	}
	return nil
}

// divide reports whether the pieces come in an order that forms groups.
func (e *encoding) divide(men material) bool {
	lead := 2
	switch {
	case men.pawnsOnBothSides():
		lead, e.pawnGroups = men.count(e.pieces[0]), 2
	case men.hasPawns():
		lead, e.pawnGroups = men.count(e.pieces[0]), 1
	case men.hasLonePiece():
		lead = 3
	}
	for start := 0; start < len(e.pieces); {
		p := e.pieces[start]
		end := start + men.count(p)
		if start == 0 && e.pawnGroups == 0 {
			end = lead
			if slices.ContainsFunc(e.pieces[:end], func(q piece) bool { return men.count(q) > 1 }) {
				return false
			}
		} else if end > len(e.pieces) || slices.ContainsFunc(e.pieces[start:end], func(q piece) bool { return q != p }) {
			return false
		}
		if (p%blackPiece == pawn) != (len(e.groups) < e.pawnGroups) {
			return false
		}
		e.groups = append(e.groups, group{start: start, end: end})
		start = end
	}
	return true
}

// ways returns how many numbers a group has.
func (e *encoding) ways(i, file int) int64 {
	n, g := numbers(), e.groups[i]
	switch {
	case i == 0 && e.pawnGroups > 0:
		return n.leadPawnWays[g.end][file]
	case i == 0 && g.end == 2:
		return kingPairs
	case i == 0:
		return triples
	case i < e.pawnGroups:
		return n.choose[pawnSquares-g.start][g.end-g.start]
	default:
		return n.choose[64-g.start][g.end-g.start]
	}
}

// placement is the squares of the men, in the order of an encoding's pieces.
type placement [maxMen]square

// take fills the placement from start on with a set of squares, and returns where it stopped.
func (p *placement) take(start int, set uint64) int {
	for ; set != 0; set &= set - 1 {
		p[start] = square(bits.TrailingZeros64(set))
		start++
	}
	return start
}

// leadPawns places the leading side's pawns, and returns the leader's file
// counted from the nearer edge. The leader, placed first, is the one nearest
// to an edge and then to the first rank.
func (p *placement) leadPawns(set uint64) int {
	n := numbers()
	for i := range p.take(0, set) {
		if n.pawn[p[i]] > n.pawn[p[0]] {
			p[0], p[i] = p[i], p[0]
		}
	}
	return int(min(p[0].file(), 7-p[0].file()))
}

// index returns the number of b. Its leading pawns are already in p.
func (e *encoding) index(b *Board, p *placement) int64 {
	n, lead, placed := numbers(), e.groups[0].end, 0
	if e.pawnGroups > 0 {
		placed = lead
	}
	for placed < len(e.pieces) {
		placed = p.take(placed, b.squaresOf(e.pieces[placed]))
	}
	squares := p[:placed]
	if squares[0].file() > 3 {
		mirror(squares, 7)
	}
	var index int64
	if e.pawnGroups > 0 {
		index = n.ofLeadPawns(squares[:lead])
	} else {
		foldIntoTriangle(squares, lead)
		index = n.ofLeadPieces(squares[:lead])
	}
	index *= e.groups[0].weight
	for i, g := range e.groups[1:] {
		var taken uint64
		if i+1 < e.pawnGroups {
			taken = firstRank
		}
		for _, s := range squares[:g.start] {
			taken |= 1 << s
		}
		slices.Sort(squares[g.start:g.end])
		for j, s := range squares[g.start:g.end] {
			index += g.weight * n.choose[int(s)-bits.OnesCount64(taken&(1<<s-1))][j+1]
		}
	}
	return index
}

func mirror(squares []square, mask square) {
	for i := range squares {
		squares[i] ^= mask
	}
}

// foldIntoTriangle takes the first man from the queenside to a1-d1-d4, and puts
// the first leader that is off the long diagonal below it.
func foldIntoTriangle(squares []square, leaders int) {
	if squares[0].rank() > 3 {
		mirror(squares, 56)
	}
	at := slices.IndexFunc(squares[:leaders], func(s square) bool { return !s.onDiagonal() })
	if at >= 0 && squares[at].aboveDiagonal() {
		for i, s := range squares {
			squares[i] = 8*s.file() + s.rank()
		}
	}
}
