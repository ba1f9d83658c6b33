// Package andor solves problems by reduction: it searches AND/OR graphs, which
// it generates as it goes, with AO*.
//
// A problem has alternative connectors, each leading to subproblems that must
// all be solved. Terminal problems are solved as they stand, and any other
// problem without a connector is unsolvable. A solution is a graph: one
// connector for each problem in it, down to terminals, with no cycle. The graph
// that is searched may have cycles, and may be infinite.
//
// Limits and statuses are those of package statespace.
package andor

import (
	"errors"

	"github.com/boyi-engine/boyi/statespace"
)

// Problem is an AND/OR graph whose nodes have type N. Nodes are values: equal
// ones are the same subproblem, which is expanded once. One that is also a
// [statespace.Holder] has its own memory counted towards the limit.
type Problem[N comparable] interface {
	// IsTerminal reports whether n is solved as it stands, at no cost.
	IsTerminal(n N) bool
	// Reduce appends the connectors of n, which is not terminal, to buf and
	// returns it. The search keeps no reference to their Parts or Arcs.
	Reduce(n N, buf []Connector[N]) []Connector[N]
}

// Connector is one way to solve a problem: by solving all of Parts. With no
// parts it solves the problem outright.
type Connector[N any] struct {
	Parts []N
	// Cost is the connector's own. It is finite and not negative.
	Cost float64
	// Arcs, if set, has such a cost for each of Parts, which is added to that
	// part's before the [Rule] combines them.
	Arcs []float64
}

// And returns the textbook's k-connector to parts, which costs k.
func And[N any](parts ...N) Connector[N] {
	return Connector[N]{Parts: parts, Cost: float64(len(parts))}
}

// Rule says how the costs of a connector's parts combine.
type Rule uint8

// The rules. Either way the connector's own cost is added.
const (
	// Sum adds them up. A shared subproblem counts once for each use.
	Sum Rule = iota
	// Max takes the dearest, as when parts are solved side by side.
	Max
)

// MaxCost is the first cost that is too large: from there on, a float64 no
// longer holds every whole number.
const MaxCost = 1 << 53

// ErrOverflow reports that the root's estimate has reached [MaxCost].
var ErrOverflow = errors.New("the cost overflows: no solution costs less than 2^53")

// Options say how to search. The zero value is AO* with sum costs and h = 0.
type Options[N comparable] struct {
	Rule Rule
	// Heuristic estimates the cost of solving a node. An estimate of +Inf
	// labels the node unsolvable without expanding it. Walk is not used.
	Heuristic statespace.Heuristic[N]
	// Limits end the search. Depth ends it when the next node to expand lies
	// that many connectors down, and Cost when the root's estimate exceeds it.
	Limits statespace.Limits
	// Listen, if set, is told each event, and returns false to stop the search.
	// Every step then revises all the way to the root.
	Listen func(Event[N]) bool
}

// Event is the state of a search before its first expansion or after one.
type Event[N comparable] struct {
	// Number counts the expansions so far.
	Number int64
	// Expanded is the node of the last one, or else the root.
	Expanded N
	// Graph has all its costs revised. It changes when the search goes on.
	Graph Graph[N]
}

// Result is what a search found.
type Result[N comparable] struct {
	// Summary's Cost is the solution's, or at a limit the root's estimate. Its
	// Length counts the solution graph's nodes but for the root.
	statespace.Summary
	// Solution is the solution graph, or at a limit the hope tree, as
	// [Graph.HopeTree] lists it. It is empty if the root is unsolvable.
	Solution []Node[N]
	// Graph is all that was generated.
	Graph Graph[N]
}
