// Package graph is the puzzle of finding a path in a user's weighted graph.
package graph

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/boyi-engine/boyi/statespace"
)

// Node numbers the nodes of a [Graph] as they were first named.
type Node int32

// Graph is a statespace.Problem. A move is the node to go to. The zero value is
// an empty graph.
type Graph struct {
	names  []string
	nodes  map[string]Node
	edges  [][]statespace.Step[Node]
	goals  []bool
	h      []float64
	placed map[[2]Node]int
	// cost is that of the first edge, and unequal says that another differs.
	cost    float64
	unequal bool
}

// Node returns the node called name, which it adds if it is new.
func (g *Graph) Node(name string) Node {
	n, known := g.nodes[name]
	if !known {
		if g.nodes == nil {
			g.nodes, g.placed = map[string]Node{}, map[[2]Node]int{}
		}
		n = Node(len(g.names))
		g.nodes[name] = n
		g.names, g.edges, g.goals, g.h = append(g.names, name), append(g.edges, nil), append(g.goals, false), append(g.h, 0)
	}
	return n
}

// Name returns what n is called.
func (g *Graph) Name(n Node) string { return g.names[n] }

// AddEdge adds a one-way edge. Of several between two nodes, the cheapest stays.
func (g *Graph) AddEdge(from, to Node, cost float64) error {
	if err := checkCost(cost); err != nil {
		return fmt.Errorf("the cost from %.40q to %.40q %w", g.names[from], g.names[to], err)
	}
	if len(g.placed) == 0 {
		g.cost = cost
	}
	g.unequal = g.unequal || cost != g.cost
	if at, known := g.placed[[2]Node{from, to}]; known {
		g.edges[from][at].Cost = min(g.edges[from][at].Cost, cost)
		return nil
	}
	g.placed[[2]Node{from, to}] = len(g.edges[from])
	g.edges[from] = append(g.edges[from], statespace.Step[Node]{To: to, Move: statespace.Move(to), Cost: cost})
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

// Overestimate shows that a heuristic is not admissible.
type Overestimate struct {
	Node Node
	// H exceeds Cost, the true cost from Node to a goal.
	H, Cost float64
}

// Heuristic returns the estimates as a heuristic, after checking each against
// the true cost. If it is not admissible, the node nearest to a goal that shows
// so is returned too.
func (g *Graph) Heuristic() (statespace.Heuristic[Node], *Overestimate) {
	var excess *Overestimate
	admissible := true
	if slices.ContainsFunc(g.h, func(h float64) bool { return h > 0 }) {
		back := g.reversed()
		source := Node(len(g.names))
		// It cannot fail, as the costs were checked.
		checked, _ := statespace.Search(context.Background(), back, source, statespace.Options[Node]{
			Algorithm: statespace.UniformCost,
			Limits:    statespace.Limits{Memory: math.MaxInt64},
			Listen: func(e statespace.Event[Node]) bool {
				// Costs such as 0.1 + 0.7 fall a hair short of their decimal sum.
				if e.Kind == statespace.Expand && e.State != source && g.h[e.State] > e.G*(1+1e-14) {
					excess = &Overestimate{e.State, g.h[e.State], e.G}
				}
				return excess == nil
			},
		})
		admissible = checked.Status == statespace.Unsolvable
	}
	return statespace.Heuristic[Node]{Estimate: func(n Node) float64 { return g.h[n] }, Admissible: admissible}, excess
}

// reversed returns g with its edges turned round, no goal, and one more node
// that leads to each goal of g.
func (g *Graph) reversed() *Graph {
	source := len(g.names)
	back := &Graph{edges: make([][]statespace.Step[Node], source+1), goals: make([]bool, source+1)}
	for from, edges := range g.edges {
		for _, e := range edges {
			back.edges[e.To] = append(back.edges[e.To], statespace.Step[Node]{To: Node(from), Cost: e.Cost})
		}
		if g.goals[from] {
			back.edges[source] = append(back.edges[source], statespace.Step[Node]{To: Node(from)})
		}
	}
	return back
}
