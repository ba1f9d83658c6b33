package statespace

import (
	"math"
	"time"
)

// Status is how a search ended.
type Status string

// The statuses.
const (
	// Solved means that the path ends at a goal.
	Solved Status = "solved"
	// Unsolvable means that no path to a goal exists.
	Unsolvable Status = "unsolvable"
	// Stuck means that hill climbing found no way on.
	Stuck Status = "stuck"
	// Limited means that a [Limit] ended the search or hid part of the space.
	Limited Status = "limit"
)

// Summary is what a search found, but for the path itself.
type Summary struct {
	Status Status
	// Limit is set when Status is [Limited].
	Limit Limit
	// Cost and Length are the cost of the path and its number of steps.
	Cost   float64
	Length int
	// Optimal is true when the algorithm and heuristic guarantee that no
	// solution is cheaper.
	Optimal bool
	// Solutions is the number of solutions, if they were counted.
	Solutions int64
	// Expanded counts the times that a node's successors were generated.
	Expanded int64
	// Generated counts the nodes made, but for the start. A successor that is
	// recognised as a state already held makes no node.
	Generated int64
	// Reopened counts the nodes moved from CLOSED back to OPEN.
	Reopened int64
	Elapsed  time.Duration
}

// Result is what a search found.
type Result[S any] struct {
	Summary
	// Path leads from the start to a goal if Status is [Solved], and is empty
	// if it is [Unsolvable]. Otherwise it is the best partial path: to the
	// state with the least h, or the deepest for a blind search.
	Path []Step[S]
}

// Penetrance returns the solution's length over the nodes generated: 1 for a
// search that never strayed. It is 0 without a solution or without nodes.
func (s Summary) Penetrance() float64 {
	if s.Status != Solved || s.Generated == 0 {
		return 0
	}
	return float64(s.Length) / float64(s.Generated)
}

// Branching returns the effective branching factor: the B for which
// B + B² + … + B^Length equals Generated. It is 0 where Penetrance is.
func (s Summary) Branching() float64 {
	if s.Penetrance() == 0 {
		return 0
	}
	length, nodes := float64(s.Length), float64(s.Generated)
	low, high := 1.0, math.Pow(nodes, 1/length)
	for high-low > 1e-12*high {
		b := (low + high) / 2
		if b*math.Expm1(length*math.Log(b))/(b-1) < nodes {
			low = b
		} else {
			high = b
		}
	}
	return low
}
