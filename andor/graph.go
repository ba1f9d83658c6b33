package andor

import (
	"iter"
	"slices"
)

// Label is what is known of a node for certain.
type Label uint8

// The labels.
const (
	Unsolved Label = iota
	Solved
	Unsolvable
)

// String returns "unsolved", "solved" or "unsolvable".
func (l Label) String() string { return [...]string{"unsolved", "solved", "unsolvable"}[l] }

// Node is what a search knows of one problem.
type Node[N comparable] struct {
	Problem N
	Label   Label
	// Cost is h until the node is expanded, and then that of its cheapest
	// connector. It is +Inf if the node is unsolvable.
	Cost     float64
	Expanded bool
	// Connectors are in the order of [Problem.Reduce], and Totals are their
	// costs with those of their parts.
	Connectors []Connector[N]
	Totals     []float64
	// Best is the index of the marked connector, or -1.
	Best int
}

// Parts returns the parts of the marked connector, if there is one.
func (n Node[N]) Parts() []N {
	if n.Best < 0 {
		return nil
	}
	return n.Connectors[n.Best].Parts
}

// Graph is a view of the nodes that a search has generated. The nodes that it
// returns are copies.
type Graph[N comparable] struct{ s *search[N] }

// Len returns the number of nodes.
func (g Graph[N]) Len() int { return int(g.s.generated) }

// Node returns the node of a problem, or false if it has not been generated.
func (g Graph[N]) Node(problem N) (Node[N], bool) {
	n, ok := g.s.nodes.Find(problem)
	if !ok {
		return Node[N]{Best: -1}, false
	}
	return g.node(n), true
}

// Nodes returns all nodes in the order in which they were generated.
func (g Graph[N]) Nodes() iter.Seq[Node[N]] {
	return func(yield func(Node[N]) bool) {
		for n, v := range g.s.vertices {
			if v.kind == subproblem && !yield(g.node(int32(n))) {
				return
			}
		}
	}
}

// HopeTree returns the nodes that the marked connectors lead to from the root:
// the cheapest partial solution, and the solution graph once the root is
// solved. They are in depth-first order, the root first, each once. An
// unsolvable root has none.
func (g Graph[N]) HopeTree() []Node[N] {
	found := g.s.reach(func(v *vertex) (first, end int32) {
		if v.best == none {
			return 0, 0
		}
		return v.best, v.best + 1
	})
	nodes := make([]Node[N], len(found))
	for i, n := range found {
		nodes[i] = g.node(n)
	}
	return nodes
}

// Open returns the nodes that may yet be expanded, from left to right. It drops
// those that matter only to a node that is solved or a connector that has failed.
func (g Graph[N]) Open() (open []N) {
	for _, n := range g.s.reach(func(v *vertex) (first, end int32) {
		if v.label != Unsolved {
			return 0, 0
		}
		return v.first, v.end
	}) {
		if v := g.s.vertices[n]; !v.expanded && v.label == Unsolved {
			open = append(open, g.s.problemOf(n))
		}
	}
	return open
}

func (g Graph[N]) node(n int32) Node[N] {
	s := g.s
	v := s.vertices[n]
	node := Node[N]{Problem: s.problemOf(n), Label: v.label, Cost: v.cost, Expanded: v.expanded, Best: -1}
	s.eachConnector(&v, true, func(c int32, marked bool) {
		if marked {
			node.Best = len(node.Connectors)
		}
		given := Connector[N]{Parts: make([]N, 0, len(s.armsOf(c))), Cost: s.connectors[c].cost}
		s.eachPart(c, func(part, arc int32) {
			if given.Parts = append(given.Parts, s.problemOf(part)); arc != none {
				given.Arcs = append(given.Arcs, s.connectors[arc].cost)
			}
		})
		node.Connectors, node.Totals = append(node.Connectors, given), append(node.Totals, s.total(c))
	})
	return node
}

// reach returns, in depth-first order, the vertices that the root leads to by
// the connectors that follow picks, leaving out those that have failed.
func (g *network) reach(follow func(*vertex) (first, end int32)) (found []int32) {
	if g.vertices[0].label == Unsolvable {
		return nil
	}
	seen := make([]bool, len(g.vertices))
	for stack := []int32{0}; len(stack) > 0; {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if seen[n] {
			continue
		}
		if seen[n] = true; g.vertices[n].kind == subproblem {
			found = append(found, n)
		}
		first, end := follow(&g.vertices[n])
		for c := end - 1; c >= first; c-- {
			if g.total(c) == infinity {
				continue
			}
			for _, part := range slices.Backward(g.armsOf(c)) {
				stack = append(stack, part)
			}
		}
	}
	return found
}
