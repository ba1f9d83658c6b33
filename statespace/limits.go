package statespace

import (
	"context"
	"errors"
	"math"
	"runtime"
	"time"

	"github.com/boyi-engine/boyi/internal/tablemem"
)

// DefaultMemory is the memory limit, in bytes, of a search that sets none.
const DefaultMemory = 1 << 30

// Limits end a search early. Zero means no limit, except for Memory.
type Limits struct {
	// Nodes is the most nodes to expand.
	Nodes int64
	// MoveTime is the longest to search.
	MoveTime time.Duration
	// Depth is the most steps on a path.
	Depth int
	// Cost is the most that a path may cost.
	Cost float64
	// Memory is the most bytes to hold, up to three quarters of the machine's.
	// Zero means [DefaultMemory], or a quarter of the machine's if that is less.
	Memory int64
}

// Validate returns an error if a limit is negative or not a number.
func (l Limits) Validate() error {
	if l.Nodes < 0 || l.MoveTime < 0 || l.Depth < 0 || l.Memory < 0 || l.Cost < 0 || math.IsNaN(l.Cost) {
		return errors.New("a limit must be a number that is not negative")
	}
	return nil
}

// filled returns l with each absent limit replaced by one that is never met.
func (l Limits) filled() Limits {
	if l.Nodes == 0 {
		l.Nodes = math.MaxInt64
	}
	if l.Depth == 0 {
		l.Depth = math.MaxInt32
	}
	if l.Cost == 0 || l.Cost > math.MaxFloat64 {
		l.Cost = math.MaxFloat64
	}
	machine := int64(tablemem.MachineBytes())
	if l.Memory == 0 {
		l.Memory = min(DefaultMemory, machine/4)
	}
	l.Memory = min(l.Memory, machine/4*3)
	return l
}

// Limit names what ended a search early.
type Limit string

// The limits. NoLimit means that the search ran to its end.
const (
	NoLimit     Limit = ""
	NodeLimit   Limit = "nodes"
	TimeLimit   Limit = "time"
	DepthLimit  Limit = "depth"
	CostLimit   Limit = "cost"
	MemoryLimit Limit = "memory"
	// Cancelled means that the context ended, or that the listener said stop.
	Cancelled Limit = "cancelled"
)

// The clock is read about once in this time, however long an expansion takes.
const (
	pollInterval  = 250 * time.Microsecond
	yieldInterval = time.Millisecond
	maxStride     = 1024
)

// Meter watches a context and the node, time and memory limits for one search.
type Meter struct {
	ctx             context.Context
	limits          Limits
	began           time.Time
	polled, yielded time.Duration
	next, stride    int64
	memoryAllowed   int64
}

// NewMeter starts the clock of a search.
func NewMeter(ctx context.Context, limits Limits) Meter {
	limits = limits.filled()
	return Meter{ctx: ctx, limits: limits, began: time.Now(), stride: 1, memoryAllowed: limits.Memory}
}

// Check returns the limit that forbids another expansion, or [NoLimit], when
// expanded nodes have been expanded and bytes are held. It is cheap enough to
// call before each one.
func (m *Meter) Check(expanded, bytes int64) Limit {
	if expanded < m.next && bytes <= m.memoryAllowed {
		return NoLimit
	}
	return m.poll(expanded, bytes)
}

func (m *Meter) poll(expanded, bytes int64) Limit {
	now := m.Elapsed()
	if now-m.yielded > yieldInterval {
		// On a single processor, whatever would cancel the search needs a turn.
		m.yielded = now
		runtime.Gosched()
	}
	switch {
	case m.ctx.Err() != nil:
		return Cancelled
	case expanded >= m.limits.Nodes:
		return NodeLimit
	case bytes > m.memoryAllowed:
		return MemoryLimit
	case m.limits.MoveTime > 0 && now >= m.limits.MoveTime:
		return TimeLimit
	}
	if now-m.polled < pollInterval {
		m.stride = min(2*m.stride, maxStride)
	} else {
		m.stride = max(m.stride/2, 1)
	}
	m.polled, m.next = now, min(expanded+m.stride, m.limits.Nodes)
	return NoLimit
}

// Elapsed returns the time since [NewMeter].
func (m *Meter) Elapsed() time.Duration { return time.Since(m.began) }
