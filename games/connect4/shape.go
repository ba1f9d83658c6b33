package connect4

import "github.com/boyi-engine/boyi/internal/format/board"

// shape holds the masks of one board size.
type shape struct {
	grid
	rules string
	cells int
	// columnShift is the shift from a cell to its right-hand neighbour.
	columnShift uint
	// steps are the shifts along each direction of line.
	steps            [len(directions)]uint
	bottom, top, all bitboard
	// claimEven is the top row and every second one below it.
	claimEven bitboard
	// zugzwang[p] is the cells that fall to p if their column is filled last.
	zugzwang [2]bitboard
	// These are by cell.
	mirrored   [shiftMask + 1]bitboard
	column     [shiftMask + 1]bitboard
	centrality [shiftMask + 1]int32
	row        [shiftMask + 1]int32
	drawnAt    [shiftMask + 1]uint8 // The index in Cells.
	// lines are by direction and first cell.
	lines [len(directions)][shiftMask + 1]lineMasks
}

// lineMasks are a line's cells, and those that must be filled to complete it.
type lineMasks struct{ cells, support bitboard }

func newShape(size grid) *shape {
	s := &shape{grid: size, rules: size.name(), cells: size.width * size.height, columnShift: uint(size.stride())}
	for d, step := range directions {
		s.steps[d] = size.cell(step.Col, step.Row)
	}
	for col := range size.width {
		s.bottom |= cellAt(size.cell(col, 0))
		s.top |= cellAt(size.cell(col, size.height-1))
		for row := range size.height {
			s.addCell(col, row)
		}
	}
	return s
}

func (s *shape) addCell(col, row int) {
	at := s.cell(col, row)
	cell, foot := cellAt(at), cellAt(s.cell(col, 0))
	s.all |= cell
	if (s.height-row)%2 == 1 {
		s.claimEven |= cell
	}
	s.zugzwang[(s.cells-s.height+row)%2] |= cell
	s.mirrored[at] = cellAt(s.cell(s.width-1-col, row))
	s.row[at] = int32(row)
	s.drawnAt[at] = uint8(board.Square{Col: col, Row: row}.Cell(s.width, s.height))
	s.column[at] = foot<<uint(s.height) - foot
	for d, step := range directions {
		for i := range line {
			first, last := board.Square{Col: col - i*step.Col, Row: row - i*step.Row}, line-1-i
			if s.has(first.Col, first.Row) && s.has(col+last*step.Col, row+last*step.Row) {
				l := &s.lines[d][s.cell(first.Col, first.Row)]
				l.cells |= cell
				l.support |= cell | (cell - foot)
				s.centrality[at]++
			}
		}
	}
}

func cellAt(at uint) bitboard { return 1 << (at & shiftMask) }

// mirror reverses the order of the columns, with their spare bits.
func (s *shape) mirror(cells bitboard) (image bitboard) {
	first := cellAt(s.columnShift) - 1
	for range s.width {
		image, cells = image<<s.columnShift|cells&first, cells>>s.columnShift
	}
	return image
}

// threatsOf returns the cells, empty or not, that would complete a line of stones.
func (s *shape) threatsOf(stones bitboard) bitboard {
	return stones<<1&(stones<<2)&(stones<<3) |
		threatsAlong(stones, s.columnShift-1) | threatsAlong(stones, s.columnShift) | threatsAlong(stones, s.columnShift+1)
}

func threatsAlong(stones bitboard, step uint) bitboard {
	step &= shiftMask
	behind, ahead := stones<<step, stones>>step
	twoBehind, twoAhead := behind&(behind<<step), ahead&(ahead>>step)
	return twoBehind&(ahead|twoBehind<<step) | twoAhead&(behind|twoAhead>>step)
}

func (s *shape) hasLine(cells bitboard) bool {
	return linesAlong(cells, 1)|linesAlong(cells, s.columnShift-1)|linesAlong(cells, s.columnShift)|linesAlong(cells, s.columnShift+1) != 0
}

// linesAlong returns the first cell of each line within cells, in one direction.
func linesAlong(cells bitboard, step uint) bitboard {
	step &= shiftMask
	pairs := cells & (cells >> step)
	return pairs & (pairs >> step >> step)
}

// upTo returns, in each column, the cells up to and including the lowest of
// caps, or the whole column if it has none.
func (s *shape) upTo(caps bitboard) bitboard {
	caps |= s.all + s.bottom
	return (caps ^ (caps - s.bottom)) & s.all
}

// under returns the cells below the lowest of caps, in the columns that have one.
func (s *shape) under(caps bitboard) bitboard {
	roof := s.all + s.bottom
	lowered := (caps | roof) - s.bottom
	capped := lowered & roof
	return (capped - capped>>uint(s.height)) & lowered &^ caps
}

// from returns cells, of which each column has at most one, and all above them.
func (s *shape) from(cells bitboard) bitboard { return (s.all + s.bottom - cells) & s.all }

// highest returns one of cells that none lies above, or nothing if there is none.
func (s *shape) highest(cells bitboard) bitboard {
	if cells == 0 {
		return 0
	}
	row := s.top
	for cells&row == 0 {
		row >>= 1
	}
	cells &= row
	return cells &^ (cells - 1)
}
