// Package graph is the puzzle of finding a path in a user's weighted graph.
package graph

import (
	"fmt"
	"math"
	"slices"

	"github.com/boyi-engine/boyi/internal/searchkit/numbering"
	"github.com/boyi-engine/boyi/statespace"
)

// Node numbers the nodes of a [Graph] as they were first named.
type Node int32

// Graph is a statespace.Problem. A move is the node to go to. The zero value is
// an empty graph.
type Graph struct {
	names []string
	nodes numbering.Table[string, struct{}]
	edges [][]statespace.Step[Node]
	goals []bool
	h     []float64
	// placed finds an edge among those of its node, beyond the first scanned.
	placed map[[2]Node]int
	// cost is that of the first edge, and unequal says that another differs.
	cost             float64
	hasEdge, unequal bool
	// otherReading says what the graph's text would give if it were meant another way.
	otherReading string
}

// Node returns the node called name, which it adds if it is new.
func (g *Graph) Node(name string) Node {
	n, isNew := g.nodes.Number(name)
	if isNew {
		g.names, g.edges, g.goals, g.h = append(g.names, name), append(g.edges, nil), append(g.goals, false), append(g.h, 0)
	}
	return Node(n)
}

// Name returns what n is called.
func (g *Graph) Name(n Node) string { return g.names[n] }

// AddEdge adds a one-way edge. Of several between two nodes, the cheapest stays.
func (g *Graph) AddEdge(from, to Node, cost float64) error {
	if err := g.checkEdge(from, to, cost); err != nil {
		return err
	}
	if !g.hasEdge {
		g.cost, g.hasEdge, g.placed = cost, true, map[[2]Node]int{}
	}
	g.unequal = g.unequal || cost != g.cost
	const scanned = 32
	edges := g.edges[from]
	at := slices.IndexFunc(edges[:min(len(edges), scanned)], func(e statespace.Step[Node]) bool { return e.To == to })
	known := at >= 0
	if !known && len(edges) >= scanned {
		if at, known = g.placed[[2]Node{from, to}]; !known {
			g.placed[[2]Node{from, to}] = len(edges)
		}
	}
	if known {
		edges[at].Cost = min(edges[at].Cost, cost)
		return nil
	}
	g.edges[from] = append(g.edges[from], statespace.Step[Node]{To: to, Move: statespace.Move(to), Cost: cost})
	return nil
}

func (g *Graph) checkEdge(from, to Node, cost float64) error {
	if err := checkCost(cost); err != nil {
		return fmt.Errorf("the cost from %.40q to %.40q %w", g.names[from], g.names[to], err)
	}
	return nil
}

func checkCost(cost float64) error {
	switch {
	case cost < 0:
		return fmt.Errorf("is negative: %v", cost)
	case cost > statespace.MaxCost || math.IsNaN(cost):
		return fmt.Errorf("is %v, and the limit is %v", cost, statespace.MaxCost)
	}
	return nil
}

// AddGoal makes n a goal.
func (g *Graph) AddGoal(n Node) { g.goals[n] = true }

// SetEstimate sets h(n), which is 0 until then.
func (g *Graph) SetEstimate(n Node, h float64) error {
	if err := checkCost(h); err != nil {
		return fmt.Errorf("h of %.40q %w", g.names[n], err)
	}
	g.h[n] = h
	return nil
}

// Successors implements statespace.Problem.
func (g *Graph) Successors(n Node, buf []statespace.Step[Node]) []statespace.Step[Node] {
	return append(buf, g.edges[n]...)
}

// IsGoal implements statespace.Problem.
func (g *Graph) IsGoal(n Node) bool { return g.goals[n] }

// Traits implements statespace.Describer.
func (g *Graph) Traits() statespace.Traits { return statespace.Traits{EqualCosts: !g.unequal} }

// Index implements statespace.Indexer.
func (*Graph) Index(n Node) uint32 { return uint32(n) }
