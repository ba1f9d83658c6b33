// Package meter tells a single-agent search when to stop.
package meter

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"time"

	"github.com/boyi-engine/boyi/internal/searchkit/tablemem"
)

// What ends a search. They are the values of statespace.Limit.
const (
	Nodes     = "nodes"
	Time      = "time"
	Memory    = "memory"
	Cancelled = "cancelled"
)

// DefaultMemory is the memory limit, in bytes, of a search that sets none.
const DefaultMemory = 1 << 30

// The clock is read about once in pollInterval, however long a step takes. That
// is short, since steps may suddenly take a hundred times as long.
const (
	pollInterval  = 25 * time.Microsecond
	yieldInterval = time.Millisecond
	maxStride     = 512
)

// Meter watches a context and the node, time and memory limits of one search.
type Meter struct {
	next, memory    int64
	nodes, stride   int64
	ctx             context.Context
	began           time.Time
	time            time.Duration
	polled, yielded time.Duration
}

// New starts the clock. A limit of zero is none, except as [Allowed] says.
func New(ctx context.Context, nodes int64, limit time.Duration, memory int64) Meter {
	return Meter{
		ctx: ctx, began: time.Now(), stride: 1,
		nodes: cmp.Or(nodes, math.MaxInt64), time: cmp.Or(limit, math.MaxInt64), memory: Allowed(memory),
	}
}

// Allowed returns the bytes that a search may hold when it asks for memory: at
// most three quarters of the machine's. Zero asks for [DefaultMemory], or a
// quarter of the machine's if that is less.
func Allowed(memory int64) int64 {
	quarter := int64(tablemem.MachineBytes() / 4)
	return min(cmp.Or(memory, min(DefaultMemory, quarter)), 3*quarter)
}

// Left returns what remains of a time limit after spent. It is zero, which sets
// no limit, only if limit is.
func Left(limit, spent time.Duration) time.Duration { return min(limit, max(limit-spent, 1)) }

// Due reports whether [Meter.Poll] must be asked before another expansion, when
// expanded nodes have been expanded and bytes are held.
func (m *Meter) Due(expanded, bytes int64) bool { return expanded >= m.next || bytes > m.memory }

// Check is [Meter.Poll], but cheap enough to call before each expansion.
func (m *Meter) Check(expanded, bytes int64) string {
	if !m.Due(expanded, bytes) {
		return ""
	}
	return m.Poll(expanded, bytes)
}

// Poll returns the limit that forbids another expansion, or "".
func (m *Meter) Poll(expanded, bytes int64) string {
	now := m.Elapsed()
	if now-m.yielded > yieldInterval {
		// On a single processor, whatever would cancel the search needs a turn.
		m.yielded = now
		runtime.Gosched()
	}
	switch {
	case m.ctx.Err() != nil:
		return Cancelled
	case expanded >= m.nodes:
		return Nodes
	case bytes > m.memory:
		return Memory
	case now >= m.time:
		return Time
	}
	fitting := m.stride * int64(pollInterval) / max(int64(now-m.polled), 1)
	m.stride = max(min(fitting, 2*m.stride, maxStride), 1)
	m.polled, m.next = now, min(expanded+m.stride, m.nodes)
	return ""
}

// Elapsed returns the time since [New].
func (m *Meter) Elapsed() time.Duration { return time.Since(m.began) }

// Watch returns a function that returns ctx's error within about a millisecond
// of its end. It is cheap enough for each step of building a heuristic's table.
func Watch(ctx context.Context) func() error {
	m, steps := New(ctx, 0, 0, 0), int64(0)
	return func() error {
		if steps++; m.Check(steps, 0) == "" {
			return nil
		}
		return ctx.Err()
	}
}
