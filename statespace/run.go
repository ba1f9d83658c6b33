package statespace

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/boyi-engine/boyi/internal/searchkit/meter"
)

// control is the part of a search that does not depend on the type of state.
type control struct {
	Summary
	meter      meter.Meter
	holder     Holder
	limits     Limits
	algorithm  Algorithm
	traits     Traits
	weight     float64
	admissible bool
	count      bool
	tieBreak   TieBreak
	// testsEarly says that the goal test is at generation.
	testsEarly bool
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
	// problem is the given one, with its successors in the order asked for.
	problem, given Problem[S]
	name           func(S) string
	start          S
	heuristic      Heuristic[S]
	listen         func(Event[S]) bool
}

func newRun[S comparable](ctx context.Context, p Problem[S], start S, o Options[S]) *run[S] {
	r := &run[S]{problem: p, given: p, name: o.Name, start: start, listen: o.Listen, control: control{
		meter:  meter.New(ctx, o.Limits.Nodes, o.Limits.MoveTime, o.Limits.Memory),
		limits: o.Limits.filled(), algorithm: o.Algorithm,
		weight: cmp.Or(o.Weight, 1), count: o.Count, hiddenCost: math.Inf(1),
		tieBreak: o.TieBreak, testsEarly: o.GoalTest == AtGeneration,
	}}
	if o.Name == nil {
		r.name = func(s S) string { return fmt.Sprint(s) }
	}
	r.holder, _ = p.(Holder)
	if d, ok := p.(Describer); ok {
		r.traits = d.Traits()
	}
	if o.Algorithm.Informed() {
		r.heuristic = o.Heuristic
	}
	if o.Order != nil {
		r.problem = reordered[S]{p, o.Order}
	}
	if o.Order != nil || r.testsEarly {
		r.heuristic.Walk = nil // It keeps its own order, and hides its states.
	}
	r.admissible = r.heuristic.admissible()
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
	return (c.meter.Due(c.Expanded, bytes) || c.halted) && c.poll(bytes)
}

func (c *control) poll(bytes int64) bool {
	limit := Cancelled
	if c.holder != nil {
		bytes += c.holder.HeldBytes()
	}
	if !c.halted {
		limit = Limit(c.meter.Poll(c.Expanded, bytes))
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
		return !c.testsEarly || c.traits.EqualCosts
	case BreadthFirst, IterativeDeepening:
		return c.traits.EqualCosts
	default:
		return c.algorithm.Weighted() && c.admissible && c.weight <= 1 && (!c.testsEarly || c.algorithm == IDAStar)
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
	r.Optimal = r.Status == Solved && (r.Cost == 0 || r.traits.EqualSolutions || r.findsOptimum() && r.Cost <= r.hiddenCost)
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
