package statespace

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/boyi-engine/boyi/internal/searchkit/numbering"
)

// sliceOverhead allows for the copies that a growing slice leaves behind.
const sliceOverhead = 3

// mapEntryBytes allows for a map being as little as 7/16 full, and for the
// garbage that it leaves as it grows.
func mapEntryBytes[S any]() int64 {
	var state S
	return 3 * (int64(unsafe.Sizeof(state)) + 8)
}

func searchDepthFirst[S comparable](r *run[S]) []Step[S] {
	stepBytes := int64(unsafe.Sizeof(Step[S]{}))
	d := depthFirst{
		control:    &r.control,
		levelBytes: sliceOverhead*(int64(unsafe.Sizeof(level{}))+stepBytes) + mapEntryBytes[S](),
		childBytes: sliceOverhead * int64(unsafe.Sizeof(Child{})),
	}
	fast := r.heuristic.Walk != nil && r.listen == nil && (r.traits.Acyclic || r.algorithm == IDAStar && !r.count)
	if fast {
		d.walker = r.heuristic.Walk(r.start)
	} else {
		w := &plainWalker[S]{run: r}
		if !r.traits.Acyclic {
			w.onPath = map[S]struct{}{}
		}
		if r.listen != nil {
			d.trace = w.trace
		}
		if r.testsEarly {
			d.isGoal = w.isGoal
		}
		d.walker = w
	}
	d.run(r.estimate(r.start))
	return replay(r, d.kept, fast)
}

// replay turns the children on a path back into steps. A puzzle's own walker
// names them by move, and the plain one by their place among the successors.
func replay[S comparable](r *run[S], children []Child, byMove bool) []Step[S] {
	path := make([]Step[S], len(children))
	var steps []Step[S]
	state := r.start
	for i, c := range children {
		steps = r.problem.Successors(state, steps[:0])
		at := int(c.Slot)
		if byMove {
			at = slices.IndexFunc(steps, func(s Step[S]) bool { return s.Move == c.Move })
		}
		if at < 0 || at >= len(steps) {
			r.fail(fmt.Errorf("move %d was taken from %v, but is not among its successors", c.Move, state))
			return nil
		}
		path[i], state = steps[at], steps[at].To
	}
	return path
}

// plainWalker walks any problem, and leaves out steps back onto the path.
type plainWalker[S comparable] struct {
	*run[S]
	path   []visited[S]
	steps  []Step[S]
	onPath map[S]struct{}
	// stepBytes is the memory that each of steps takes up.
	stepBytes int64
	// ids holds the node numbers of steps, and generated the next number.
	ids               []int
	rootID, generated int
}

// visited is a state on the path. Its successors are steps[first:end].
type visited[S any] struct {
	state      S
	first, end int
	id         int
}

// Visit implements [Walker].
func (w *plainWalker[S]) Visit(depth int, slot int32, slack float64, buf []Child) ([]Child, bool) {
	if w.onPath != nil {
		for i := range w.path[depth:] {
			delete(w.onPath, w.path[depth+i].state)
		}
	}
	state, first := w.start, 0
	if depth > 0 {
		parent := &w.path[depth-1]
		state, first = w.steps[parent.first+int(slot)].To, parent.end
	}
	w.path = append(w.path[:depth], visited[S]{state: state, first: first, end: first})
	if goal := w.problem.IsGoal(state); goal || slack < 0 {
		return buf, goal
	}
	if w.onPath != nil {
		w.onPath[state] = struct{}{}
	}
	room := cap(w.steps)
	w.steps = w.problem.Successors(state, w.steps[:first])
	if cap(w.steps) != room {
		w.stepBytes = sliceOverhead*int64(unsafe.Sizeof(Step[S]{})) + numbering.StringBytes(state)
	}
	w.path[depth].end, w.walkerBytes = len(w.steps), w.stepBytes*int64(len(w.steps))
	for i := range w.steps[first:] {
		step := &w.steps[first+i]
		if !isCost(step.Cost) {
			w.refuseCost(state, step.Cost)
			break
		}
		if w.onPath != nil {
			if _, repeats := w.onPath[step.To]; repeats {
				continue
			}
		}
		buf = append(buf, Child{Move: step.Move, Slot: int32(i), Cost: step.Cost, H: w.estimate(step.To)})
	}
	return buf, false
}

// isGoal reports whether c, a child of the path's node at depth, is a goal.
func (w *plainWalker[S]) isGoal(depth int, c Child) bool {
	return w.problem.IsGoal(w.steps[w.path[depth].first+int(c.Slot)].To)
}

// trace tells the listener of an event at a child of the path's node at depth-1.
func (w *plainWalker[S]) trace(kind EventKind, depth int, via Child, g, f float64) {
	e := Event[S]{Kind: kind, Parent: NoNode, State: w.start, Move: via.Move, Depth: depth, G: g, H: via.H, F: f}
	id := &w.rootID
	if depth > 0 {
		w.ids = append(w.ids, make([]int, max(0, len(w.steps)-len(w.ids)))...)
		at := w.path[depth-1].first + int(via.Slot)
		id, e.State, e.Parent = &w.ids[at], w.steps[at].To, w.path[depth-1].id
	}
	switch kind {
	case Iterate:
		*id = w.generated
	case Generate:
		*id = w.generated
		w.generated++
	case Expand:
		w.path[depth].id = *id
	}
	e.Node = *id
	w.emit(e)
}
