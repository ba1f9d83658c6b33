package andor

import (
	"context"
	"fmt"
	"math"
	"unsafe"

	"github.com/boyi-engine/boyi/statespace"
)

// Search solves root by AO*. It expands the leftmost tip of the hope tree, the
// cheapest partial solution, and revises costs and labels upwards, until the
// root is solved or unsolvable. Of equally cheap connectors it marks a solved
// one, or else the first.
//
// When ctx ends or a limit is met, it returns the hope tree so far. The error
// is [ErrOverflow], or names an option, cost or estimate that makes no sense.
func Search[N comparable](ctx context.Context, p Problem[N], root N, o Options[N]) (Result[N], error) {
	s, err := newSearch(ctx, p, root, o)
	if err != nil {
		return Result[N]{}, err
	}
	limit := ceiling{MaxCost, true}
	if o.Limits.Cost > 0 && o.Limits.Cost < MaxCost {
		limit = ceiling{cost: o.Limits.Cost}
	}
	// While the root is on the path, its cost is stale but known to be within limit.
	for s.tell(0); s.going() && s.vertices[0].label == Unsolved && limit.admits(s.vertices[0].cost); {
		switch tip, depth := s.descend(limit); {
		case tip == none:
			s.rebuild()
		case o.Limits.Depth > 0 && int(depth) >= o.Limits.Depth:
			s.limit = statespace.DepthLimit
		case s.mayExpand():
			s.expand(tip)
			s.sink(tip)
			s.ascend(tip)
			s.tell(tip)
		}
	}
	s.retreat(0)
	return s.result()
}

// Explore generates every node that can be reached from root, and only then
// works out costs, so that each node of the result's Graph has its true cost
// and label. It ignores the heuristic and the depth limit, and tells a listener
// only the first step and the last. Otherwise it is like [Search].
//
// Its time is nearly linear in the size of the graph, whatever the shape.
func Explore[N comparable](ctx context.Context, p Problem[N], root N, o Options[N]) (Result[N], error) {
	o.Heuristic = statespace.Heuristic[N]{}
	s, err := newSearch(ctx, p, root, o)
	if err != nil {
		return Result[N]{}, err
	}
	s.tell(0)
	last := int32(0)
	for n := int32(0); int(n) < len(s.vertices) && s.going(); n++ {
		if v := &s.vertices[n]; v.label == Unsolved && !v.expanded && s.mayExpand() {
			s.expand(n)
			last = n
		}
	}
	s.rebuild()
	s.tell(last)
	r, err := s.result()
	if err == nil && s.limit != statespace.NoLimit {
		// The root's label may be final, but those of other nodes are not.
		r.Status, r.Limit, r.Optimal = statespace.Limited, s.limit, false
	}
	return r, err
}

// search generates a network from a problem.
type search[N comparable] struct {
	network
	problem  Problem[N]
	holder   Holder // problem, if it is one
	options  Options[N]
	nodes    []N // by vertex
	index    map[N]int32
	meter    statespace.Meter
	expanded int64
	// limit or err is set once the search must stop.
	limit statespace.Limit
	err   error

	reduced  []Connector[N]
	interned []Connector[int32]
	parts    []int32
}

func newSearch[N comparable](ctx context.Context, p Problem[N], root N, o Options[N]) (*search[N], error) {
	if o.Rule > Max {
		return nil, fmt.Errorf("unknown cost rule %d", o.Rule)
	}
	if err := o.Limits.Validate(); err != nil {
		return nil, err
	}
	s := &search[N]{network: network{rule: o.Rule}, problem: p, options: o, index: map[N]int32{}, meter: statespace.NewMeter(ctx, o.Limits)}
	s.holder, _ = p.(Holder)
	s.intern(root)
	return s, s.err
}

func (s *search[N]) going() bool { return s.limit == statespace.NoLimit && s.err == nil }

