package statespace

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"
)

// entry is a node's place on OPEN.
type entry struct {
	// key holds the bits of f, which order as f does when it is not negative.
	key uint64
	// tie holds the complement of the depth, then the node.
	tie uint64
}

func newEntry(f float64, depth, node int32) entry {
	return entry{key: math.Float64bits(f), tie: uint64(^uint32(depth))<<32 | uint64(node)}
}

func (e entry) node() int32  { return int32(e.tie) }
func (e entry) depth() int32 { return int32(^(e.tie >> 32)) }

// less returns 1 if a comes before b, and 0 otherwise.
func less(a, b entry) uint64 {
	_, borrow := bits.Sub64(a.tie, b.tie, 0)
	_, borrow = bits.Sub64(a.key, b.key, borrow)
	return borrow
}

// mostCopied is the size of the largest heap that grows by being copied.
const mostCopied = 1 << 15

// leastPostponed is the size of the smallest heap that gains by a calendar.
const leastPostponed = 32

// openList is a priority queue of entries.
type openList struct {
	// The least entry often is the one just pushed, in a corridor or on the way
	// down to a goal, so it waits in front of heap and never enters it.
	front    entry
	hasFront bool
	heap     minHeap
	// full holds heaps that take no more entries, in order of their least.
	// Copying a large one would keep the search from its clock for too long.
	full []minHeap
	// later, once the heap has grown, keeps what is not due yet out of it.
	later *calendar
	// isStale reports whether an entry has been replaced, so that it need not be kept.
	isStale func(entry) bool
	bytes   int64
}

func (o *openList) push(e entry) {
	if c := o.later; c == nil || e.key <= c.now || !c.postpone(e) {
		o.admit(e)
	}
}

// admit puts e among the entries that are kept in order.
func (o *openList) admit(e entry) {
	switch {
	case o.hasFront:
		if less(e, o.front) == 1 {
			e, o.front = o.front, e
		}
	case len(o.heap) == 0 || less(e, o.heap[0]) == 1:
		o.front, o.hasFront = e, true
		return
	}
	n := len(o.heap)
	if n == cap(o.heap) {
		o.grow()
		n = len(o.heap)
	}
	o.heap = o.heap[:n+1]
	o.heap.rise(n, e)
}

func (o *openList) grow() {
	old := o.heap
	if o.later == nil && len(old) >= leastPostponed && len(old) <= mostCopied {
		o.later = newCalendar(old)
	}
	o.heap = make(minHeap, 0, max(2*len(old), 32))
	o.bytes += int64(cap(o.heap)) * int64(unsafe.Sizeof(entry{}))
	if len(old) <= mostCopied {
		o.heap = append(o.heap, old...)
	} else {
		o.full = slices.Insert(o.full, 0, old)
		o.sortFull()
	}
}

func (o *openList) pop() (e entry, ok bool) {
	for c := o.later; c != nil && c.waiting > 0 && !o.hasEntryBefore(c.least); {
		c.release(o)
	}
	switch {
	case len(o.full) > 0 && o.fullComesFirst():
		e = o.full[0].pop()
		o.sortFull()
	case o.hasFront:
		e, o.hasFront = o.front, false
	case len(o.heap) > 0:
		e = o.heap.pop()
	default:
		return entry{}, false
	}
	if c := o.later; c != nil {
		if c.now = e.key; c.waiting == 0 {
			c.today = c.day(e)
		}
	}
	return e, true
}

// hasEntryBefore reports whether one that is kept in order comes before key.
func (o *openList) hasEntryBefore(key uint64) bool {
	return o.hasFront && o.front.key < key || len(o.heap) > 0 && o.heap[0].key < key || len(o.full) > 0 && o.full[0][0].key < key
}

func (o *openList) fullComesFirst() bool {
	if o.hasFront {
		return less(o.full[0][0], o.front) == 1
	}
	return len(o.heap) == 0 || less(o.full[0][0], o.heap[0]) == 1
}

// sortFull moves the first of the full heaps to its place, or drops it if it is empty.
func (o *openList) sortFull() {
	if len(o.full[0]) == 0 {
		o.bytes -= int64(cap(o.full[0])) * int64(unsafe.Sizeof(entry{}))
		o.full = slices.Delete(o.full, 0, 1)
	}
	for i := 1; i < len(o.full) && less(o.full[i][0], o.full[i-1][0]) == 1; i++ {
		o.full[i], o.full[i-1] = o.full[i-1], o.full[i]
	}
}

type minHeap []entry

func (h *minHeap) pop() entry {
	heap, n := *h, len(*h)-1
	least := heap[0]
	*h = heap[:n]
	// The hole sinks to a leaf without a branch to mispredict; the last entry,
	// which belongs near there, then rises from it.
	hole := 0
	for child := 1; child < n; child = 2*hole + 1 {
		child += int(less(heap[child+1], heap[child]))
		heap[hole], hole = heap[child], child
	}
	if hole < n {
		heap.rise(hole, heap[n])
	}
	return least
}

// rise puts e in the hole, or as far above it as e belongs.
func (h minHeap) rise(hole int, e entry) {
	for hole > 0 {
		parent := (hole - 1) >> 1
		if less(e, h[parent]) == 0 {
			break
		}
		h[hole], hole = h[parent], parent
	}
	h[hole] = e
}
