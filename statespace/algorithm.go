package statespace

import (
	"fmt"
	"strings"
)

// Algorithm is a way to search. The zero value is [AStar].
type Algorithm uint8

// The algorithms. The first five are one graph search, which keeps OPEN and
// CLOSED and differs in the order of OPEN; a [TieBreak] settles the rest.
const (
	// AStar orders by g + h and reopens a closed node when a cheaper path
	// turns up. Without an admissible h it is the textbook's algorithm A.
	AStar Algorithm = iota
	// BreadthFirst orders by depth, and finds a path with the fewest steps.
	BreadthFirst
	// DepthFirst takes the deepest node first.
	DepthFirst
	// UniformCost orders by g: Dijkstra's algorithm.
	UniformCost
	// Greedy orders by h.
	Greedy
	// DepthLimited goes depth first to Limits.Depth, keeping only its path.
	DepthLimited
	// IterativeDeepening repeats DepthLimited with depths 0, 1, 2, ….
	IterativeDeepening
	// IDAStar repeats a depth-first search under a rising bound on g + h.
	IDAStar
	// SMAStar is A* in bounded memory. It forgets its worst leaf to make room.
	SMAStar
	// HillClimbing moves to the child with the least h, unless that is worse
	// than staying or already on the path, and never goes back.
	HillClimbing
	// Backtracking tries children in order of h, and fails at a repeat on the
	// path or at Limits.Depth.
	Backtracking
)

var algorithmNames = [...]string{
	AStar: "astar", BreadthFirst: "bfs", DepthFirst: "dfs", UniformCost: "ucs", Greedy: "greedy",
	DepthLimited: "dls", IterativeDeepening: "ids", IDAStar: "idastar", SMAStar: "smastar",
	HillClimbing: "hill", Backtracking: "backtrack",
}

// Algorithms returns every algorithm, blind ones first.
func Algorithms() []Algorithm {
	return []Algorithm{
		BreadthFirst, DepthFirst, DepthLimited, IterativeDeepening, UniformCost,
		Greedy, AStar, IDAStar, SMAStar, HillClimbing, Backtracking,
	}
}

// ShortName returns an algorithm's name as programs spell it: "idastar" for
// "IDA*" or "IDA-star".
func ShortName(name string) string {
	name = strings.ToLower(name)
	for _, spelling := range [...][2]string{{"*", "star"}, {"＊", "star"}, {"-", ""}, {"_", ""}, {" ", ""}} {
		name = strings.ReplaceAll(name, spelling[0], spelling[1])
	}
	return name
}

// ParseAlgorithm returns the algorithm whose String is the [ShortName] of name.
func ParseAlgorithm(name string) (Algorithm, error) {
	short := ShortName(name)
	for _, a := range Algorithms() {
		if short == a.String() {
			return a, nil
		}
	}
	return 0, fmt.Errorf("unknown algorithm %.40q", name)
}

// String returns the short name, such as "bfs" or "idastar".
func (a Algorithm) String() string {
	if int(a) >= len(algorithmNames) {
		return fmt.Sprintf("algorithm(%d)", a)
	}
	return algorithmNames[a]
}

// Informed reports whether a uses a heuristic.
func (a Algorithm) Informed() bool {
	return a.Weighted() || a == Greedy || a == HillClimbing || a == Backtracking
}

// Weighted reports whether a orders by g + h, and so can weigh h.
func (a Algorithm) Weighted() bool { return a == AStar || a == IDAStar || a == SMAStar }

// Counts reports whether a can count solutions.
func (a Algorithm) Counts() bool {
	return a == DepthLimited || a == IterativeDeepening || a == IDAStar || a == Backtracking
}

// KeepsClosed reports whether a is the graph search with OPEN and CLOSED.
func (a Algorithm) KeepsClosed() bool { return a <= Greedy }
