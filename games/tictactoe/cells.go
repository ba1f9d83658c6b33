package tictactoe

import (
	"math/bits"

	"github.com/boyi-engine/boyi/games"
)

const maxCells = MaxSide * MaxSide

// cell is row × width + column, from the bottom left. It is also the move that
// puts a stone there.
type cell = games.Move

// cellSet has a bit for each cell.
type cellSet [(maxCells + 63) / 64]uint64

func (s *cellSet) has(c cell) bool { return s[c/64]>>(c%64)&1 != 0 }
func (s *cellSet) add(c cell)      { s[c/64] |= 1 << (c % 64) }
func (s *cellSet) flip(c cell)     { s[c/64] ^= 1 << (c % 64) }

// appendTo appends the cells in ascending order.
func (s *cellSet) appendTo(buf []cell) []cell {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			buf = append(buf, cell(i*64+bits.TrailingZeros64(word)))
		}
	}
	return buf
}

// lineSet has a bit for each line of a geometry.
type lineSet []uint64

func (s lineSet) count() int {
	n := 0
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

func (s lineSet) empty() bool {
	var all uint64
	for _, word := range s {
		all |= word
	}
	return all == 0
}

// all yields the lines in ascending order.
func (s lineSet) all(yield func(line int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(i*64 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}
