package statespace

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
)

// Options say how to search. The zero value is A* with h = 0.
type Options[S any] struct {
	Algorithm Algorithm
	// Heuristic is ignored by blind algorithms.
	Heuristic Heuristic[S]
	// Weight multiplies h in A*, IDA* and SMA*; zero means 1. Above 1 the
	// search is faster, and an admissible h keeps the cost within that factor
	// of the optimum.
	Weight float64
	Limits Limits
	// Capacity is the most nodes that SMA* holds; zero means as many as fit in
	// Limits.Memory. A path of n steps needs n+1.
	Capacity int
	// Count makes a search go on after its first solution, and count the paths
	// to a goal that repeat no state: all within the limits for DepthLimited
	// and Backtracking, and those of the last round for IterativeDeepening and
	// IDAStar.
	Count bool
	// Listen, if set, is told each event, and returns false to stop the search.
	Listen func(Event[S]) bool
}

// Validate returns an error if the options cannot be used together.
func (o Options[S]) Validate() error {
	switch {
	case int(o.Algorithm) >= len(algorithmNames):
		return fmt.Errorf("unknown %v", o.Algorithm)
	case !isCost(o.Weight):
		return fmt.Errorf("the weight %v is not a positive number", o.Weight)
	case o.Weight != 0 && o.Weight != 1 && !o.Algorithm.Weighted():
		return fmt.Errorf("%v takes no weight: astar, idastar and smastar do", o.Algorithm)
	case o.Count && !o.Algorithm.Counts():
		return fmt.Errorf("%v cannot count solutions: backtrack, dls, ids and idastar can", o.Algorithm)
	case o.Algorithm == DepthLimited && o.Limits.Depth == 0:
		return errors.New("dls needs a depth limit")
	case o.Capacity < 0:
		return errors.New("the capacity must not be negative")
	}
	return o.Limits.Validate()
}

// Search looks for a path from start to a goal of p. When ctx ends or a limit
// is met, it returns the best partial path. The error is for options that
// make no sense, and for a step whose cost is out of range.
func Search[S comparable](ctx context.Context, p Problem[S], start S, o Options[S]) (Result[S], error) {
	if err := o.Validate(); err != nil {
		return Result[S]{}, err
	}
	r := newRun(ctx, p, start, o)
	var path []Step[S]
	switch screener, screens := p.(Screener[S]); {
	case screens && screener.Unsolvable(start):
		r.Status = Unsolvable
	case o.Algorithm.KeepsClosed():
		path = searchGraph(r)
	case o.Algorithm == SMAStar:
		path = searchBounded(r, o.Capacity)
	default:
		path = searchDepthFirst(r)
	}
	if r.err != nil {
		return Result[S]{}, r.err
	}
	return r.result(path), nil
}

// Events returns the events of a search, which runs only as far as they are
// read. When it ends, its result and error are passed to done, unless that is
// nil. The listener in o is not used.
func Events[S comparable](ctx context.Context, p Problem[S], start S, o Options[S], done func(Result[S], error)) iter.Seq[Event[S]] {
	return func(yield func(Event[S]) bool) {
		o.Listen = yield
		result, err := Search(ctx, p, start, o)
		if done != nil {
			done(result, err)
		}
	}
}

// control is the part of a search that does not depend on the type of state.
type control struct {
	Summary
	meter      Meter
	limits     Limits
	algorithm  Algorithm
	traits     Traits
	weight     float64
	admissible bool
	count      bool
	// halted is set when the listener said stop or err was set.
	halted bool
	err    error
	// hiddenBy is the last limit that hid a node, and hiddenCost a lower bound
	// on the solutions that were hidden.
	hiddenBy   Limit
	hiddenCost float64
	// walkerBytes is the memory that the plain walker holds.
	walkerBytes int64
}

// run is one search.
type run[S comparable] struct {
	control
	problem   Problem[S]
	start     S
	heuristic Heuristic[S]
	listen    func(Event[S]) bool
}

func newRun[S comparable](ctx context.Context, p Problem[S], start S, o Options[S]) *run[S] {
	r := &run[S]{problem: p, start: start, listen: o.Listen, control: control{
		meter: NewMeter(ctx, o.Limits), limits: o.Limits.filled(), algorithm: o.Algorithm,
		weight: o.Weight, count: o.Count, hiddenCost: math.Inf(1),
	}}
	if r.weight == 0 {
		r.weight = 1
	}
	if d, ok := p.(Describer); ok {
		r.traits = d.Traits()
	}
	if o.Algorithm.Informed() {
		r.heuristic = o.Heuristic
	}
	r.admissible = r.heuristic.Admissible || r.heuristic.Estimate == nil
	return r
}

