package graph

import (
	"context"
	"math"

	"github.com/boyi-engine/boyi/internal/searchkit/rounding"
	"github.com/boyi-engine/boyi/statespace"
)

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
	if !g.consistent() {
		back := g.reversed()
		source := Node(len(g.names))
		// It cannot fail, as the costs were checked.
		checked, _ := statespace.Search(context.Background(), back, source, statespace.Options[Node]{
			Algorithm: statespace.UniformCost,
			Limits:    statespace.Limits{Memory: math.MaxInt64},
			Listen: func(e statespace.Event[Node]) bool {
				if e.Kind == statespace.Expand && e.State != source && g.h[e.State] > rounding.Up(e.G) {
					excess = &Overestimate{e.State, g.h[e.State], e.G}
				}
				return excess == nil
			},
		})
		admissible = checked.Status == statespace.Unsolvable
	}
	return statespace.Heuristic[Node]{Estimate: func(n Node) float64 { return g.h[n] }, Admissible: admissible}, excess
}

// consistent reports whether h is 0 at goals and falls by no more than an edge
// costs, which shows without search that it is admissible.
func (g *Graph) consistent() bool {
	for from, edges := range g.edges {
		if g.goals[from] && g.h[from] > 0 {
			return false
		}
		for _, e := range edges {
			if g.h[from] > e.Cost+g.h[e.To] {
				return false
			}
		}
	}
	return true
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
