package andor

import (
	"context"
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/boyi-engine/boyi/internal/searchkit/meter"
	"github.com/boyi-engine/boyi/internal/searchkit/numbering"
	"github.com/boyi-engine/boyi/statespace"
)

// search generates a network from a problem.
type search[N comparable] struct {
	network
	problem Problem[N]
	holder  statespace.Holder // problem, if it is one
	options Options[N]
	nodes   numbering.Table[N, struct{}] // by vertex
	meter   meter.Meter
	// generated counts the vertices that are not bundles.
	expanded, generated int64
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
	s := &search[N]{network: network{rule: o.Rule}, problem: p, options: o}
	s.meter = meter.New(ctx, o.Limits.Nodes, o.Limits.MoveTime, o.Limits.Memory)
	s.holder, _ = p.(statespace.Holder)
	s.intern(root)
	return s, s.err
}

func (s *search[N]) going() bool { return s.limit == statespace.NoLimit && s.err == nil }

// mayExpand asks the limits, and records the one that says no.
func (s *search[N]) mayExpand() bool {
	// A slice that has doubled leaves as much garbage as it holds.
	bytes := s.nodes.Bytes() + 2*(bytesOf(s.vertices)+bytesOf(s.path)+bytesOf(s.connectors)+bytesOf(s.arms)+bytesOf(s.uses))
	if s.holder != nil {
		bytes += s.holder.HeldBytes()
	}
	s.limit = statespace.Limit(s.meter.Check(s.expanded, bytes))
	if max(len(s.uses), len(s.connectors)) > math.MaxInt32/2 {
		s.limit = statespace.MemoryLimit
	}
	return s.limit == statespace.NoLimit
}

func bytesOf[T any](s []T) int64 { return int64(cap(s)) * int64(unsafe.Sizeof(s[0])) }

// intern returns the vertex of n, which it makes if n is new.
func (s *search[N]) intern(n N) int32 {
	if v, isNew := s.nodes.Number(n); !isNew {
		return v
	}
	s.generated++
	terminal, h := s.problem.IsTerminal(n), 0.0
	if estimate := s.options.Heuristic.Estimate; estimate != nil && !terminal {
		if h = estimate(n); h < 0 || math.IsNaN(h) {
			s.err, h = fmt.Errorf("the estimate of %v is %v: it must be a number that is not negative", n, h), 0
		}
	}
	if h != infinity {
		h = min(h, MaxCost)
	}
	return s.addVertex(h, terminal)
}

func (s *search[N]) problemOf(vertex int32) N { return s.nodes.At(vertex).Key }

func (s *search[N]) expand(n int32) {
	s.expanded++
	s.interned, s.parts = s.interned[:0], s.parts[:0]
	s.reduced = s.problem.Reduce(s.problemOf(n), s.reduced[:0])
	for _, c := range s.reduced {
		if err := s.check(n, c); err != nil {
			s.err = err
			break
		}
		first := len(s.parts)
		for _, part := range c.Parts {
			s.parts = append(s.parts, s.intern(part))
		}
		s.interned = append(s.interned, Connector[int32]{s.parts[first:], c.Cost, c.Arcs})
	}
	s.connect(n, s.interned)
	for int(s.nodes.Len()) < len(s.vertices) {
		s.nodes.Add(*new(N)) // for a bundle
	}
}

func isNoCost(cost float64) bool { return cost < 0 || cost == infinity || math.IsNaN(cost) }

func (s *search[N]) check(n int32, c Connector[N]) error {
	cost := c.Cost
	if at := slices.IndexFunc(c.Arcs, isNoCost); at >= 0 {
		cost = c.Arcs[at]
	}
	switch {
	case isNoCost(cost):
		return fmt.Errorf("a connector from %v costs %v: a cost must be finite and not negative", s.problemOf(n), cost)
	case len(c.Arcs) != 0 && len(c.Arcs) != len(c.Parts):
		return fmt.Errorf("a connector from %v has %d parts, but costs for %d arcs", s.problemOf(n), len(c.Parts), len(c.Arcs))
	}
	return nil
}
