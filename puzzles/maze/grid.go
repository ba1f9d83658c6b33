// Package maze finds paths on grids: drawings, with four neighbours to a cell,
// and Moving AI maps, with eight.
package maze

import (
	"errors"
	"fmt"
	"math"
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
	open   []bool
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
	g := &Grid{width: width, height: height, diagonals: diagonals, open: make([]bool, (width+2)*(height+2))}
	g.exits, g.runs = make([]uint8, len(g.open)), sync.OnceValue(g.measureRuns)
	for d, step := range stepOf {
		g.offset[d] = g.at(cellAt(1, 1)+step) - g.at(cellAt(1, 1))
	}
	for y := range height {
		for x := range width {
			g.open[(y+1)*(width+2)+x+1] = isOpen(x, y)
		}
	}
	for at, open := range g.open {
		if !open {
			continue
		}
		var around uint8
		for d := range directions {
			around |= bit(g.open[at+g.offset[d]]) << d
		}
		const straight = 0b01010101
		if g.exits[at] = around & straight; diagonals {
			g.exits[at] |= around & bits.RotateLeft8(around, 1) & bits.RotateLeft8(around, -1)
		}
	}
	return g, nil
}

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
	if !g.open[g.at(c)] {
		return 0, fmt.Errorf("%v is a wall", c)
	}
	return c, nil
}

// Route is the statespace.Problem of reaching Goal on Grid. The goal and the
// start must come from [Grid.Cell].
type Route struct {
	Grid *Grid
	Goal Cell
}

// Successors implements statespace.Problem.
func (r *Route) Successors(c Cell, buf []statespace.Step[Cell]) []statespace.Step[Cell] {
	return appendSteps(buf, c, r.Grid.exits[r.Grid.at(c)])
}

// SuccessorsAfter implements statespace.Pruner. It leaves out the cell before
// and those that were one step from it, which the search has reached for less.
func (r *Route) SuccessorsAfter(c Cell, move statespace.Move, buf []statespace.Step[Cell]) []statespace.Step[Cell] {
	g, d := r.Grid, int(move%directions)
	at := g.at(c)
	// Turned so that the move is North, or NorthEast.
	turn := d &^ 1
	before := bits.RotateLeft8(g.exits[at-g.offset[d%directions]], -turn)
	reached := 1<<South | before&(1<<NorthEast)<<1 | before&(1<<East)<<1 | before&(1<<West)>>1 | before&(1<<NorthWest)>>1
	if d%2 == 1 {
		reached = 1<<South | 1<<SouthWest | 1<<West
	}
	return appendSteps(buf, c, g.exits[at]&^bits.RotateLeft8(reached, turn))
}

// appendSteps appends a step from c for each bit of exits.
func appendSteps(buf []statespace.Step[Cell], c Cell, exits uint8) []statespace.Step[Cell] {
	for ; exits != 0; exits &= exits - 1 {
		d := uint8(bits.TrailingZeros8(exits))
		buf = appendStep(buf, c.toward(d, 1), statespace.Move(d), costOf[d%2])
	}
	return buf
}

// appendStep writes the step in place, which is faster than copying one in.
func appendStep(buf []statespace.Step[Cell], to Cell, move statespace.Move, cost float64) []statespace.Step[Cell] {
	buf = append(buf, statespace.Step[Cell]{})
	step := &buf[len(buf)-1]
	step.To, step.Move, step.Cost = to, move, cost
	return buf
}

// IsGoal implements statespace.Problem.
func (r *Route) IsGoal(c Cell) bool { return c == r.Goal }

// Traits implements statespace.Describer.
func (r *Route) Traits() statespace.Traits { return statespace.Traits{EqualCosts: !r.Grid.diagonals} }

// Index implements statespace.Indexer. It numbers square blocks in turn.
func (r *Route) Index(c Cell) uint32 {
	const side = 32
	x, y := uint32(c.X()), uint32(c.Y())
	block := y/side*(uint32(r.Grid.width)/side+1) + x/side
	return (block*side+y%side)*side + x%side
}

// Distance returns the cost to the goal if there were no walls, which is an
// admissible heuristic: the octile distance, or without diagonals the Manhattan.
func (r *Route) Distance(c Cell) float64 {
	dx, dy := c.X()-r.Goal.X(), c.Y()-r.Goal.Y()
	dx, dy = max(dx, -dx), max(dy, -dy)
	if !r.Grid.diagonals {
		return float64(dx + dy)
	}
	return float64(dx+dy) + (Diagonal-2)*float64(min(dx, dy))
}

// Euclidean returns the straight-line distance to the goal: admissible, and
// weaker than [Route.Distance].
func (r *Route) Euclidean(c Cell) float64 {
	return math.Hypot(float64(c.X()-r.Goal.X()), float64(c.Y()-r.Goal.Y()))
}
