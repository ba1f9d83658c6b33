// Package sliding is the sliding-tile puzzle: the 8-puzzle, the 15-puzzle and
// every other shape of up to 25 cells, towards any goal.
package sliding

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/puzzles"
)

// MaxCells is the size of the largest board.
const MaxCells = 25

// shape is the size of a board. Its cells count along the rows from the top left.
type shape struct{ width, height uint8 }

func (s shape) cells() int { return int(s.width) * int(s.height) }

func (s shape) String() string { return fmt.Sprintf("%dx%d", s.width, s.height) }

// distance returns the number of steps between two cells.
func (s shape) distance(a, b int) int {
	w := int(s.width)
	return max(a/w-b/w, b/w-a/w) + max(a%w-b%w, b%w-a%w)
}

// Board is an arrangement of the tiles 1 … n and the blank. Boards can be
// compared with ==.
type Board struct {
	// tiles holds the tile in each cell, and 0 for the blank.
	tiles [MaxCells]uint8
	blank uint8
	shape
}

// NewBoard returns the board whose rows, each width long, hold tiles in turn.
// The blank is 0.
func NewBoard(width int, tiles []int) (Board, error) {
	switch n := len(tiles); {
	case n < 2 || n > MaxCells:
		return Board{}, fmt.Errorf("a board has 2 to %d cells, not %d", MaxCells, n)
	case width < 1 || n%width != 0:
		return Board{}, fmt.Errorf("%d tiles do not fill rows of %d", n, width)
	}
	b := Board{shape: shape{uint8(width), uint8(len(tiles) / width)}}
	for cell, tile := range tiles {
		switch {
		case tile < 0 || tile >= len(tiles):
			return Board{}, fmt.Errorf("tile %d is out of range: a %v board has the tiles 1 to %d and the blank, 0", tile, b.shape, len(tiles)-1)
		case slices.Contains(tiles[:cell], tile):
			return Board{}, fmt.Errorf("tile %d is repeated", tile)
		case tile == 0:
			b.blank = uint8(cell)
		}
		b.tiles[cell] = uint8(tile)
	}
	return b, nil
}

// ParseBoard reads rows from the top, as in "2,8,3/1,6,4/7,0,5", "283/164/705"
// or "[[2,8,3],[1,6,4],[7,0,5]]". One row whose length is a square is a square
// board, unless it ends in a slash. The blank is 0, _, ., * or x.
func ParseBoard(text string) (Board, error) { return parseBoard(text, 0) }

// parseBoard is ParseBoard, but breaks a flat row at flatWidth if that is not 0.
func parseBoard(text string, flatWidth int) (Board, error) {
	if len(text) > maxText {
		return Board{}, fmt.Errorf("a board has at most %d cells", MaxCells)
	}
	text = strings.TrimSpace(puzzles.SlashRows(text))
	var tiles []int
	width := 0
	for i, row := range strings.Split(strings.TrimSuffix(text, "/"), "/") {
		words := puzzles.Fields(row)
		if isPacked(text) && len(words) == 1 && isDigits(words[0]) {
			words = strings.Split(words[0], "")
		}
		if i == 0 {
			width = len(words)
		} else if len(words) != width {
			return Board{}, fmt.Errorf("row %d has %d tiles, but row 1 has %d", i+1, len(words), width)
		}
		for _, word := range words {
			if word == "" {
				return Board{}, errors.New("a cell is empty: write the blank as 0")
			}
			tile, ok := parseTile(word)
			if !ok {
				return Board{}, fmt.Errorf("%.40q is not a tile: tiles are numbers, and the blank is 0", word)
			}
			tiles = append(tiles, tile)
		}
	}
	if len(tiles) == 0 {
		return Board{}, errors.New("the board has no tiles")
	}
	if !strings.Contains(text, "/") && len(tiles) <= MaxCells {
		if width = flatWidth; width == 0 {
			width = squareSide(len(tiles))
		}
		if width == 0 {
			return Board{}, fmt.Errorf("%d tiles make no square: put / between the rows", len(tiles))
		}
	}
	return NewBoard(width, tiles)
}

// maxText is far above the length of any board's text.
const maxText = 64 * MaxCells

const blankMarks = "_.*"

func parseTile(word string) (tile int, ok bool) {
	if len(word) == 1 && strings.ContainsAny(word, blankMarks+"xX") {
		return 0, true
	}
	tile, err := strconv.Atoi(strings.TrimSuffix(word, ".0"))
	return tile, err == nil
}

// isDigits reports whether word could be a tile for each of its characters.
func isDigits(word string) bool { return strings.Trim(word, "0123456789"+blankMarks) == "" }

// isPacked reports whether text is short enough that each tile must be one digit.
func isPacked(text string) bool { return len(text)-strings.Count(text, "/") <= 10 }

// squareSide returns the side of a square board of n cells, or 0.
func squareSide(n int) int {
	for side := 2; side*side <= MaxCells; side++ {
		if side*side == n {
			return side
		}
	}
	return 0
}

// Solved returns the usual goal for b's shape: 1 … n, then the blank.
func (b Board) Solved() Board {
	goal := Board{shape: b.shape, blank: uint8(b.cells() - 1)}
	for cell := range goal.blank {
		goal.tiles[cell] = cell + 1
	}
	return goal
}

// String returns the text that [ParseBoard] reads.
func (b Board) String() string {
	var text []byte
	for cell, tile := range b.tiles[:b.cells()] {
		if cell%int(b.width) != 0 {
			text = append(text, ',')
		} else if cell > 0 {
			text = append(text, '/')
		}
		text = strconv.AppendInt(text, int64(tile), 10)
	}
	if b.height == 1 {
		text = append(text, '/')
	}
	return string(text)
}

// Diagram draws the board as lines of text, with a dot for the blank.
func (b Board) Diagram() string {
	var text strings.Builder
	digits := len(strconv.Itoa(b.cells() - 1))
	text.Grow(b.cells() * (digits + 1))
	for cell, tile := range b.tiles[:b.cells()] {
		name, end := strconv.Itoa(int(tile)), " "
		if tile == 0 {
			name = "."
		}
		if (cell+1)%int(b.width) == 0 {
			end = "\n"
		}
		// Explaining a search draws every board, and fmt would take most of its time.
		text.WriteString(" "[:digits-len(name)])
		text.WriteString(name)
		text.WriteString(end)
	}
	return text.String()
}

// slide moves the blank to a neighbouring cell.
func (b *Board) slide(to uint8) {
	b.tiles[b.blank], b.tiles[to], b.blank = b.tiles[to], 0, to
}
