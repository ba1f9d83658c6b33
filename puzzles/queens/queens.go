// Package queens is the puzzle of placing n queens on an n×n board so that none
// attacks another.
package queens

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/boyi-engine/boyi/statespace"
)

// MaxSize is the side of the largest board.
const MaxSize = 64

// Board holds, for each row, its queen's column plus 1, or 0. The zero value is
// the start.
type Board [MaxSize]uint8

// Puzzle is the statespace.Problem of filling the rows in turn, on a board of
// Size 1 to [MaxSize]. A move is row × MaxSize + column.
type Puzzle struct{ Size int }

func (p Puzzle) columns() uint64 { return 1<<p.Size - 1 }

// free returns the squares of a row that no queen attacks.
func (p Puzzle) free(b *Board, row int) uint64 {
	free := p.columns()
	for other, column := range b[:p.Size] {
		if column != 0 {
			queen, distance := uint64(1)<<(column-1), max(row-other, other-row)
			free &^= queen | queen<<distance | queen>>distance
		}
	}
	return free
}

func place(b Board, row, column int) statespace.Step[Board] {
	b[row] = uint8(column + 1)
	return statespace.Step[Board]{To: b, Move: statespace.Move(row*MaxSize + column), Cost: 1}
}

// Successors implements statespace.Problem.
func (p Puzzle) Successors(b Board, buf []statespace.Step[Board]) []statespace.Step[Board] {
	if row := slices.Index(b[:p.Size], 0); row >= 0 {
		for free := p.free(&b, row); free != 0; free &= free - 1 {
			buf = append(buf, place(b, row, bits.TrailingZeros64(free)))
		}
	}
	return buf
}

// IsGoal implements statespace.Problem.
func (p Puzzle) IsGoal(b Board) bool { return !slices.Contains(b[:p.Size], 0) }

// Traits implements statespace.Describer.
func (Puzzle) Traits() statespace.Traits {
	return statespace.Traits{EqualCosts: true, EqualSolutions: true, Acyclic: true}
}

// Remaining returns the heuristic that counts the queens still to be placed.
// Its walker is for boards whose first rows are the filled ones.
func (p Puzzle) Remaining() statespace.Heuristic[Board] {
	return statespace.Heuristic[Board]{Estimate: p.remaining, Admissible: true, Walk: p.walk}
}

func (p Puzzle) remaining(b Board) float64 { return float64(bytes.Count(b[:p.Size], []byte{0})) }

// attacks are the squares of the next row that are attacked along columns and
// along each diagonal.
type attacks struct{ straight, rising, falling uint64 }

func (a attacks) with(column int) attacks {
	queen := uint64(1) << (column % MaxSize)
	return attacks{a.straight | queen, (a.rising | queen) << 1, (a.falling | queen) >> 1}
}

// walker is a statespace.Walker whose slots are columns.
type walker struct {
	Puzzle
	firstRow int
	path     [MaxSize + 1]attacks
}

func (p Puzzle) walk(start Board) statespace.Walker {
	w := &walker{Puzzle: p}
	for ; w.firstRow < p.Size && start[w.firstRow] != 0; w.firstRow++ {
		w.path[0] = w.path[0].with(int(start[w.firstRow] - 1))
	}
	return w
}

// Visit implements statespace.Walker.
func (w *walker) Visit(depth int, slot int32, slack float64, buf []statespace.Child) ([]statespace.Child, bool) {
	row, a := w.firstRow+depth, w.path[0]
	if row == w.Size || slack < 0 {
		return buf, row == w.Size
	}
	if depth > 0 {
		a = w.path[depth-1].with(int(slot))
		w.path[depth] = a
	}
	for free := w.columns() &^ (a.straight | a.rising | a.falling); free != 0; free &= free - 1 {
		column := int32(bits.TrailingZeros64(free))
		buf = append(buf, statespace.Child{})
		c := &buf[len(buf)-1]
		c.Move, c.Slot, c.Cost, c.H = statespace.Move(int32(row)*MaxSize+column), column, 1, float64(w.Size-row-1)
	}
	return buf, false
}

// Constrained is the same puzzle, but fills next the row with the fewest free
// squares, and works outwards from the middle. Backtracking then finds a
// solution on large boards too.
type Constrained struct{ Puzzle }

// fromMiddle returns the i-th row or column, counting outwards.
func (p Constrained) fromMiddle(i int) int {
	if i%2 == 0 {
		return p.Size/2 + i/2
	}
	return p.Size/2 - 1 - i/2
}

// Successors implements statespace.Problem.
func (p Constrained) Successors(b Board, buf []statespace.Step[Board]) []statespace.Step[Board] {
	row, free := -1, uint64(0)
	for i := range p.Size {
		if other := p.fromMiddle(i); b[other] == 0 {
			if squares := p.free(&b, other); row < 0 || bits.OnesCount64(squares) < bits.OnesCount64(free) {
				row, free = other, squares
			}
		}
	}
	for i := range p.Size {
		if column := p.fromMiddle(i); free>>column&1 != 0 {
			buf = append(buf, place(b, row, column))
		}
	}
	return buf
}

// inRowOrder returns the steps that place the queens of path row by row, as far
// as the first row that path leaves empty.
func (p Puzzle) inRowOrder(start Board, path []statespace.Step[Board]) (steps []statespace.Step[Board]) {
	if len(path) == 0 {
		return nil
	}
	for row, column := range path[len(path)-1].To[:p.Size] {
		if column == 0 {
			break
		}
		if start[row] == 0 {
			steps = append(steps, place(start, row, int(column-1)))
			start = steps[len(steps)-1].To
		}
	}
	return steps
}
