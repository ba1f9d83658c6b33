package andor

import "container/heap"

// Costs are revised from the lowest level up, and a revision stops wherever a
// cost stays as it was. A tangled graph has no levels. Its costs are revised
// cheapest first, as in Ramalingam and Reps' incremental form of Knuth's
// generalised Dijkstra: one that must rise goes to infinity before it takes its
// new value, so that a cycle cannot hold itself up or count upwards for ever.

// revise brings every cost and label outside path up to date after n has been
// expanded.
func (g *network) revise(n int32) {
	g.choose(&g.vertices[n])
	g.enqueue(n)
	g.changed = append(g.changed[:0], n)
	g.settle(false)
}

// rebuild works out every cost afresh from the tips. Its marks never form a
// cycle, which those of revise can where connectors cost nothing.
func (g *network) rebuild() {
	g.retreat(0)
	g.tangled, g.changed = true, g.changed[:0]
	for n := range g.vertices {
		if v := &g.vertices[n]; v.expanded && v.label == Unsolved {
			v.cost = infinity
			g.changed = append(g.changed, int32(n))
		}
	}
	for _, n := range g.changed {
		g.choose(&g.vertices[n])
		g.enqueue(n)
	}
	g.settle(true)
}

// settle empties the queue, and then labels what changed. Unless keepMarks is
// set, a tie moves a mark to the earlier connector.
func (g *network) settle(keepMarks bool) {
	for len(g.queue) > 0 {
		// The vertices of a level do not depend on each other.
		g.batch = append(g.batch[:0], g.queue.pop())
		for !g.tangled && len(g.queue) > 0 && g.queue[0].key == g.batch[0].key {
			g.batch = append(g.batch, g.queue.pop())
		}
		g.prefetchOwners(g.batch)
		for _, next := range g.batch {
			g.update(next, keepMarks)
		}
	}
	for len(g.changed) > 0 {
		n := g.changed[len(g.changed)-1]
		g.changed = g.changed[:len(g.changed)-1]
		g.relabel(n)
	}
}

// update gives a vertex its new cost, and tells its parents.
func (g *network) update(next revision, keepMarks bool) {
	v := &g.vertices[next.vertex]
	rises := v.wanted > v.cost
	switch {
	case v.cost == v.wanted || next.key != g.turn(v):
		return // overtaken by a later entry
	case !rises || !g.tangled:
		v.cost = v.wanted
	default:
		v.cost = infinity
		g.enqueue(next.vertex)
	}
	g.changed = append(g.changed, next.vertex)
	g.work++
	for _, u := range g.usesOf(v) {
		g.reconsider(u, rises, keepMarks)
	}
}

// reconsider tells an arm's owner that its part has a new cost.
func (g *network) reconsider(u use, rose, keepMarks bool) {
	n, c := u.owner, u.connector
	v := &g.vertices[n]
	switch before := v.wanted; {
	case v.stage != none:
		g.disturbed = min(g.disturbed, v.stage)
	case v.label != Unsolved, rose && c != v.best:
	default:
		if c == v.best {
			g.choose(v)
		} else if total := g.total(c); total < v.wanted || total == v.wanted && c < v.best && !keepMarks {
			v.wanted, v.best = total, c
		}
		if v.wanted != before {
			g.enqueue(n)
		}
	}
}

// relabel labels the expanded vertex n if its cost, which must be up to date,
// is final. The parents that this may solve in turn are added to changed.
func (g *network) relabel(n int32) {
	v := &g.vertices[n]
	if v.label != Unsolved {
		return
	}
	if v.cost == infinity {
		v.label = Unsolvable
		return
	}
	for c := v.first; c < v.end && v.label == Unsolved; c++ {
		if g.connectors[c].unsolved == 0 && g.total(c) <= v.cost {
			v.label, v.best = Solved, c
		}
	}
	if v.label != Solved {
		return
	}
	for _, u := range g.usesOf(v) {
		c, owner := &g.connectors[u.connector], u.owner
		c.unsolved--
		if stage := g.vertices[owner].stage; stage != none {
			g.disturbed = min(g.disturbed, stage)
		} else if c.unsolved == 0 {
			g.changed = append(g.changed, owner)
		}
	}
}

func (g *network) enqueue(n int32) {
	if v := &g.vertices[n]; v.cost != v.wanted {
		g.queue = append(g.queue, revision{g.turn(v), n})
		heap.Fix(&g.queue, len(g.queue)-1)
	}
}

// turn returns v's place in the queue: the least goes first.
func (g *network) turn(v *vertex) float64 {
	if g.tangled {
		return min(v.cost, v.wanted)
	}
	return -float64(v.level)
}

type revision struct {
	key    float64
	vertex int32
}

// revisions is a heap. It grows and shrinks around heap.Fix, because Push and
// Pop would allocate for every entry.
type revisions []revision

func (q *revisions) Len() int           { return len(*q) }
func (q *revisions) Less(i, j int) bool { return (*q)[i].key < (*q)[j].key }
func (q *revisions) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *revisions) Push(x any)         { *q = append(*q, x.(revision)) }

func (q *revisions) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

func (q *revisions) pop() revision {
	first, last := (*q)[0], len(*q)-1
	(*q)[0], *q = (*q)[last], (*q)[:last]
	if last > 1 {
		heap.Fix(q, 0)
	}
	return first
}
