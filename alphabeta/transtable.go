package alphabeta

import (
	"sync/atomic"
	"unsafe"

	"github.com/boyi-engine/boyi/internal/searchkit/tablemem"
)

// slot is one entry. Its words are written without a lock; check holds the
// hash XOR the data, so halves from different writes match no position.
type slot struct{ check, data uint64 }

// bucket is one cache line. Its slots fill from the front.
type bucket [4]slot

// The top bits of data say how much an entry deserves to stay. The rest is an
// [estimate] or a [proof].
const (
	worthShift = 54
	maxWorth   = 1<<7 - 1
	ageShift   = 61
	ages       = 1 << 3
	// worthPerAge is what an entry loses with each search since it was stored.
	worthPerAge = 6
)

// table is the transposition table.
type table struct {
	storage
	age uint64
	// shared is set when several threads write, which takes atomic stores.
	shared bool
	sizes
	_ [64]byte
	// used counts the buckets in use, as far as touched has room.
	used atomic.Int64
	_    [64]byte
}

// hashOf spreads a key over the high bits, which pick its bucket. It is
// one-to-one, so exact keys stay exact.
func hashOf(key uint64) uint64 { return key * 0x9E3779B97F4A7C15 }

func (t *table) bucketOf(hash uint64) *bucket {
	return &t.buckets[tablemem.LineOf(hash, uint64(len(t.buckets)))]
}

func (t *table) prefetch(hashes []uint64) {
	tablemem.PrefetchLines(unsafe.Pointer(unsafe.SliceData(t.buckets)), uint64(len(t.buckets)), hashes)
}

func (t *table) prefetchOne(hash uint64) { tablemem.Prefetch(unsafe.Pointer(t.bucketOf(hash))) }

// load returns the data stored under hash, or 0. It compiles to no branch,
// which matters because the slot that matches cannot be predicted.
func (t *table) load(hash uint64) uint64 {
	b := t.bucketOf(hash)
	return b[0].match(hash, b[1].match(hash, b[2].match(hash, b[3].match(hash, 0))))
}

func (s *slot) match(hash, otherwise uint64) uint64 {
	data := atomic.LoadUint64(&s.data)
	if atomic.LoadUint64(&s.check)^data == hash {
		otherwise = data
	}
	return otherwise
}

// store puts data, of a worth from 1 to maxWorth, in place of the position's
// own entry or else the one least worth keeping.
func (t *table) store(hash, data uint64, worth int) {
	if !t.shared {
		if t.room--; t.room < 0 {
			t.grow()
		}
	}
	t.put(hash, data|uint64(worth)<<worthShift|t.age<<ageShift)
}

func (t *table) put(hash, data uint64) {
	line := tablemem.LineOf(hash, uint64(len(t.buckets)))
	b := &t.buckets[line]
	if atomic.LoadUint64(&b[0].data) == 0 {
		t.touch(line)
	}
	victim := min(t.keep(&b[0], hash), t.keep(&b[1], hash)|1, t.keep(&b[2], hash)|2, t.keep(&b[3], hash)|3)
	s := &b[victim&3]
	if t.shared {
		atomic.StoreUint64(&s.check, hash^data)
		atomic.StoreUint64(&s.data, data)
	} else {
		*s = slot{hash ^ data, data}
	}
}

// keep rates s against a new entry for hash, leaving two low bits free.
func (t *table) keep(s *slot, hash uint64) uint64 {
	data := atomic.LoadUint64(&s.data)
	rating := (data>>worthShift&maxWorth + (data>>ageShift-t.age-1)%ages*worthPerAge + 1) << 2
	if data == 0 {
		rating = 4
	}
	if atomic.LoadUint64(&s.check)^data == hash {
		rating = 0
	}
	return rating
}

func (t *table) touch(line uint64) {
	if t.used.Load() > int64(len(t.touched)) {
		return
	}
	if n := t.used.Add(1); n <= int64(len(t.touched)) {
		t.touched[n-1] = uint32(line)
	}
}

// permille samples how much of the full size the current search has filled.
func (t *table) permille() int {
	sample := t.buckets[:min(250, len(t.buckets))]
	filled := 0
	for i := range sample {
		for j := range sample[i] {
			if data := atomic.LoadUint64(&sample[i][j].data); data != 0 && data>>ageShift == t.age {
				filled++
			}
		}
	}
	return int(int64(filled*1000/(len(sample)*len(bucket{}))) * int64(t.bucketsAt(t.level)) / int64(t.limit))
}
