package queens

import (
	"math/bits"
	"slices"

	"github.com/boyi-engine/boyi/statespace"
)

// constrained is the same puzzle, but fills next the row with the fewest free
// squares, and works outwards from the middle. Backtracking then finds a
// solution on large boards too.
type constrained struct{ Puzzle }

// fromMiddle returns the i-th row or column, counting outwards.
func (p constrained) fromMiddle(i int) int {
	if i%2 == 0 {
		return p.Size/2 + i/2
	}
	return p.Size/2 - 1 - i/2
}

func (p constrained) Successors(b Board, buf []statespace.Step[Board]) []statespace.Step[Board] {
	taken, tightest, fewest := p.linesOf(b), 0, p.Size+1
	for i := range p.Size {
		row, squares := p.fromMiddle(i), 0
		if taken.rows.from(row)&1 != 0 {
			continue
		}
		for first := 0; first < p.Size && squares < fewest; first += wordSize {
			squares += bits.OnesCount64(taken.free(row, first))
		}
		if squares < fewest {
			tightest, fewest = row, squares
		}
	}
	for i := 0; i < p.Size && fewest > 0; i++ {
		if column := p.fromMiddle(i); taken.free(tightest, column)&1 != 0 {
			buf, fewest = append(buf, b.place(tightest, column)), fewest-1
		}
	}
	return buf
}

const noQueen = -1

// columnsOf returns the column of each row's queen, or noQueen.
func (p Puzzle) columnsOf(b Board) []int {
	columns := slices.Repeat([]int{noQueen}, p.Size)
	for row, column := range b.Queens() {
		columns[row] = column
	}
	return columns
}

// inRowOrder returns the steps that place the queens of path row by row, as far
// as the first row that path leaves empty.
func (p Puzzle) inRowOrder(start Board, path []statespace.Step[Board]) (steps []statespace.Step[Board]) {
	columns, b := p.columnsOf(end(start, path)), &start
	for row := int(start.queens); row < p.Size && columns[row] != noQueen; row++ {
		step := b.place(row, columns[row])
		steps, b = append(steps, step), &step.To
	}
	return steps
}

func end(start Board, path []statespace.Step[Board]) Board {
	if len(path) == 0 {
		return start
	}
	return path[len(path)-1].To
}
