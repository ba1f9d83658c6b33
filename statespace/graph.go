package statespace

import (
	"container/heap"
	"slices"

	"github.com/boyi-engine/boyi/internal/searchkit/numbering"
)

// node is the best path to a state that graph search knows.
type node struct {
	g, h float64
	// cost is that of the last step. Costs are added up anew for the result,
	// as g is out of date below a node that was redirected.
	cost   float64
	parent int32
	move   Move
	// depth is complemented while the node is closed.
	depth int32
}

func (n *node) closed() bool { return n.depth < 0 }

func (n *node) steps() int32 { return max(n.depth, ^n.depth) }

// graphSearch is general graph search. The order of OPEN makes the algorithm.
type graphSearch[S comparable] struct {
	*run[S]
	nodes numbering.Table[S, node]
	open  openList
	// ranked takes the place of open under any tie-break but the default.
	ranked  *rankedList
	indexer Indexer[S]
	pruner  Pruner[S]
	// The order of OPEN is by perCost × g + perEstimate × h + perStep × depth.
	perCost, perEstimate, perStep float64
	// twins links the nodes of one state. It is nil unless there can be several.
	twins  map[int32]int32
	steps  []Step[S]
	best   frontrunner
	bestID int32
}

func searchGraph[S comparable](r *run[S]) []Step[S] {
	s := newGraphSearch(r)
	s.nodes.Borrow()
	defer s.nodes.GiveBack()
	root, _ := s.number(r.start)
	s.nodes.At(root).Value = node{parent: NoNode, h: r.estimate(r.start)}
	s.enqueue(Generate, root, &s.nodes.At(root).Value)
	for {
		var e entry
		var ok bool
		if s.ranked == nil {
			e, ok = s.open.pop()
		} else {
			s.open.bytes = s.ranked.bytes
			e, ok = s.ranked.pop()
		}
		if !ok {
			s.exhausted()
			return s.pathTo(s.bestID)
		}
		id := e.node()
		at := s.nodes.At(id)
		switch n := &at.Value; {
		case n.depth != e.depth():
			// A redirected node leaves its old entry behind.
		case s.problem.IsGoal(at.Key):
			return s.reachGoal(id)
		case int(n.depth) >= s.limits.Depth:
			n.depth = ^n.depth
			s.hide(DepthLimit, n.g, n.h)
			s.report(Prune, id, n)
		case s.stopped(s.nodes.Bytes() + s.open.bytes + twinBytes*int64(len(s.twins))):
			return s.pathTo(s.bestID)
		default:
			if goal := s.expand(id, at.Key, n); goal != NoNode {
				return s.reachGoal(goal)
			}
		}
	}
}

func (s *graphSearch[S]) reachGoal(id int32) []Step[S] {
	s.report(Goal, id, &s.nodes.At(id).Value)
	s.Status = Solved
	return s.pathTo(id)
}

func newGraphSearch[S comparable](r *run[S]) *graphSearch[S] {
	s := &graphSearch[S]{run: r, best: noFrontrunner()}
	s.open.isStale = func(e entry) bool { return s.nodes.At(e.node()).Value.depth != e.depth() }
	s.indexer, _ = r.given.(Indexer[S])
	s.pruner, _ = r.problem.(Pruner[S])
	if !r.tieBreak.IsDefault() {
		s.ranked = &rankedList{tieBreak: r.tieBreak}
	}
	switch r.algorithm {
	case AStar, UniformCost:
		s.perCost, s.perEstimate = 1, r.weight
	case Greedy:
		s.perEstimate = 1
	case BreadthFirst:
		s.perStep = 1
	default: // Ties go to the deeper node.
	}
	if r.limits.Depth < noDepthLimit && r.algorithm != BreadthFirst {
		s.twins = map[int32]int32{}
	}
	return s
}

func (s *graphSearch[S]) number(state S) (id int32, isNew bool) {
	if s.indexer != nil {
		return s.nodes.NumberAt(s.indexer.Index(state), state)
	}
	return s.nodes.Number(state)
}

