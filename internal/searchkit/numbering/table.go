// Package numbering numbers the states of a search as they turn up, and keeps a
// value with each.
//
// A Go map would hold each state twice, look a new one up twice, and leave
// garbage as it grows. A [Table] grows by small pages and never moves an entry,
// so it takes a third of the memory and never stops to copy itself.
package numbering

import (
	"hash/maphash"
	"unsafe"
)

const (
	pageBits = 7
	pageSize = 1 << pageBits
	// maxEntries leaves room for the successors of one more node in an int32.
	maxEntries = 1<<31 - 1<<24
)

// Entry is a key and its value.
type Entry[K, V any] struct {
	Value V
	Key   K
}

// Table holds entries by number, and finds them by key. The zero value is empty.
// It must be used through either [Table.Number] or [Table.NumberAt], not both.
type Table[K comparable, V any] struct {
	pages []*[pageSize]Entry[K, V]
	count int32
	bytes int64
	// direct holds the number at each place, plus 1.
	direct []*[directSize]int32
	hashed hashIndex
	spare  spare[K, V]
}

// Len returns the number of entries.
func (t *Table[K, V]) Len() int32 { return t.count }

// At returns an entry, which never moves.
func (t *Table[K, V]) At(number int32) *Entry[K, V] {
	return &t.pages[number>>pageBits][number&(pageSize-1)]
}

// Bytes estimates the memory held, with that of the keys' strings. It exceeds
// any limit once the numbers are about to run out.
func (t *Table[K, V]) Bytes() int64 { return t.bytes + t.hashed.bytes }

// Add returns the number of a new entry that no look-up will find.
func (t *Table[K, V]) Add(key K) int32 {
	if t.count%pageSize == 0 {
		t.addPage(key)
	}
	t.At(t.count).Key = key
	t.count++
	return t.count - 1
}

func (t *Table[K, V]) addPage(sample K) {
	t.pages = append(t.pages, take(&t.spare.pages))
	t.bytes += pageSize * (int64(unsafe.Sizeof(Entry[K, V]{})) + StringBytes(sample))
	if t.count >= maxEntries {
		t.bytes = 1 << 62
	}
}

// Number returns the number of key, and whether it had to be added.
func (t *Table[K, V]) Number(key K) (number int32, isNew bool) {
	if t.hashed.buckets == nil {
		t.hashed.start()
	}
	hash := uint32(maphash.Comparable(t.hashed.seed, key))
	number, free := t.probe(key, hash)
	if free == nil {
		return number, false
	}
	number = t.Add(key)
	t.hashed.fill(free, hash, number)
	return number, true
}

// Find returns the number that [Table.Number] gave key, if it did.
func (t *Table[K, V]) Find(key K) (number int32, found bool) {
	if t.hashed.buckets == nil {
		return 0, false
	}
	number, free := t.probe(key, uint32(maphash.Comparable(t.hashed.seed, key)))
	return number, free == nil
}

// probe returns the number of key, or else the slot that it would take.
func (t *Table[K, V]) probe(key K, hash uint32) (number int32, free *slot) {
	b := t.hashed.bucketOf(hash)
	for at := hash; ; at++ {
		switch s := &b.slots[at%bucketSize]; {
		case s.taken == 0:
			return 0, s
		case s.hash == hash && t.At(s.taken-1).Key == key:
			return s.taken - 1, nil
		}
	}
}

const directSize = 1024

// FindAt returns the number that [Table.NumberAt] gave the key at a place, or -1.
// Unlike that, it is small enough to be inlined.
func (t *Table[K, V]) FindAt(place uint32) int32 {
	if run := int(place / directSize); run < len(t.direct) && t.direct[run] != nil {
		return t.direct[run][place%directSize] - 1
	}
	return -1
}

// NumberAt is [Table.Number] for a key that has a place which no other key has.
// Memory is set aside for each run of 1,024 places in use.
func (t *Table[K, V]) NumberAt(place uint32, key K) (number int32, isNew bool) {
	run := int(place / directSize)
	if run >= len(t.direct) || t.direct[run] == nil {
		t.addRun(run)
	}
	taken := &t.direct[run][place%directSize]
	if *taken != 0 {
		return *taken - 1, false
	}
	// This is Add, which is too large to be inlined.
	number = t.count
	if number%pageSize == 0 {
		t.addPage(key)
	}
	*taken, t.count, t.At(number).Key = number+1, number+1, key
	return number, true
}

func (t *Table[K, V]) addRun(run int) {
	if more := run + 1 - len(t.direct); more > 0 {
		t.direct = append(t.direct, make([]*[directSize]int32, more)...)
		t.bytes += 8 * int64(more)
	}
	t.direct[run] = take(&t.spare.runs)
	clear(t.direct[run][:])
	t.bytes += 4 * directSize
}
