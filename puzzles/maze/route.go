package maze

import (
	"math"
	"math/bits"

	"github.com/boyi-engine/boyi/statespace"
)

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
// and those that are one step or two straight ones from it, which the search reaches for less.
func (r *Route) SuccessorsAfter(c Cell, move statespace.Move, buf []statespace.Step[Cell]) []statespace.Step[Cell] {
	g, d := r.Grid, uint8(move)%directions
	at := g.at(c)
	return appendSteps(buf, c, g.exits[at]&^reached[d][g.exits[at-g.offset[d]]])
}

// reached is a constant table of the ways, after a move, that lead to the cell
// before or to one that is cheaper to reach from there, given the exits of that cell.
var reached = func() (table [directions][1 << directions]uint8) {
	for d := range table {
		for exits := range table[d] {
			// Turned so that the move is North, or NorthEast.
			turn := d &^ 1
			before := bits.RotateLeft8(uint8(exits), -turn)
			ways := 1<<South | before&(1<<NorthEast)<<1 | before&(1<<East)<<1 | before&(1<<West)>>1 | before&(1<<NorthWest)>>1
			if d%2 == 1 {
				ways = 1<<South | 1<<SouthWest | 1<<West | 1<<NorthWest | 1<<SouthEast
			}
			table[d][exits] = bits.RotateLeft8(ways, turn)
		}
	}
	return table
}()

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
