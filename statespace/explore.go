package statespace

import "context"

// Graph is the states that can be reached from a start, and the steps between
// them.
type Graph[S any] struct {
	// States are in breadth-first order, the start first.
	States []S
	// Goals are the indexes of the goal states.
	Goals []int
	Edges []Edge
	// Complete is false if states were left out.
	Complete bool
}

// Edge is a step between two states of a [Graph], given by their indexes.
type Edge struct {
	From, To int
	Move     Move
	Cost     float64
}

// Explore returns the first maxStates states that can be reached from start,
// through goals too, or fewer if ctx ends.
func Explore[S comparable](ctx context.Context, p Problem[S], start S, maxStates int) Graph[S] {
	g := Graph[S]{States: []S{start}, Complete: true}
	index := map[S]int{start: 0}
	var steps []Step[S]
	for from := 0; from < len(g.States); from++ {
		if ctx.Err() != nil {
			g.Complete = false
			break
		}
		if p.IsGoal(g.States[from]) {
			g.Goals = append(g.Goals, from)
		}
		steps = p.Successors(g.States[from], steps[:0])
		for _, step := range steps {
			to, known := index[step.To]
			if !known {
				if to = len(g.States); to >= maxStates {
					g.Complete = false
					continue
				}
				index[step.To] = to
				g.States = append(g.States, step.To)
			}
			g.Edges = append(g.Edges, Edge{From: from, To: to, Move: step.Move, Cost: step.Cost})
		}
	}
	return g
}
