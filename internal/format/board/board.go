// Package board reads and writes the boards of line games, in which two players
// take turns to place stones on a grid and x begins.
package board

import "github.com/boyi-engine/boyi/games"

// Stone is the content of a cell.
type Stone uint8

// The stones. X belongs to the first player.
const (
	Empty Stone = iota
	X
	O
)

// StoneOf returns the stone that p plays.
func StoneOf(p games.Player) Stone { return X + Stone(p) }

// String returns ".", "x" or "o".
func (s Stone) String() string { return ".xo"[s : s+1] }

// Board is a grid of stones. Copies share their cells.
type Board struct {
	Width, Height int
	// Cells holds the rows from the bottom, each from the left.
	Cells []Stone
}

// New returns an empty board.
func New(width, height int) Board {
	return Board{Width: width, Height: height, Cells: make([]Stone, width*height)}
}

// Has reports whether s lies on the board.
func (b Board) Has(s Square) bool {
	return s.Col >= 0 && s.Col < b.Width && s.Row >= 0 && s.Row < b.Height
}

// At returns the stone on s, and Empty off the board.
func (b Board) At(s Square) Stone {
	if !b.Has(s) {
		return Empty
	}
	return b.Cells[s.Row*b.Width+s.Col]
}

// Set puts stone on s, which must lie on the board.
func (b Board) Set(s Square, stone Stone) { b.Cells[s.Row*b.Width+s.Col] = stone }

// Count returns the number of cells that hold stone.
func (b Board) Count(stone Stone) int {
	count := 0
	for _, s := range b.Cells {
		if s == stone {
			count++
		}
	}
	return count
}

// Turn returns the side to move, which follows from the stones.
func (b Board) Turn() games.Player {
	if b.Count(X) > b.Count(O) {
		return games.Second
	}
	return games.First
}

func (b Board) square(cell int) Square { return Square{Col: cell % b.Width, Row: cell / b.Width} }
