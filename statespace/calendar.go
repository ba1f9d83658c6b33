package statespace

import (
	"math"
	"math/bits"
	"unsafe"
)

const (
	// days is the number of a calendar's buckets, of which the entries at its start fill a quarter.
	days = 1024
	// mostWaiting bounds the work of emptying one bucket.
	mostWaiting = 1 << 14
)

// calendar holds entries that are not due yet, unsorted, in a ring of buckets by
// f. Where f rises slowly, as in A*, this keeps the heap of due ones tiny.
type calendar struct {
	// An entry's day is f × scale. Those after today, and within the ring, may wait.
	scale, dayLength float64
	today            int64
	// due is the first day on which an entry waits, if any does.
	due     int64
	waiting int
	// No key that waits is below least. Now is the last key that left OPEN.
	least, now uint64
	// A day's entries are a list in slots. Numbers count from 1, and 0 ends a list.
	first    [days]uint16
	occupied [days / 64]uint64
	slots    []slot
	free     uint16
	// counted is how much of its memory OPEN has counted.
	counted int64
}

type slot struct {
	entry
	next uint16
}

// newCalendar returns one that suits entries like those in h, or nil if their f's are too close.
func newCalendar(h minHeap) *calendar {
	least, most := h[0].f(), 0.0
	for _, e := range h {
		most = max(most, e.f())
	}
	if most-least <= 1e-6*most+1e-100 {
		return nil
	}
	c := &calendar{scale: days / 4 / (most - least), slots: make([]slot, 1, 4*len(h))}
	c.today, c.dayLength = c.day(h[0]), 1/c.scale
	return c
}

func (e entry) f() float64 { return math.Float64frombits(e.key) }

func (c *calendar) day(e entry) int64 {
	if day := e.f() * c.scale; day < 1<<60 {
		return int64(day)
	}
	return 1 << 60
}

// postpone takes e if its day is within the ring, and reports whether it did.
func (c *calendar) postpone(e entry) bool {
	day := c.day(e)
	if uint64(day-c.today-1) >= days-1 || c.waiting == mostWaiting {
		return false
	}
	at, bucket := c.free, uint(day)%days
	if at == 0 {
		at, c.slots = uint16(len(c.slots)), append(c.slots, slot{})
	}
	s := &c.slots[at]
	c.free, s.entry, s.next, c.first[bucket] = s.next, e, c.first[bucket], at
	c.occupied[bucket/64] |= 1 << (bucket % 64)
	if c.waiting++; c.waiting == 1 || day < c.due {
		c.setDue(day)
	}
	return true
}

func (c *calendar) setDue(day int64) {
	// The margin is far above the rounding errors of a day.
	c.due, c.least = day, math.Float64bits(float64(day)*c.dayLength*(1-1e-14))
}

// release moves on to the first day that has entries, and hands them to o.
func (c *calendar) release(o *openList) {
	bytes := int64(unsafe.Sizeof(*c)) + int64(cap(c.slots))*int64(unsafe.Sizeof(slot{}))
	o.bytes, c.counted, c.today = o.bytes+bytes-c.counted, bytes, c.due
	bucket := uint(c.due) % days
	for at := c.first[bucket]; at != 0; c.waiting-- {
		s := &c.slots[at]
		if !o.isStale(s.entry) {
			o.admit(s.entry)
		}
		at, s.next, c.free = s.next, c.free, at
	}
	c.first[bucket] = 0
	c.occupied[bucket/64] &^= 1 << (bucket % 64)
	for c.waiting > 0 {
		if ahead := c.occupied[bucket/64] >> (bucket % 64); ahead != 0 {
			c.setDue(c.due + int64(bits.TrailingZeros64(ahead)))
			return
		}
		c.due += int64(64 - bucket%64)
		bucket = uint(c.due) % days
	}
}
