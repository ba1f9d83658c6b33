package statespace

import (
	"cmp"
	"container/heap"
	"math"
	"slices"
	"unsafe"

	"github.com/boyi-engine/boyi/internal/searchkit/numbering"
)

// memoryNode is a node of the tree that SMA* holds.
type memoryNode[S any] struct {
	Step[S]
	parent *memoryNode[S]
	// twin is the next node that holds the same state.
	twin *memoryNode[S]
	// slot is the node's place among its parent's successors.
	id, slot, depth int
	g, h            float64
	// f is the least f below the node that is not held as a node: its own
	// until it is expanded, and then the least of waiting.
	f float64
	// waiting holds the f of each successor, backed up if it was forgotten. It
	// is +Inf for one that is held, or that leads nowhere.
	waiting  []float64
	expanded bool
	children int
	// place is the node's index in each queue, or -1.
	place [2]int
}

// The two queues of SMA*.
const (
	bestFirst = iota
	worstLeafFirst
)

// memoryQueue orders nodes by least f, then greatest depth; or the reverse.
type memoryQueue[S any] struct {
	nodes []*memoryNode[S]
	order int
}

func (q *memoryQueue[S]) Len() int { return len(q.nodes) }

func (q *memoryQueue[S]) Less(i, j int) bool {
	a, b := q.nodes[i], q.nodes[j]
	before := a.f < b.f || a.f == b.f && (a.depth > b.depth || a.depth == b.depth && a.id < b.id)
	return before == (q.order == bestFirst)
}

func (q *memoryQueue[S]) Swap(i, j int) {
	q.nodes[i], q.nodes[j] = q.nodes[j], q.nodes[i]
	q.nodes[i].place[q.order], q.nodes[j].place[q.order] = i, j
}

func (q *memoryQueue[S]) Push(x any) {
	n := x.(*memoryNode[S])
	n.place[q.order] = len(q.nodes)
	q.nodes = append(q.nodes, n)
}

func (q *memoryQueue[S]) Pop() any {
	last := len(q.nodes) - 1
	n := q.nodes[last]
	n.place[q.order], q.nodes[last], q.nodes = -1, nil, q.nodes[:last]
	return n
}

// update puts n in its place if it belongs in the queue, and takes it out if not.
func (q *memoryQueue[S]) update(n *memoryNode[S], belongs bool) {
	switch at := n.place[q.order]; {
	case belongs && at < 0:
		heap.Push(q, n)
	case belongs:
		heap.Fix(q, at)
	case at >= 0:
		heap.Remove(q, at)
	}
}

// boundedSearch is SMA*. It makes one successor at a time.
type boundedSearch[S comparable] struct {
	*run[S]
	open, leaves   memoryQueue[S]
	byState        map[S]*memoryNode[S]
	held, capacity int
	// bytes is the memory held, of which each node takes nodeBytes.
	bytes, nodeBytes int64
	steps            []Step[S]
	best             frontrunner
	bestNode         *memoryNode[S]
}

func searchBounded[S comparable](r *run[S], capacity int) []Step[S] {
	s := &boundedSearch[S]{
		run: r, byState: map[S]*memoryNode[S]{}, best: noFrontrunner(),
		capacity: cmp.Or(capacity, math.MaxInt), leaves: memoryQueue[S]{order: worstLeafFirst},
		// Forgotten nodes are garbage, which the collector lets grow to as much again.
		nodeBytes: 2*(int64(unsafe.Sizeof(memoryNode[S]{}))+mapEntryBytes[S]()+2*8) + numbering.StringBytes(r.start),
	}
	h := r.estimate(r.start)
	if !s.hopeless(0, h) {
		s.hold(&memoryNode[S]{Step: Step[S]{To: r.start}, h: h, f: s.weight * h})
	}
	// Making successors expands nothing, yet can go on for long.
	const pollTurns = 64
	for turn := 1; s.open.Len() > 0; turn++ {
		n := s.open.nodes[0]
		switch {
		case !n.expanded && s.problem.IsGoal(n.To):
			s.report(Goal, n)
			s.Status = Solved
			return n.path()
		case s.stopped(0), turn%pollTurns == 0 && s.poll(0):
			return s.bestNode.path()
		case n.expanded:
			s.generateBest(n)
		default:
			s.expand(n)
		}
	}
	s.exhausted()
	return s.bestNode.path()
}

// expand finds the f of each successor of n.
func (s *boundedSearch[S]) expand(n *memoryNode[S]) {
	n.expanded = true
	if n.depth >= s.limits.Depth {
		s.hide(DepthLimit, n.g, n.h)
		s.report(Prune, n)
		s.refresh(n)
		return
	}
	s.Expanded++
	s.report(Expand, n)
	s.steps = s.problem.Successors(n.To, s.steps[:0])
	n.waiting = make([]float64, len(s.steps))
	s.bytes += waitingBytes * int64(len(s.steps))
	for i, step := range s.steps {
		if !isCost(step.Cost) {
			s.refuseCost(n.To, step.Cost)
		}
		n.waiting[i] = math.Inf(1)
		if g := n.g + step.Cost; !s.dominated(n, i, step) {
			if h := s.estimate(step.To); !s.hopeless(g, h) {
				n.waiting[i] = max(n.f, g+s.weight*h)
			}
		}
	}
	s.refresh(n)
}

