package statespace

import (
	"cmp"
	"errors"
	"math"
	"time"

	"github.com/boyi-engine/boyi/internal/searchkit/meter"
	"github.com/boyi-engine/boyi/internal/searchkit/rounding"
)

// DefaultMemory is the memory limit, in bytes, of a search that sets none.
const DefaultMemory = meter.DefaultMemory

// Limits end a search; the first one reached does. A zero field sets no limit,
// except for Memory.
type Limits struct {
	// Nodes is the most nodes to expand.
	Nodes int64
	// MoveTime is the longest to search.
	MoveTime time.Duration
	// Depth is the most steps on a path.
	Depth int
	// Cost is the most that a path may cost, give or take the rounding of a sum
	// of decimals.
	Cost float64
	// Memory is the most bytes to hold, up to three quarters of the machine's.
	// Zero means [DefaultMemory], or a quarter of the machine's if that is less.
	// It is an estimate, checked before each expansion, that leaves out the result.
	Memory int64
}

// Validate returns an error if a limit is negative or not a number.
func (l Limits) Validate() error {
	if l.Nodes < 0 || l.MoveTime < 0 || l.Depth < 0 || l.Memory < 0 || l.Cost < 0 || math.IsNaN(l.Cost) {
		return errors.New("a limit must be a number that is not negative")
	}
	return nil
}

const noDepthLimit = math.MaxInt32

// filled returns l with a depth, cost and memory that can be compared with.
func (l Limits) filled() Limits {
	l.Depth = min(cmp.Or(l.Depth, noDepthLimit), noDepthLimit)
	l.Cost = min(rounding.Up(cmp.Or(l.Cost, math.MaxFloat64)), math.MaxFloat64)
	l.Memory = meter.Allowed(l.Memory)
	return l
}

// Limit names what ended a search early.
type Limit string

// The limits. NoLimit means that the search ran to its end.
const (
	NoLimit     Limit = ""
	NodeLimit   Limit = meter.Nodes
	TimeLimit   Limit = meter.Time
	DepthLimit  Limit = "depth"
	CostLimit   Limit = "cost"
	MemoryLimit Limit = meter.Memory
	// Cancelled means that the context ended, or that the listener said stop.
	Cancelled Limit = meter.Cancelled
)
