package games

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Boarder describes a game's board as data. The terminal, the web page and
// pictures of a search draw from it, and a network can learn from it.
type Boarder interface {
	// Board returns the same value in every position of a game. Callers do not
	// change it.
	Board() Board
	// Cells appends to buf what each cell holds, row by row from the top left.
	Cells(buf []Cell) []Cell
	// Touches appends to buf the cells that a person touches, in turn, to make
	// the legal move m: one to place a stone, two to move a piece, none to pass.
	// Cells count from 0 in the order of Cells. Where several moves share their
	// touches, as promotions do, the person is asked which.
	Touches(m Move, buf []int) []int
}

// Cell is what stands on a cell: [Empty], or 1 + an index into [Board.Pieces].
type Cell uint8

// Empty is a cell that holds nothing.
const Empty Cell = 0

// Board is the part of a board that never changes.
type Board struct {
	// Shape is that of the cells.
	Shape Shape
	// Columns and Rows count the cells.
	Columns, Rows int
	// Pieces lists all that a cell can hold.
	Pieces []Piece

	// The rest only changes the picture, and may be left out.

	// Surface is what the cells look like. Empty means [Tiles].
	Surface Surface
	// Colors are those of the players' pieces. Empty means [Black], then [White].
	Colors [2]Color
	// Sides name the players. Empty means after their colours.
	Sides [2]string
	// RowsFromTop puts a1 at the top left, as in Reversi, not at the bottom left.
	RowsFromTop bool
	// Facing has the players sit opposite each other, [First] at the bottom, so
	// the board is turned round for [Second].
	Facing bool
	// Borders paints the top and bottom edges in First's colour and the other two
	// in Second's, as in Hex.
	Borders bool
	// Names, if given, holds a name for each cell, to be shown in place of
	// letters and numbers.
	Names []string
	// Gaps are the cells that are no part of the board.
	Gaps []int
	// Links, if given, are the only lines drawn on [Lines]: each joins two cells,
	// as in nine men's morris. A cell at the end of no link is a gap.
	Links [][2]int
}

// MaxBoardSide is the most columns or rows of a [Board].
const MaxBoardSide = 64

// Color returns the colour of p's pieces.
func (b Board) Color(p Player) Color { return cmp.Or(b.Colors[p], [2]Color{Black, White}[p]) }

// Side returns what p is called: "White".
func (b Board) Side(p Player) string {
	color := string(b.Color(p))
	return cmp.Or(b.Sides[p], strings.ToUpper(color[:1])+color[1:])
}

// ColumnName labels a column, counted from 0 at the left: a to z, then aa. The
// columns of a [Rack] are numbered from 1.
func (b Board) ColumnName(column int) string {
	switch {
	case b.Surface == Rack:
		return strconv.Itoa(column + 1)
	case column < 26:
		return string(rune('a' + column))
	default:
		return b.ColumnName(column/26-1) + b.ColumnName(column%26)
	}
}

// RowName labels a row, counted from 0 at the top.
func (b Board) RowName(row int) string {
	if b.RowsFromTop {
		return strconv.Itoa(row + 1)
	}
	return strconv.Itoa(b.Rows - row)
}

// CellName returns a cell's entry in Names, or else its column and row: "e4".
// On a [Rack] it is the column alone.
func (b Board) CellName(cell int) string {
	switch {
	case b.Names != nil:
		return b.Names[cell]
	case b.Surface == Rack:
		return b.ColumnName(cell % b.Columns)
	default:
		return b.ColumnName(cell%b.Columns) + b.RowName(cell/b.Columns)
	}
}

// IsGap reports whether a cell is no part of the board.
func (b Board) IsGap(cell int) bool {
	endsHere := func(link [2]int) bool { return link[0] == cell || link[1] == cell }
	return slices.Contains(b.Gaps, cell) || b.Links != nil && !slices.ContainsFunc(b.Links, endsHere)
}

// Surface is the look of a board.
type Surface string

// The surfaces. [Hexagons] take only the colour of theirs.
const (
	// Tiles are plain cells with gaps between them.
	Tiles Surface = "tiles"
	// Checks are light and dark in turn, as in chess.
	Checks Surface = "checks"
	// Lines cross on wood, and pieces stand on the crossings, as in Go.
	Lines Surface = "lines"
	// Felt is green and ruled, as in Reversi.
	Felt Surface = "felt"
	// Rack stands upright, as in Connect Four. Touching a column touches each of its cells.
	Rack Surface = "rack"
	// Pits are hollows in wood, as in Kalah.
	Pits Surface = "pits"
)

// Color is the colour of a player's pieces.
type Color string

// The colours.
const (
	Black  Color = "black"
	White  Color = "white"
	Red    Color = "red"
	Yellow Color = "yellow"
	Blue   Color = "blue"
	Orange Color = "orange"
)

// Figure is the drawing of a piece.
type Figure string

// The figures.
const (
	Disc  Figure = "disc"
	Cross Figure = "cross"
	Ring  Figure = "ring"
	// Letter is a disc that bears the piece's Symbol.
	Letter Figure = "letter"
	Pawn   Figure = "pawn"
	Knight Figure = "knight"
	Bishop Figure = "bishop"
	Rook   Figure = "rook"
	Queen  Figure = "queen"
	// King is pointed out when its [Tactical] game is InCheck.
	King Figure = "king"
)

// Shape is the shape of a board's cells.
type Shape uint8

// The shapes.
const (
	// Squares lie in a grid.
	Squares Shape = iota
	// Hexagons lie in a rhombus, each row half a cell to the right of the one above.
	Hexagons
)

// Piece is one kind of thing that stands on a cell. The two players' pieces
// correspond in the order listed: their first ones are of a kind, and so on.
type Piece struct {
	// Name says what it is, in lower case: "white pawn".
	Name string
	// Symbol is the character that stands for it in text.
	Symbol rune
	// Owner is the player whose piece it is.
	Owner Player
	// Figure is its drawing. Empty means [Disc].
	Figure Figure
	// Count, if above 0, makes it a pile of that many seeds. A pile is drawn
	// with its number, whatever its Symbol, Figure and Owner.
	Count int
}
