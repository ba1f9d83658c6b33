package games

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
}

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
}