// mayExpand asks the limits, and records the one that says no.
func (s *search[N]) mayExpand() bool {
	var node N
	// While a slice doubles, its old and new memory are both held.
	bytes := int64(3 * (uintptr(cap(s.vertices))*unsafe.Sizeof(vertex{}) + uintptr(cap(s.path))*unsafe.Sizeof(stage{}) +
		uintptr(cap(s.connectors))*unsafe.Sizeof(connector{}) + uintptr(cap(s.arms))*unsafe.Sizeof(arm{}) +
		uintptr(cap(s.nodes)+len(s.index))*unsafe.Sizeof(node)))
	if s.holder != nil {
		bytes += s.holder.HeldBytes()
	}
	s.limit = s.meter.Check(s.expanded, bytes)
	if max(len(s.arms), len(s.connectors)) > math.MaxInt32/2 {
		s.limit = statespace.MemoryLimit
	}
	return s.limit == statespace.NoLimit
}

// intern returns the vertex of n, which it makes if n is new.
func (s *search[N]) intern(n N) int32 {
	if v, ok := s.index[n]; ok {
		return v
	}
	terminal, h := s.problem.Terminal(n), 0.0
	if estimate := s.options.Heuristic.Estimate; estimate != nil && !terminal {
		if h = estimate(n); h < 0 || math.IsNaN(h) {
			s.err, h = fmt.Errorf("the estimate of %v is %v: it must be a number that is not negative", n, h), 0
		}
	}
	if h != infinity {
		h = min(h, MaxCost)
	}
	v := s.addVertex(h, terminal)
	s.index[n], s.nodes = v, push(s.nodes, n)
	return v
}

func (s *search[N]) expand(n int32) {
	s.expanded++
	s.interned, s.parts = s.interned[:0], s.parts[:0]
	s.reduced = s.problem.Reduce(s.nodes[n], s.reduced[:0])
	for _, c := range s.reduced {
		if c.Cost < 0 || c.Cost == infinity || math.IsNaN(c.Cost) {
			s.err = fmt.Errorf("a connector from %v costs %v: a cost must be finite and not negative", s.nodes[n], c.Cost)
			break
		}
		first := len(s.parts)
		for _, part := range c.Parts {
			s.parts = append(s.parts, s.intern(part))
		}
		s.interned = append(s.interned, Connector[int32]{s.parts[first:], c.Cost})
	}
	s.connect(n, s.interned)
	s.nodes = append(s.nodes, make([]N, len(s.vertices)-len(s.nodes))...) // for bundles
}

func (s *search[N]) tell(expanded int32) {
	if s.options.Listen == nil || !s.going() {
		return
	}
	s.retreat(0)
	if !s.options.Listen(Step[N]{s.expanded, s.nodes[expanded], Graph[N]{s}}) {
		s.limit = statespace.Cancelled
	}
}

func (s *search[N]) result() (Result[N], error) {
	root, o := s.vertices[0], s.options
	if s.err != nil {
		return Result[N]{}, s.err
	}
	r := Result[N]{Graph: Graph[N]{s}}
	r.Expanded, r.Generated = s.expanded, int64(len(s.index)-1)
	switch {
	case root.label == Unsolvable:
		r.Status = statespace.Unsolvable
	case o.Limits.Cost > 0 && root.cost > o.Limits.Cost:
		r.Status, r.Limit = statespace.Limited, statespace.CostLimit
	case root.cost >= MaxCost:
		return Result[N]{}, ErrOverflow
	case root.label == Solved:
		r.Status, r.Optimal = statespace.Solved, o.Heuristic.Estimate == nil || o.Heuristic.Admissible
	default:
		r.Status, r.Limit = statespace.Limited, s.limit
	}
	if r.Solution = r.Graph.HopeTree(); len(r.Solution) > 0 {
		r.Cost, r.Length = root.cost, len(r.Solution)-1
	}
	r.Elapsed = s.meter.Elapsed()
	return r, nil
}
