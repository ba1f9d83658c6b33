// Package maze finds paths on grids: drawings, with four neighbours to a cell,
// and Moving AI maps, with eight.
package maze

import (
	"errors"
	"fmt"
	"math/bits"
	"sync"

	"github.com/boyi-engine/boyi/statespace"
)

// The largest side of a grid, and its most cells.
const (
	MaxSide  = 16_384
	MaxCells = 1 << 25
)

// Diagonal is the cost of a diagonal step: √2 to 32 binary places. Sums of
// costs are then exact, so equal paths tie and none is reopened for rounding.
const Diagonal = 6074001000.0 / (1 << 32)

// The moves, clockwise. North is up, towards row 0.
const (
	North statespace.Move = iota
	NorthEast
	East
	SouthEast
	South
	SouthWest
	West
	NorthWest
	directions = 8
)

// stepOf and costOf are constant tables.
var (
	stepOf = [directions]Cell{-down, 1 - down, 1, 1 + down, down, down - 1, -1, -1 - down}
	costOf = [2]float64{1, Diagonal}
)

// Cell is a place on a grid. (0,0) is the top left.
type Cell int32

// A cell is y × down + x, so that a step is one addition.
const down = 1 << 16

func cellAt(x, y int) Cell { return Cell(y*down + x) }

// X returns the cell's column.
func (c Cell) X() int { return int(uint16(c)) }

// Y returns the cell's row.
func (c Cell) Y() int { return int(c >> 16) }

// String returns "X,Y".
func (c Cell) String() string { return fmt.Sprintf("%d,%d", c.X(), c.Y()) }

// toward returns the cell that is n steps away in a direction.
func (c Cell) toward(direction uint8, n int) Cell {
	return c + stepOf[direction%directions]*Cell(n)
}

// Grid is a map of open cells and walls. It never changes.
type Grid struct {
	width, height int
	diagonals     bool
	// open and exits have a border of walls. exits holds a bit for each legal move.
	open []bool
	// water, if there is any, is open only to other water.
	water  []bool
	exits  []uint8
	offset [directions]int
	runs   func() [][4]uint8
}

// NewGrid returns a grid whose open cells are those for which isOpen is true.
// With diagonals, a step may go to a corner, but never cuts past a wall.
func NewGrid(width, height int, diagonals bool, isOpen func(x, y int) bool) (*Grid, error) {
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	g := &Grid{width: width, height: height, diagonals: diagonals, exits: make([]uint8, (width+2)*(height+2))}
	g.runs = sync.OnceValue(g.measureRuns)
	for d, step := range stepOf {
		g.offset[d] = g.at(cellAt(1, 1)+step) - g.at(cellAt(1, 1))
	}
	g.open = g.flood(isOpen)
	return g, nil
}

// flood returns the cells for which isIn is true, and lets steps go between them.
func (g *Grid) flood(isIn func(x, y int) bool) []bool {
	cells := make([]bool, len(g.exits))
	for y := range g.height {
		row := cells[g.at(cellAt(0, y)):][:g.width]
		for x := range row {
			row[x] = isIn(x, y)
		}
	}
	g.findExits(cells)
	return cells
}

func (g *Grid) isWater(c Cell) bool { return g.water != nil && g.water[g.at(c)] }

// scaled returns g at another size. As in Moving AI's own programs, each cell
// is the one that its top left corner lies in.
func (g *Grid) scaled(width, height int) (*Grid, error) {
	source := func(x, y int) Cell { return cellAt(x*g.width/width, y*g.height/height) }
	scaled, err := NewGrid(width, height, g.diagonals, func(x, y int) bool { return g.open[g.at(source(x, y))] })
	if err == nil && g.water != nil {
		scaled.water = scaled.flood(func(x, y int) bool { return g.isWater(source(x, y)) })
	}
	return scaled, err
}

// findExits slides a window of 3×3 cells along the rows, and looks its exits up.
func (g *Grid) findExits(cells []bool) {
	exits, stride := windowExits(), g.width+2
	allowed := uint8(0b01010101)
	if g.diagonals {
		allowed = 0b11111111
	}
	window, ends := uint(0), len(cells)-2*stride
	above, level, below, found := cells[:ends], cells[stride:][:ends], cells[2*stride:][:ends], g.exits[stride-1:][:ends]
	for i := range found {
		window = window<<3 | uint(bit(above[i])|bit(level[i])<<1|bit(below[i])<<2)
		found[i] |= exits[window%uint(len(exits))] & allowed
	}
}

// windowExits returns the exits from the middle of each window, which has three
// bits for each column from the right, the top cell lowest.
var windowExits = sync.OnceValue(func() *[1 << 9]uint8 {
	var exits [1 << 9]uint8
	for window := range exits {
		isOpen := func(c Cell) uint8 { return uint8(window >> (3*(2-c.X()) + c.Y()) & 1) }
		var around uint8
		for d, step := range stepOf {
			around |= isOpen(cellAt(1, 1)+step) & isOpen(cellAt(1, 1)) << d
		}
		exits[window] = around & (0b01010101 | bits.RotateLeft8(around, 1)&bits.RotateLeft8(around, -1))
	}
	return &exits
})

func bit(b bool) (n uint8) {
	if b {
		n = 1
	}
	return n
}

func checkSize(width, height int) error {
	if width < 1 || height < 1 {
		return errors.New("the map is empty")
	}
	if width > MaxSide || height > MaxSide || width*height > MaxCells {
		return fmt.Errorf("the map is %dx%d: the limits are %d to a side and %d cells", width, height, MaxSide, MaxCells)
	}
	return nil
}

func (g *Grid) at(c Cell) int { return (c.Y()+1)*(g.width+2) + c.X() + 1 }

// Cell returns the cell at x, y, or an error if that is a wall or off the grid.
func (g *Grid) Cell(x, y int) (Cell, error) {
	if x < 0 || x >= g.width || y < 0 || y >= g.height {
		return 0, fmt.Errorf("%d,%d is outside the map, which runs from 0,0 to %d,%d", x, y, g.width-1, g.height-1)
	}
	c := cellAt(x, y)
	if !g.open[g.at(c)] && !g.isWater(c) {
		return 0, fmt.Errorf("%v is a wall", c)
	}
	return c, nil
}