// expand returns the goal that it generated and tested, or NoNode.
func (s *graphSearch[S]) expand(id int32, state S, n *node) (goal int32) {
	s.Expanded++
	if s.listen != nil {
		s.report(Expand, id, n)
	}
	depth := n.depth + 1
	n.depth = ^n.depth
	if s.pruner != nil && n.parent != NoNode {
		s.steps = s.pruner.SuccessorsAfter(state, n.move, s.steps[:0])
	} else {
		s.steps = s.problem.Successors(state, s.steps[:0])
	}
	// A step back to the parent is never cheaper, so only a listener needs it looked up. A pruner drops it by itself.
	back, skipsBack, steps := &s.nodes.At(max(n.parent, 0)).Key, s.listen == nil && s.pruner == nil, s.steps
	for i := range steps {
		step := &steps[i]
		if !isCost(step.Cost) {
			s.refuseCost(state, step.Cost)
			return NoNode
		}
		if skipsBack && step.To == *back {
			continue
		}
		g := n.g + step.Cost
		var childID int32
		var isNew bool
		if s.indexer != nil {
			place := s.indexer.Index(step.To)
			if childID = s.nodes.FindAt(place); childID < 0 {
				childID, isNew = s.nodes.NumberAt(place, step.To)
			}
		} else {
			childID, isNew = s.nodes.Number(step.To)
		}
		if s.twins != nil && !isNew {
			childID, isNew = s.rival(childID, g, depth)
		}
		child, kind := &s.nodes.At(childID).Value, Generate
		switch {
		case isNew:
			s.Generated++
			child.h = s.estimate(step.To)
		case g >= child.g || !s.redirects(child, depth):
			if s.listen != nil {
				s.report(Duplicate, childID, &node{parent: id, g: g, h: child.h, move: step.Move, depth: depth})
			}
			continue
		case child.closed():
			kind = Reopen
			s.Reopened++
		default:
			kind = Redirect
		}
		child.parent, child.move, child.cost, child.g, child.depth = id, step.Move, step.Cost, g, depth
		s.enqueue(kind, childID, child)
		if s.testsEarly && !child.closed() && s.problem.IsGoal(step.To) {
			return childID
		}
	}
	return NoNode
}

// redirects reports whether a cheaper path, of depth steps, replaces the one
// that n has. Orders that ignore g gain nothing by expanding a node again, and
// orders by depth keep their promise about depth.
func (s *graphSearch[S]) redirects(n *node, depth int32) bool {
	switch s.algorithm {
	case AStar, UniformCost:
		return true
	case Greedy:
		return !n.closed() && (s.twins == nil || depth <= n.depth)
	default:
		return depth == n.depth
	}
}

// twinBytes is the memory of an element of twins.
const twinBytes = 32

// rival returns the node that a new path must be weighed against, among first
// and its twins. Under a depth limit a short path may reach a goal that a cheap
// one cannot, so if neither beats the other, the new one gets a node of its own.
func (s *graphSearch[S]) rival(first int32, g float64, depth int32) (id int32, isNew bool) {
	beaten := int32(NoNode)
	for id, more := first, true; more; id, more = s.twins[id] {
		switch n := &s.nodes.At(id).Value; {
		case n.steps() <= depth && (n.g <= g || s.perCost == 0):
			return id, false
		case n.steps() >= depth && n.g > g && s.redirects(n, depth):
			beaten = id
		}
	}
	if beaten != NoNode {
		return beaten, false
	}
	id = s.nodes.Add(s.nodes.At(first).Key)
	if second, ok := s.twins[first]; ok {
		s.twins[id] = second
	}
	s.twins[first] = id
	return id, true
}

// enqueue puts n on OPEN, unless it is hopeless.
func (s *graphSearch[S]) enqueue(kind EventKind, id int32, n *node) {
	if s.listen != nil {
		s.report(kind, id, n)
	}
	if s.hopeless(n.g, n.h) {
		n.depth = ^n.depth
		s.report(Prune, id, n)
		return
	}
	if s.ranked == nil {
		s.open.push(newEntry(s.priority(n), n.depth, id))
	} else {
		s.pushRanked(id, n)
	}
	if n.h <= s.best.h && n.depth > 0 && s.best.beatenBy(n.g, n.h, int(n.depth)) {
		s.bestID = id
	}
}

func (s *graphSearch[S]) pushRanked(id int32, n *node) {
	rank := Rank{F: s.f(n), H: n.h, Depth: int(n.depth), Node: int(id)}
	if s.tieBreak == ByName {
		rank.Name = s.name(s.nodes.At(id).Key)
	}
	heap.Push(s.ranked, rank)
}

// f returns [Event.F].
func (s *graphSearch[S]) f(n *node) float64 {
	if s.algorithm == DepthFirst {
		return float64(-n.steps())
	}
	return s.priority(n)
}

// priority returns f, by which OPEN is ordered.
func (s *graphSearch[S]) priority(n *node) float64 {
	return s.perCost*n.g + s.perEstimate*n.h + s.perStep*float64(n.steps())
}

func (s *graphSearch[S]) report(kind EventKind, id int32, n *node) {
	if s.listen == nil {
		return
	}
	s.emit(Event[S]{
		Kind: kind, Node: int(id), Parent: int(n.parent), State: s.nodes.At(id).Key, Move: n.move,
		Depth: int(n.steps()), G: n.g, H: n.h, F: s.f(n),
	})
}

func (s *graphSearch[S]) pathTo(id int32) []Step[S] {
	at := s.nodes.At(id)
	path := make([]Step[S], 0, at.Value.steps())
	for ; at.Value.parent != NoNode; at = s.nodes.At(at.Value.parent) {
		path = append(path, Step[S]{To: at.Key, Move: at.Value.move, Cost: at.Value.cost})
	}
	slices.Reverse(path)
	return path
}