const waitingBytes = 2 * 8

// generateBest makes a node of the best successor of n that is not held.
func (s *boundedSearch[S]) generateBest(n *memoryNode[S]) {
	slot := slices.Index(n.waiting, n.f)
	s.steps = s.problem.Successors(n.To, s.steps[:0])
	step := s.steps[slot]
	child := &memoryNode[S]{Step: step, parent: n, slot: slot, depth: n.depth + 1, g: n.g + step.Cost, f: n.f}
	n.waiting[slot] = math.Inf(1)
	if !s.dominated(n, slot, step) {
		child.h = s.estimate(step.To)
		if s.makeRoom(n) {
			n.children++
			s.Generated++
			child.id = int(s.Generated)
			s.hold(child)
		} else {
			s.hide(MemoryLimit, child.g, child.h)
		}
	}
	s.refresh(n)
}

// makeRoom forgets leaves other than keep until another node fits, and
// reports false if the path to keep fills the memory.
func (s *boundedSearch[S]) makeRoom(keep *memoryNode[S]) bool {
	for s.held >= s.capacity || s.bytes+s.nodeBytes > s.limits.Memory {
		s.leaves.update(keep, false)
		if s.leaves.Len() == 0 {
			return false
		}
		s.forget(s.leaves.nodes[0])
	}
	return true
}

func (s *boundedSearch[S]) hold(n *memoryNode[S]) {
	s.held++
	s.bytes += s.nodeBytes
	n.place = [2]int{-1, -1}
	n.twin, s.byState[n.To] = s.byState[n.To], n
	s.refresh(n)
	s.report(Generate, n)
	if n.depth > 0 && s.best.beatenBy(n.g, n.h, n.depth) {
		s.bestNode = n
	}
}

// forget drops a leaf, and backs its f up to its parent.
func (s *boundedSearch[S]) forget(leaf *memoryNode[S]) {
	s.report(Forget, leaf)
	s.held--
	s.bytes -= s.nodeBytes + waitingBytes*int64(len(leaf.waiting))
	s.open.update(leaf, false)
	s.leaves.update(leaf, false)
	switch n := s.byState[leaf.To]; {
	case n != leaf:
		for n.twin != leaf {
			n = n.twin
		}
		n.twin = leaf.twin
	case leaf.twin != nil:
		s.byState[leaf.To] = leaf.twin
	default:
		delete(s.byState, leaf.To)
	}
	leaf.twin, leaf.waiting = nil, nil
	leaf.parent.children--
	leaf.parent.waiting[leaf.slot] = leaf.f
	s.refresh(leaf.parent)
}

// refresh recomputes the f of n, and its place in the queues.
func (s *boundedSearch[S]) refresh(n *memoryNode[S]) {
	if n.expanded {
		n.f = math.Inf(1)
		for _, f := range n.waiting {
			n.f = min(n.f, f)
		}
	}
	s.open.update(n, !math.IsInf(n.f, 1))
	s.leaves.update(n, n.children == 0 && n.parent != nil)
}

// dominated reports whether a node holds the state that step leads to, by a
// path no dearer and no longer. Equal paths yield to the leftmost: without a
// fixed order, two could each be dropped for the other as they are forgotten
// and made again.
func (s *boundedSearch[S]) dominated(parent *memoryNode[S], slot int, step Step[S]) bool {
	g, depth := parent.g+step.Cost, parent.depth+1
	for n := s.byState[step.To]; n != nil; n = n.twin {
		if n.g > g || n.depth > depth {
			continue
		}
		if n.g < g || n.depth < depth {
			return true
		}
		held, other, otherSlot := n, parent, slot
		for held.parent != other {
			held, other, otherSlot = held.parent, other.parent, other.slot
		}
		if held.slot < otherSlot {
			return true
		}
	}
	return false
}

func (s *boundedSearch[S]) report(kind EventKind, n *memoryNode[S]) {
	if s.listen == nil {
		return
	}
	e := Event[S]{Kind: kind, Node: n.id, Parent: NoNode, State: n.To, Move: n.Move, Depth: n.depth, G: n.g, H: n.h, F: n.f}
	if n.parent != nil {
		e.Parent = n.parent.id
	}
	s.emit(e)
}

func (n *memoryNode[S]) path() (path []Step[S]) {
	for ; n != nil && n.parent != nil; n = n.parent {
		path = append(path, n.Step)
	}
	slices.Reverse(path)
	return path
}
