package queens

import (
	"math/bits"

	"github.com/boyi-engine/boyi/statespace"
)

// attacks are the squares of the next row that are attacked along columns and
// along each diagonal.
type attacks struct{ straight, rising, falling uint64 }

func (a attacks) with(column int) attacks {
	queen := uint64(1) << (column % wordSize)
	return attacks{a.straight | queen, (a.rising | queen) << 1, (a.falling | queen) >> 1}
}

// walker is a statespace.Walker for a board whose rows fit in a word. Its slots
// are columns.
type walker struct {
	size, firstRow int
	columns        uint64
	path           [wordSize + 1]attacks
}

func (p Puzzle) walk(start Board) statespace.Walker {
	w := &walker{size: p.Size, firstRow: int(start.queens), columns: 1<<p.Size - 1}
	for _, column := range p.columnsOf(start)[:w.firstRow] {
		w.path[0] = w.path[0].with(column)
	}
	return w
}

// Visit implements statespace.Walker.
func (w *walker) Visit(depth int, slot int32, slack float64, buf []statespace.Child) ([]statespace.Child, bool) {
	row, a := w.firstRow+depth, w.path[0]
	if row == w.size || slack < 0 {
		return buf, row == w.size
	}
	if depth > 0 {
		a = w.path[depth-1].with(int(slot))
		w.path[depth] = a
	}
	for free := w.columns &^ (a.straight | a.rising | a.falling); free != 0; free &= free - 1 {
		column := int32(bits.TrailingZeros64(free))
		buf = append(buf, statespace.Child{})
		c := &buf[len(buf)-1]
		c.Move, c.Slot, c.Cost, c.H = statespace.Move(int32(row)*MaxSize+column), column, 1, float64(w.size-row-1)
	}
	return buf, false
}
