package statespace

import (
	"math"
	"slices"
)

// openEntryBytes allows for the copies that a growing slice leaves behind.
const openEntryBytes = 3 * 16

// graphSearch is general graph search. The order of OPEN makes the algorithm.
type graphSearch[S comparable] struct {
	*run[S]
	nodes  nodeStore[S]
	open   openList
	pruner Pruner[S]
	steps  []Step[S]
	best   frontrunner
	bestID int32
}

func searchGraph[S comparable](r *run[S]) []Step[S] {
	s := &graphSearch[S]{run: r, nodes: newNodeStore(r.problem), best: noFrontrunner()}
	s.pruner, _ = r.problem.(Pruner[S])
	root, _ := s.nodes.intern(r.start)
	*s.nodes.at(root) = node[S]{state: r.start, parent: NoNode, h: r.estimate(r.start)}
	s.enqueue(Generate, root, s.nodes.at(root))
	for {
		e, ok := s.open.pop()
		if !ok {
			s.exhausted()
			return s.pathTo(s.bestID)
		}
		id := e.node()
		n := s.nodes.at(id)
		switch {
		case n.closed || n.depth != e.depth():
			// A redirected node leaves its old entry behind.
		case s.problem.IsGoal(n.state):
			s.report(Goal, id, n)
			s.Status = Solved
			return s.pathTo(id)
		case int(n.depth) >= s.limits.Depth:
			n.closed = true
			s.hide(DepthLimit, n.g, n.h)
			s.report(Prune, id, n)
		case s.stopped(s.nodes.bytes + openEntryBytes*int64(cap(s.open.heap))):
			return s.pathTo(s.bestID)
		default:
			s.expand(id, n)
		}
	}
}

func (s *graphSearch[S]) expand(id int32, n *node[S]) {
	n.closed = true
	s.Expanded++
	if s.listen != nil {
		s.report(Expand, id, n)
	}
	if s.pruner != nil && n.parent != NoNode {
		s.steps = s.pruner.SuccessorsAfter(n.state, n.move, s.steps[:0])
	} else {
		s.steps = s.problem.Successors(n.state, s.steps[:0])
	}
	depth := n.depth + 1
	// A step back to the parent is never cheaper, so only a listener needs it looked up.
	skipsBack := n.parent != NoNode && s.listen == nil
	back := s.nodes.at(max(n.parent, 0)).state
	for i := range s.steps {
		step := &s.steps[i]
		if !isCost(step.Cost) {
			s.refuseCost(n.state, step.Cost)
			return
		}
		if step.To == back && skipsBack {
			continue
		}
		g := n.g + step.Cost
		childID, isNew := s.nodes.intern(step.To)
		child := s.nodes.at(childID)
		kind := Generate
		switch {
		case isNew:
			s.Generated++
			child.state, child.h = step.To, s.estimate(step.To)
		case g >= child.g || !s.redirects(child, depth):
			if s.listen != nil {
				s.report(Duplicate, childID, &node[S]{state: step.To, parent: id, g: g, h: child.h, move: step.Move, depth: depth})
			}
			continue
		case child.closed:
			kind = Reopen
			s.Reopened++
		default:
			kind = Redirect
		}
		child.parent, child.move, child.cost, child.g, child.depth = id, step.Move, step.Cost, g, depth
		if s.enqueue(kind, childID, child) && s.best.beatenBy(g, child.h, int(depth)) {
			s.bestID = childID
		}
	}
}

// redirects reports whether a cheaper path, of depth steps, replaces the one
// that n has. Orders that ignore g gain nothing by expanding a node again, and
// orders by depth keep their promise about depth.
func (s *graphSearch[S]) redirects(n *node[S], depth int32) bool {
	switch s.algorithm {
	case AStar, UniformCost:
		return true
	case Greedy:
		return !n.closed
	default:
		return !n.closed && depth == n.depth
	}
}

// priority returns f, by which OPEN is ordered.
func (s *graphSearch[S]) priority(n *node[S]) float64 {
	switch s.algorithm {
	case AStar, UniformCost:
		return n.g + s.weight*n.h
	case Greedy:
		return n.h
	case BreadthFirst:
		return float64(n.depth)
	default:
		return 0 // Ties go to the deeper node.
	}
}

// enqueue puts n on OPEN, unless it is hopeless, and reports whether it did.
func (s *graphSearch[S]) enqueue(kind EventKind, id int32, n *node[S]) bool {
	if s.listen != nil {
		s.report(kind, id, n)
	}
	if n.closed = s.hopeless(n.g, n.h); n.closed {
		s.report(Prune, id, n)
		return false
	}
	s.open.push(entry{key: math.Float64bits(s.priority(n)) &^ (1 << 63), tie: uint64(^uint32(n.depth))<<32 | uint64(id)})
	return true
}

func (s *graphSearch[S]) report(kind EventKind, id int32, n *node[S]) {
	if s.listen == nil {
		return
	}
	f := s.priority(n)
	if s.algorithm == DepthFirst {
		f = float64(-n.depth)
	}
	s.emit(Event[S]{
		Kind: kind, Node: int(id), Parent: int(n.parent), State: n.state, Move: n.move,
		Depth: int(n.depth), G: n.g, H: n.h, F: f,
	})
}

func (s *graphSearch[S]) pathTo(id int32) []Step[S] {
	path := make([]Step[S], 0, s.nodes.at(id).depth)
	for n := s.nodes.at(id); n.parent != NoNode; n = s.nodes.at(n.parent) {
		path = append(path, Step[S]{To: n.state, Move: n.move, Cost: n.cost})
	}
	slices.Reverse(path)
	return path
}
