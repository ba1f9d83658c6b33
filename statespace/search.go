package statespace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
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
	// and Backtracking, those of the fewest steps for IterativeDeepening, and
	// the cheapest for IDAStar, which then needs an admissible h.
	Count bool
	// Order, if set, rearranges the successors of a state, the same way each time.
	Order func(steps []Step[S])
	// TieBreak is for the searches that keep CLOSED. Name gives [ByName] the
	// name of a state; the default is fmt.Sprint.
	TieBreak TieBreak
	Name     func(S) string
	// GoalTest must be at expansion for SMA* and for a count.
	GoalTest GoalTest
	// Listen, if set, is told each event, and returns false to stop the search.
	Listen func(Event[S]) bool
}

// Validate returns an error if the options cannot be used together.
func (o Options[S]) Validate() error {
	switch {
	case int(o.Algorithm) >= len(algorithmNames):
		return fmt.Errorf("unknown %v", o.Algorithm)
	case !isCost(o.Weight):
		return fmt.Errorf("the weight %v is not a positive number up to %v", o.Weight, MaxCost)
	case o.Weight != 0 && o.Weight != 1 && !o.Algorithm.Weighted():
		return fmt.Errorf("%v takes no weight: astar, idastar and smastar do", o.Algorithm)
	case o.Count && !o.Algorithm.Counts():
		return fmt.Errorf("%v cannot count solutions: backtrack, dls, ids and idastar can", o.Algorithm)
	case o.Count && o.Algorithm == IDAStar && (o.Weight > 1 || !o.Heuristic.admissible()):
		return errors.New("idastar can count the cheapest solutions only with an admissible heuristic and no weight")
	case o.Algorithm == DepthLimited && o.Limits.Depth == 0:
		return errors.New("dls needs a depth limit")
	case o.Capacity < 0:
		return errors.New("the capacity must not be negative")
	case o.Capacity > 0 && o.Algorithm != SMAStar:
		return fmt.Errorf("%v takes no capacity: smastar does", o.Algorithm)
	}
	return cmp.Or(o.validateConventions(), o.Limits.Validate())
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
