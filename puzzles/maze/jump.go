package maze

import (
	"math/bits"

	"github.com/boyi-engine/boyi/statespace"
)

// Jumps is a [Route] on a grid with diagonals whose successors are jump points
// (Harabor and Grastien): of all equally short paths it keeps those that go
// diagonally first, and it stops only where such a path may turn. It also
// follows a corridor round its bends, to a junction.
//
// A move holds the first direction and the last; [Jumps.Unfold] gives the steps.
type Jumps struct {
	Route
	runs [][4]uint8
	// goalAt is the goal's place in the grid's slices.
	goalAt int
}

// NewJumps returns the jump points of r. The first call on a grid measures it,
// in time that grows with its cells.
func NewJumps(r Route) *Jumps {
	return &Jumps{Route: r, runs: r.Grid.runs(), goalAt: r.Grid.at(r.Goal)}
}

// A run is the number of straight steps from a cell to the next jump point or,
// if it has the bit deadEnd, to the last cell before a wall. The length longRun
// says only that the run is no shorter.
const (
	deadEnd = 0x80
	longRun = 0x7f
)

// forced returns the sides to which a path may need to turn after a straight
// step in direction d into the cell at: those whose cell one step back is a wall.
func (g *Grid) forced(at int, d uint8) uint8 {
	const sides = 1<<East | 1<<West
	return bits.RotateLeft8(sides, int(d)) & g.exits[at] &^ g.exits[at-g.offset[d%directions]]
}

func (g *Grid) measureRuns() [][4]uint8 {
	runs := make([][4]uint8, len(g.exits))
	measure := func(at int, d uint8) {
		next, run := at+g.offset[d], uint8(1)
		if g.exits[at]>>d&1 == 0 {
			run = deadEnd
		} else if g.forced(next, d) == 0 {
			if run = runs[next][d/2]; run&longRun != longRun {
				run++
			}
		}
		runs[at][d/2] = run
	}
	for at := range runs {
		measure(at, uint8(North))
		measure(at, uint8(West))
		measure(len(runs)-1-at, uint8(South))
		measure(len(runs)-1-at, uint8(East))
	}
	return runs
}

// straight returns the steps from c, whose place is at, to the goal or the next
// jump point in direction d, or 0 if a wall comes first.
func (j *Jumps) straight(c Cell, at int, d uint8) int {
	steps, run := 0, j.runs[at][d/2%4]
	for run&longRun == longRun {
		steps += longRun - 1
		run = j.runs[at+steps*j.Grid.offset[d%directions]][d/2%4]
	}
	steps += int(run & longRun)
	if c.X() == j.Goal.X() || c.Y() == j.Goal.Y() {
		ahead := j.Goal.X() - c.X() + j.Goal.Y() - c.Y()
		if ahead = max(ahead, -ahead); 0 < ahead && ahead <= steps && c.toward(d, ahead) == j.Goal {
			return ahead
		}
	}
	if run&deadEnd != 0 {
		return 0
	}
	return steps
}

// diagonal is like straight. A jump point is where a straight run finds one.
func (j *Jumps) diagonal(c Cell, at int, d uint8) int {
	for steps := 1; j.Grid.exits[at]>>d&1 != 0; steps++ {
		c, at = c.toward(d, 1), at+j.Grid.offset[d%directions]
		if at == j.goalAt || j.straight(c, at, d-1) > 0 || j.straight(c, at, (d+1)%directions) > 0 {
			return steps
		}
	}
	return 0
}

// onward returns the way on from the cell at, entered in direction d, and
// whether it is the only one.
func (g *Grid) onward(at int, d uint8) (uint8, bool) {
	exits := g.exits[at] &^ (1 << ((d + directions/2) % directions))
	return uint8(bits.TrailingZeros8(exits)), exits != 0 && exits&(exits-1) == 0
}

// corridor returns where a straight jump from c in direction d ends once it has
// followed every bend that leaves no choice, the last direction, and the steps
// taken, which are 0 if it leads nowhere.
func (j *Jumps) corridor(c Cell, from int, d uint8) (end Cell, last uint8, steps int) {
	for at := from; ; {
		n := j.straight(c, at, d)
		if n == 0 {
			return c, d, 0
		}
		c, at, steps = c.toward(d, n), at+n*j.Grid.offset[d%directions], steps+n
		next, only := j.Grid.onward(at, d)
		if !only || at == j.goalAt {
			return c, d, steps
		}
		if steps > len(j.runs) {
			return c, d, 0 // The corridor is a ring.
		}
		d = next
	}
}

// Successors implements statespace.Problem.
func (j *Jumps) Successors(c Cell, buf []statespace.Step[Cell]) []statespace.Step[Cell] {
	return j.jump(c, 1<<directions-1, buf)
}

// SuccessorsAfter implements statespace.Pruner.
func (j *Jumps) SuccessorsAfter(c Cell, move statespace.Move, buf []statespace.Step[Cell]) []statespace.Step[Cell] {
	d := uint8(move % directions)
	ahead := bits.RotateLeft8(0b111, int(d)-1)
	if d%2 == 1 {
		return j.jump(c, ahead, buf)
	}
	sides := j.Grid.forced(j.Grid.at(c), d)
	return j.jump(c, 1<<d|sides|ahead&(bits.RotateLeft8(sides, 1)|bits.RotateLeft8(sides, -1)), buf)
}

func (j *Jumps) jump(c Cell, ways uint8, buf []statespace.Step[Cell]) []statespace.Step[Cell] {
	at := j.Grid.at(c)
	for ways &= j.Grid.exits[at]; ways != 0; ways &= ways - 1 {
		first := uint8(bits.TrailingZeros8(ways))
		var end Cell
		last, steps := first, 0
		if first%2 == 0 {
			end, last, steps = j.corridor(c, at, first)
		} else {
			steps = j.diagonal(c, at, first)
			end = c.toward(first, steps)
		}
		if steps > 0 {
			buf = appendStep(buf, end, statespace.Move(first*directions+last), float64(steps)*costOf[first%2])
		}
	}
	return buf
}

// Unfold returns the single steps of a path of jumps from start.
func (j *Jumps) Unfold(start Cell, jumps []statespace.Step[Cell]) []statespace.Step[Cell] {
	var path []statespace.Step[Cell]
	c := start
	for _, jump := range jumps {
		for d := uint8(jump.Move / directions); c != jump.To; {
			c = c.toward(d, 1)
			path = appendStep(path, c, statespace.Move(d), costOf[d%2])
			if next, only := j.Grid.onward(j.Grid.at(c), d); only && d%2 == 0 {
				d = next
			}
		}
	}
	return path
}
