package andor

import (
	"context"
	"math"

	"github.com/boyi-engine/boyi/internal/searchkit/rounding"
	"github.com/boyi-engine/boyi/statespace"
)

// Search solves root by AO*. It expands the leftmost tip of the hope tree, the
// cheapest partial solution, and revises costs and labels upwards, until the
// root is solved or unsolvable. Of equally cheap connectors it marks a solved
// one, or else the first.
//
// In a graph that is both deep and shared, each step may revise every ancestor.
// Once that work dwarfs the graph, Search expands many nodes between revisions,
// unless it has a listener or a depth limit. It may then expand some that the
// textbook would not, but an optimal cost is the same.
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
		limit = ceiling{cost: rounding.Up(o.Limits.Cost)}
	}
	// While the root is on the path, its cost is stale but known to be within limit.
	for s.tell(0); s.going() && s.vertices[0].label == Unsolved && limit.admits(s.vertices[0].cost); {
		switch tip, depth := s.descend(limit); {
		case tip == none:
			s.rebuild()
		case o.Limits.Depth > 0 && int(depth) >= o.Limits.Depth:
			s.limit = statespace.DepthLimit
		case s.work > freeWork+workPerArm*int64(len(s.arms)) && o.Listen == nil && o.Limits.Depth == 0:
			s.rush(tip)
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

// The steps of walks and revisions that the textbook's order may cost.
const (
	freeWork   = 1 << 20
	workPerArm = 128
)

// rush lets the graph grow by an eighth, first below tip, and only then revises.
func (s *search[N]) rush(tip int32) {
	s.retreat(0)
	below := int32(len(s.vertices))
	last := s.expanded + int64(below/8)
	if s.mayExpand() {
		s.expand(tip)
	}
	s.expandFrom(below, last)
	s.expandFrom(0, last)
	s.rebuild()
}

// expandFrom expands the open vertices from first on, until there have been
// most expansions in all. It returns the last one, or else the root.
func (s *search[N]) expandFrom(first int32, most int64) (last int32) {
	for n := first; int(n) < len(s.vertices) && s.expanded < most && s.going(); n++ {
		if v := &s.vertices[n]; v.label == Unsolved && !v.expanded && s.mayExpand() {
			s.expand(n)
			last = n
		}
	}
	return last
}

// Exhaustive generates every node that can be reached from root, and only then
// works out costs, so that each node of the result's Graph has its true cost
// and label. It ignores the heuristic and the depth limit, and tells a listener
// only the first step and the last. Otherwise it is like [Search].
//
// Its time is nearly linear in the size of the graph, whatever the shape.
func Exhaustive[N comparable](ctx context.Context, p Problem[N], root N, o Options[N]) (Result[N], error) {
	o.Heuristic = statespace.Heuristic[N]{}
	s, err := newSearch(ctx, p, root, o)
	if err != nil {
		return Result[N]{}, err
	}
	s.tell(0)
	last := s.expandFrom(0, math.MaxInt64)
	s.rebuild()
	s.tell(last)
	r, err := s.result()
	if err == nil && s.limit != statespace.NoLimit {
		// The root's label may be final, but those of other nodes are not.
		r.Status, r.Limit, r.Optimal = statespace.Limited, s.limit, false
	}
	return r, err
}

func (s *search[N]) tell(expanded int32) {
	if s.options.Listen == nil || !s.going() {
		return
	}
	s.retreat(0)
	if !s.options.Listen(Event[N]{s.expanded, s.problemOf(expanded), Graph[N]{s}}) {
		s.limit = statespace.Cancelled
	}
}

func (s *search[N]) result() (Result[N], error) {
	root, o := s.vertices[0], s.options
	if s.err != nil {
		return Result[N]{}, s.err
	}
	r := Result[N]{Graph: Graph[N]{s}}
	r.Expanded, r.Generated = s.expanded, s.generated-1
	switch {
	case root.label == Unsolvable:
		r.Status = statespace.Unsolvable
	case o.Limits.Cost > 0 && root.cost > rounding.Up(o.Limits.Cost):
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
