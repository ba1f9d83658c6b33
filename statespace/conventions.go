package statespace

import (
	"cmp"
	"container/heap"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unsafe"
)

// TieBreak says which of the nodes on OPEN with the least f is taken first. A
// node is as old as its first generation, however its path changed since. The
// zero value means [Deeper].
type TieBreak string

// The tie-breaks. What one leaves tied goes to the older node.
const (
	Deeper TieBreak = "deep"
	// Older makes a queue of equal nodes, and Newer a stack.
	Older TieBreak = "fifo"
	Newer TieBreak = "lifo"
	// LesserH takes the node that seems nearest to a goal.
	LesserH TieBreak = "h"
	// ByName takes the first state by [CompareNames].
	ByName TieBreak = "name"
)

// TieBreaks returns every tie-break, the default first.
func TieBreaks() []TieBreak { return []TieBreak{Deeper, Older, Newer, LesserH, ByName} }

// IsDefault reports whether t means [Deeper].
func (t TieBreak) IsDefault() bool { return t == "" || t == Deeper }

// Rank is what places a node on OPEN. Its fields are those of an [Event], and
// the name of the state.
type Rank struct {
	F, H        float64
	Depth, Node int
	Name        string
}

// Compare returns a negative number if a leaves OPEN before b, and a positive
// one if it leaves after.
func (t TieBreak) Compare(a, b Rank) int {
	if a.F != b.F {
		return cmp.Compare(a.F, b.F)
	}
	byAge := cmp.Compare(a.Node, b.Node)
	switch t {
	case Older:
		return byAge
	case Newer:
		return -byAge
	case LesserH:
		return cmp.Or(cmp.Compare(a.H, b.H), byAge)
	case ByName:
		return cmp.Or(CompareNames(a.Name, b.Name), byAge)
	default:
		return cmp.Or(cmp.Compare(b.Depth, a.Depth), byAge)
	}
}

// CompareNames orders names alphabetically, in any letter case, and the whole
// numbers in them by value: n2 comes before N10.
func CompareNames(a, b string) int {
	const digits = "0123456789"
	for x, y := strings.ToLower(a), strings.ToLower(b); x != y; {
		m, n := len(x)-len(strings.TrimLeft(x, digits)), len(y)-len(strings.TrimLeft(y, digits))
		if m == 0 || n == 0 {
			m, n = min(len(x), 1), min(len(y), 1)
		}
		if order := cmp.Or(cmp.Compare(m, n), cmp.Compare(x[:m], y[:n])); order != 0 {
			return order
		}
		x, y = x[m:], y[n:]
	}
	return cmp.Compare(a, b)
}

// GoalTest says when a node is tested for being a goal. The zero value means
// [AtExpansion].
type GoalTest string

// The goal tests.
const (
	// AtExpansion tests a node when its turn comes.
	AtExpansion GoalTest = "expansion"
	// AtGeneration tests a node as it is made, and makes none after a goal. A*
	// and uniform-cost search may then miss the cheapest path. IDA* takes only
	// a goal within its bound.
	AtGeneration GoalTest = "generation"
)

func (o Options[S]) validateConventions() error {
	switch {
	case o.TieBreak != "" && !slices.Contains(TieBreaks(), o.TieBreak):
		return fmt.Errorf("unknown tie-break %.40q: there are %v", o.TieBreak, TieBreaks())
	case o.GoalTest != "" && o.GoalTest != AtExpansion && o.GoalTest != AtGeneration:
		return fmt.Errorf("unknown goal test %.40q: it is at %s or at %s", o.GoalTest, AtExpansion, AtGeneration)
	case !o.TieBreak.IsDefault() && !o.Algorithm.KeepsClosed():
		return fmt.Errorf("%v takes no tie-break, but an operator order: bfs, dfs, ucs, greedy and astar take both", o.Algorithm)
	case o.GoalTest == AtGeneration && o.Algorithm == SMAStar:
		return errors.New("smastar tests for a goal only at expansion")
	case o.GoalTest == AtGeneration && o.Count:
		return errors.New("solutions are counted only with the goal test at expansion")
	}
	return nil
}

// reordered is a problem with its successors in another order.
type reordered[S comparable] struct {
	Problem[S]
	order func([]Step[S])
}

// Successors implements [Problem].
func (p reordered[S]) Successors(s S, buf []Step[S]) []Step[S] {
	first := len(buf)
	buf = p.Problem.Successors(s, buf)
	p.order(buf[first:])
	return buf
}

// rankedList is OPEN under a tie-break that an [entry] has no room for.
type rankedList struct {
	ranks    []Rank
	tieBreak TieBreak
	bytes    int64
}

func (l *rankedList) Len() int           { return len(l.ranks) }
func (l *rankedList) Less(i, j int) bool { return l.tieBreak.Compare(l.ranks[i], l.ranks[j]) < 0 }
func (l *rankedList) Swap(i, j int)      { l.ranks[i], l.ranks[j] = l.ranks[j], l.ranks[i] }

func (l *rankedList) Push(x any) {
	r := x.(Rank)
	l.ranks, l.bytes = append(l.ranks, r), l.bytes+r.bytes()
}

func (l *rankedList) Pop() any {
	last := len(l.ranks) - 1
	r := l.ranks[last]
	l.ranks[last], l.ranks, l.bytes = Rank{}, l.ranks[:last], l.bytes-r.bytes()
	return r
}

func (r Rank) bytes() int64 { return sliceOverhead*int64(unsafe.Sizeof(r)) + int64(len(r.Name)) }

func (l *rankedList) pop() (e entry, ok bool) {
	if l.Len() == 0 {
		return entry{}, false
	}
	r := heap.Pop(l).(Rank)
	return newEntry(0, int32(r.Depth), int32(r.Node)), true
}