func (r *run[S]) estimate(s S) float64 {
	if r.heuristic.Estimate == nil {
		return 0
	}
	h := r.heuristic.Estimate(s)
	switch {
	case isCost(h), math.IsInf(h, 1) && r.admissible: // Only an admissible h may rule a state out.
		return h
	case h > MaxCost:
		return MaxCost
	}
	r.fail(fmt.Errorf("the estimate of %v is %v: it must be a number that is not negative", s, h))
	return 0
}

// emit must be called only when there is a listener, so that building the
// event costs nothing otherwise.
func (r *run[S]) emit(e Event[S]) {
	if !r.halted && !r.listen(e) {
		r.halted = true
	}
}

func isCost(c float64) bool { return c >= 0 && c <= MaxCost }

func (r *run[S]) refuseCost(from S, cost float64) {
	r.fail(fmt.Errorf("a step from %v costs %v: a cost must be from 0 to %v", from, cost, MaxCost))
}

func (c *control) fail(err error) { c.err, c.halted = err, true }

// stopped reports whether the search must end before another expansion, and
// if so records why.
func (c *control) stopped(bytes int64) bool {
	if c.Expanded < c.meter.next && bytes <= c.meter.memoryAllowed && !c.halted {
		return false
	}
	return c.poll(bytes)
}

func (c *control) poll(bytes int64) bool {
	limit := Cancelled
	if !c.halted {
		limit = c.meter.poll(c.Expanded, bytes)
	}
	if limit != NoLimit {
		c.Status, c.Limit = Limited, limit
	}
	return limit != NoLimit
}

// floor returns a lower bound on the cost of a solution through a node.
func (c *control) floor(g, h float64) float64 {
	if c.admissible {
		return g + h
	}
	return g
}

// hopeless reports whether no solution within the cost limit passes a node.
func (c *control) hopeless(g, h float64) bool {
	if c.floor(g, h) <= c.limits.Cost {
		return false
	}
	if h <= MaxCost {
		c.hide(CostLimit, g, h)
	}
	return true
}

// hide records that limit keeps the search from looking below a node.
func (c *control) hide(limit Limit, g, h float64) {
	c.hiddenBy, c.hiddenCost = limit, min(c.hiddenCost, c.floor(g, h))
}

// exhausted records that the search ran out of nodes.
func (c *control) exhausted() {
	c.Status, c.Limit = Unsolvable, c.hiddenBy
	if c.hiddenBy != NoLimit {
		c.Status = Limited
	}
}

// findsOptimum reports whether the algorithm, left alone, finds a cheapest path.
func (c *control) findsOptimum() bool {
	switch c.algorithm {
	case UniformCost:
		return true
	case BreadthFirst, IterativeDeepening:
		return c.traits.EqualCosts
	default:
		return c.algorithm.Weighted() && c.admissible && c.weight <= 1
	}
}

func (r *run[S]) result(path []Step[S]) Result[S] {
	if r.Status == Unsolvable {
		path = nil
	}
	for _, step := range path {
		r.Cost += step.Cost
	}
	r.Length = len(path)
	r.Optimal = r.Status == Solved && (r.traits.EqualSolutions || r.findsOptimum() && r.Cost <= r.hiddenCost)
	r.Elapsed = r.meter.Elapsed()
	return Result[S]{Summary: r.Summary, Path: path}
}

// frontrunner tracks where the best partial path ends.
type frontrunner struct {
	h, g  float64
	depth int
}

// beatenBy reports whether a node makes a better end, and if so takes it.
// Where nothing is known of the way ahead (h = 0), the deeper node is better.
func (f *frontrunner) beatenBy(g, h float64, depth int) bool {
	if h > f.h || h == f.h && (h == 0 && depth <= f.depth || h > 0 && g >= f.g) {
		return false
	}
	*f = frontrunner{h, g, depth}
	return true
}

// noFrontrunner loses to any node, so that a partial path has a step if it can.
func noFrontrunner() frontrunner { return frontrunner{h: math.Inf(1)} }
