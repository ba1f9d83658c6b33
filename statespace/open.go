package statespace

import "math/bits"

// entry is a node's place on OPEN.
type entry struct {
	// key holds the bits of f, which order as f does when it is not negative.
	key uint64
	// tie holds the complement of the depth, then the node.
	tie uint64
}

func (e entry) node() int32  { return int32(e.tie) }
func (e entry) depth() int32 { return int32(^(e.tie >> 32)) }

// openList is a priority queue of entries.
//
// The least entry often is the one just pushed, in a corridor or on the way
// down to a goal, so it waits in front and never enters the heap.
type openList struct {
	front    entry
	hasFront bool
	heap     []entry
}

func (o *openList) push(e entry) {
	switch {
	case o.hasFront:
		if less(e, o.front) == 1 {
			e, o.front = o.front, e
		}
	case len(o.heap) == 0 || less(e, o.heap[0]) == 1:
		o.front, o.hasFront = e, true
		return
	}
	o.heap = append(o.heap, e)
	siftUp(o.heap, len(o.heap)-1, e)
}

func (o *openList) pop() (e entry, ok bool) {
	if o.hasFront {
		o.hasFront = false
		return o.front, true
	}
	n := len(o.heap) - 1
	if n < 0 {
		return entry{}, false
	}
	heap := o.heap
	e, o.heap = heap[0], heap[:n]
	// The hole sinks to a leaf without a branch to mispredict; the last entry,
	// which belongs near there, then rises from it.
	hole := 0
	for child := 1; child < n; child = 2*hole + 1 {
		child += int(less(heap[child+1], heap[child]))
		heap[hole], hole = heap[child], child
	}
	if hole < n {
		siftUp(heap, hole, heap[n])
	}
	return e, true
}

func siftUp(heap []entry, hole int, e entry) {
	for hole > 0 {
		parent := (hole - 1) / 2
		if less(e, heap[parent]) == 0 {
			break
		}
		heap[hole], hole = heap[parent], parent
	}
	heap[hole] = e
}

// less returns 1 if a comes before b, and 0 otherwise.
func less(a, b entry) uint64 {
	_, borrow := bits.Sub64(a.tie, b.tie, 0)
	_, borrow = bits.Sub64(a.key, b.key, borrow)
	return borrow
}
