// Package queens is the puzzle of placing n queens on an n×n board so that none
// attacks another.
package queens

import (
	"iter"
	"math/bits"

	"github.com/boyi-engine/boyi/statespace"
)

// MaxSize is the side of the largest board.
const MaxSize = 10_000

// Board is the queens that have been placed. The zero value is the start.
//
// It holds the last queen and points to the board before, so that a step takes
// the same memory at any size. Two boards are equal only if they come from one
// call of Successors, which is enough, since no two paths lead to the same queens.
type Board struct {
	before *Board
	square statespace.Move
	queens int32
}

// Queens returns the row and column of each queen, the last placed first.
func (b Board) Queens() iter.Seq2[int, int] {
	return func(yield func(row, column int) bool) {
		for at := &b; at.before != nil && yield(squareOf(at.square)); {
			at = at.before
		}
	}
}

func squareOf(m statespace.Move) (row, column int) { return int(m / MaxSize), int(m % MaxSize) }

func (b *Board) place(row, column int) statespace.Step[Board] {
	square := statespace.Move(row*MaxSize + column)
	return statespace.Step[Board]{To: Board{b, square, b.queens + 1}, Move: square, Cost: 1}
}

// Puzzle is the statespace.Problem of filling the rows in turn, on a board of
// Size 1 to [MaxSize]. A move is row × MaxSize + column.
type Puzzle struct{ Size int }

// Successors implements statespace.Problem.
func (p Puzzle) Successors(b Board, buf []statespace.Step[Board]) []statespace.Step[Board] {
	if p.IsGoal(b) {
		return buf
	}
	taken, row := p.linesOf(b), int(b.queens)
	for first := 0; first < p.Size; first += wordSize {
		for free := taken.free(row, first); free != 0; free &= free - 1 {
			buf = append(buf, b.place(row, first+bits.TrailingZeros64(free)))
		}
	}
	return buf
}

// IsGoal implements statespace.Problem.
func (p Puzzle) IsGoal(b Board) bool { return int(b.queens) == p.Size }

// Traits implements statespace.Describer.
func (Puzzle) Traits() statespace.Traits {
	return statespace.Traits{EqualCosts: true, EqualSolutions: true, Acyclic: true}
}

// Remaining returns the heuristic that counts the queens still to be placed.
// It suits [Puzzle] itself, whose first rows are the filled ones.
func (p Puzzle) Remaining() statespace.Heuristic[Board] {
	h := statespace.Heuristic[Board]{Estimate: func(b Board) float64 { return float64(p.Size - int(b.queens)) }, Admissible: true}
	if p.Size <= wordSize {
		h.Walk = p.walk
	}
	return h
}

const wordSize = 64

type bitset []uint64

func (s bitset) add(i int) { s[i/wordSize] |= 1 << (i % wordSize) }

// from returns the word of bits that starts at first.
func (s bitset) from(first int) uint64 {
	at, shift := uint(first)/wordSize, uint(first)%wordSize
	return s[at]>>shift | s[at+1]<<1<<(wordSize-1-shift)
}

// lines are the rows, columns and diagonals that hold a queen.
type lines struct {
	size                           int
	rows, columns, rising, falling bitset
}

func (p Puzzle) linesOf(b Board) lines {
	words := 2*p.Size/wordSize + 2
	all := make(bitset, 4*words)
	l := lines{p.Size, all, all[words:], all[2*words:], all[3*words:]}
	for row, column := range b.Queens() {
		l.rows.add(row)
		l.columns.add(column)
		l.rising.add(p.Size + column - row)
		l.falling.add(column + row)
	}
	return l
}

// free returns the squares of a row that no queen attacks, from a column on.
func (l *lines) free(row, first int) uint64 {
	onBoard := uint64(1)<<min(l.size-first, wordSize) - 1
	return onBoard &^ (l.columns.from(first) | l.rising.from(l.size+first-row) | l.falling.from(first+row))
}
