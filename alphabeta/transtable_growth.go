package alphabeta

import (
	"math"
	"sync/atomic"
	"unsafe"

	"github.com/boyi-engine/boyi/internal/searchkit/tablemem"
)

// A table starts small, and grows when one search would fill it. So an engine's
// memory follows its use, and short searches stay in the processor's cache.
const (
	firstBuckets = 1 << 10
	growth       = 8
	// A table beyond maxHeapBuckets takes its full size, outside the Go heap.
	maxHeapBuckets     = 1 << 16
	bucketsPerHugePage = 1 << 15
	// touchedShare is the part of the buckets that clear wipes one by one.
	touchedShare = 16
)

// storage is a table's memory at one size.
type storage struct {
	buckets []bucket
	// touched lists the buckets in use, so that clearing costs no more than
	// filling did. Once they outgrow it, everything is wiped.
	touched []uint32
}

func storageIn(memory []bucket) storage {
	const perBucket = int(unsafe.Sizeof(bucket{}) / 4)
	listed := len(memory) / (touchedShare * perBucket)
	s := storage{buckets: memory[:len(memory)-listed]}
	if listed > 0 {
		s.touched = unsafe.Slice((*uint32)(unsafe.Pointer(&memory[len(s.buckets)])), listed*perBucket)
	}
	return s
}

// sizes is the memory that a table has had, and may yet have.
type sizes struct {
	// limit is the full size, in buckets.
	limit int
	// heap holds the smaller sizes so far, and full the last. All are empty but
	// the one in use, which level counts.
	heap  []storage
	full  *tablemem.Block[bucket]
	level int
	// warmed counts the buckets of full that can be used without waiting for
	// the system to supply a page.
	warmed int
	// room is how many more entries this search may store before the table grows.
	room int
	// mayWait reports whether the search has time for more memory.
	mayWait func() bool
}

// init makes an empty table that may grow to limit buckets.
func (t *table) init(limit int) {
	t.limit = limit
	t.heap = []storage{storageIn(make([]bucket, min(firstBuckets, limit)))}
	t.storage = t.heap[0]
}

func (t *table) bucketsAt(level int) int {
	size := firstBuckets
	for ; level > 0; level-- {
		if size *= growth; size > maxHeapBuckets {
			return t.limit
		}
	}
	return min(size, t.limit)
}

// expectSearch starts counting what a search stores.
func (t *table) expectSearch() {
	// Entries push each other out well before every slot is taken. The first
	// size accepts that, so that many small searches can be held at once.
	t.room = len(t.buckets) * 2
	if t.level == 0 {
		t.room *= 3
	}
	if t.bucketsAt(t.level) == t.limit {
		t.room = math.MaxInt
	}
}

// grow moves the entries to the next size, and reports whether it did. No other
// thread may be using the table.
func (t *table) grow() bool {
	t.room = math.MaxInt
	size := t.bucketsAt(t.level + 1)
	if t.bucketsAt(t.level) == t.limit || t.level > 0 && t.used.Load() > 0 && !t.mayWait() {
		return false
	}
	old, used := t.storage, t.used.Load()
	if size <= maxHeapBuckets {
		if t.level+1 == len(t.heap) {
			t.heap = append(t.heap, storageIn(make([]bucket, size)))
		}
		t.storage = t.heap[t.level+1]
	} else {
		if !t.warm(t.mayWait) {
			return false
		}
		t.storage = storageIn(t.full.Items)
	}
	t.level++
	t.used.Store(0)
	for i := 0; i < len(old.buckets) && used > 0; i++ {
		for _, s := range &old.buckets[i] {
			if s.data != 0 {
				t.put(s.check^s.data, s.data)
			}
		}
	}
	old.wipe(used)
	t.expectSearch()
	return true
}

// warm makes the system supply the pages of the full size while goOn allows,
// and reports whether it got through.
func (t *table) warm(goOn func() bool) bool {
	if t.limit <= maxHeapBuckets {
		return true
	}
	if t.full == nil {
		var err error
		if t.full, err = tablemem.New[bucket](t.limit); err != nil {
			return false // New has checked the size, so the system is short of memory now.
		}
	}
	const bucketsPerPage = 64
	for ; t.warmed < t.limit; t.warmed += bucketsPerPage {
		if t.warmed%bucketsPerHugePage == 0 && !goOn() {
			return false
		}
		atomic.AddUint64(&t.full.Items[t.warmed][0].data, 0)
	}
	return true
}

func (s storage) wipe(used int64) {
	if used > int64(len(s.touched)) {
		clear(s.buckets)
		return
	}
	for _, line := range s.touched[:used] {
		s.buckets[line] = bucket{}
	}
}

// clear empties the table, and returns it to its first size.
func (t *table) clear() {
	t.wipe(t.used.Load())
	t.used.Store(0)
	t.storage, t.level, t.age = t.heap[0], 0, 0
}

func (t *table) free() {
	if t.full != nil {
		t.full.Free()
	}
	t.storage, t.sizes = storage{}, sizes{}
}
