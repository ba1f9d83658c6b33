package connect4

// shape holds the masks of one board size.
type shape struct {
	grid
	rules string
	// across is the shift from a cell to its right-hand neighbour.
	across uint
	cells  int
	bottom bitboard
	all    bitboard
	// claimed is the top row and every second one below it.
	claimed bitboard
	// zugzwang[p] is the cells that fall to p if their column is filled last.
	zugzwang [2]bitboard
	// These are by cell.
	mirrored   [shiftMask + 1]bitboard
	column     [shiftMask + 1]bitboard
	centrality [shiftMask + 1]int32
}

func newShape(size grid) *shape {
	s := &shape{grid: size, rules: size.name(), across: uint(size.stride()), cells: size.width * size.height}
	for col := range size.width {
		foot := cellAt(size.cell(col, 0))
		s.bottom |= foot
		for row := range size.height {
			at := size.cell(col, row)
			cell := cellAt(at)
			s.all |= cell
			if (size.height-row)%2 == 1 {
				s.claimed |= cell
			}
			s.zugzwang[(s.cells-size.height+row)%2] |= cell
			s.mirrored[at] = cellAt(size.cell(size.width-1-col, row))
			s.column[at] = foot<<uint(size.height) - foot
			s.centrality[at] = int32(size.linesThrough(col, row))
		}
	}
	return s
}

func cellAt(at uint) bitboard { return 1 << (at & shiftMask) }

// threatsOf returns the cells, empty or not, that would complete a line of stones.
func (s *shape) threatsOf(stones bitboard) bitboard {
	return stones<<1&(stones<<2)&(stones<<3) |
		completing(stones, s.across-1) | completing(stones, s.across) | completing(stones, s.across+1)
}

func completing(stones bitboard, step uint) bitboard {
	step &= shiftMask
	behind, ahead := stones<<step, stones>>step
	twoBehind, twoAhead := behind&(behind<<step), ahead&(ahead>>step)
	return twoBehind&(ahead|twoBehind<<step) | twoAhead&(behind|twoAhead>>step)
}

// slantedLines returns the first cell of each line within cells that is not vertical.
func (s *shape) slantedLines(cells bitboard) bitboard {
	return linesAlong(cells, s.across-1) | linesAlong(cells, s.across) | linesAlong(cells, s.across+1)
}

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
