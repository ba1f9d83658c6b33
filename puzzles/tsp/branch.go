package tsp

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/boyi-engine/boyi/internal/searchkit/meter"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// branching is the statespace.Problem of narrowing all tours down to the
// shortest, after Volgenant and Jonker. Only the step to a goal costs anything.
// It serves one search, which must expand each state once.
type branching struct {
	forest
	ended func() bool
	// best is the shortest tour so far. No tour is shorter than proved.
	best           []int
	length, proved float64
	held           int64
}

// branch solves the rest of a tour by A* over sets of tours, each with tolls of
// its own, which bound far better than one set of tolls for all.
func (c *Cities) branch(ctx context.Context, start Tour, r puzzles.Request) (puzzles.Solution, error) {
	return c.errand(start).solve(ctx, r.Limits, (*errand).shortTour)
}

// shortTour returns the best tour that local search finds before ended reports true.
func (e *errand) shortTour(ended func() bool) []int {
	s := matrixSpace(e.distance)
	s.pinned = e.pinned == 1
	m := newImprover(s, s.regions())
	m.improve(int64(s.size*s.size/8), ended)
	return m.best()
}

// solve is branch, from the tour that guess returns.
func (e *errand) solve(ctx context.Context, limits statespace.Limits, guess func(*errand, func() bool) []int) (puzzles.Solution, error) {
	clock, steps := meter.New(ctx, 0, limits.MoveTime, 0), int64(0)
	b := &branching{forest: forest{errand: e}, ended: func() bool { steps++; return clock.Check(steps, 0) != "" }}
	b.best = guess(e, b.ended)
	b.length = e.length(b.best)
	setup := clock.Elapsed()
	result, err := statespace.Search(ctx, b, &tours{}, statespace.Options[*tours]{
		Heuristic: statespace.Heuristic[*tours]{Estimate: func(t *tours) float64 { return t.bound }, Admissible: true},
		Limits:    statespace.Limits{Nodes: limits.Nodes, MoveTime: meter.Left(limits.MoveTime, setup), Memory: limits.Memory},
	})
	s := puzzles.Solution{Summary: result.Summary, Heuristic: oneTree, Preparation: setup}
	s.Cost = b.length
	for _, city := range append(b.best[1+e.pinned:], 0) {
		s.Moves = append(s.Moves, cityName(e.cities[city]))
	}
	if s.Status == statespace.Limited {
		s.LowerBound = math.Floor(b.proved)
		s.Notes = []string{fmt.Sprintf("The moves are the shortest tour so far, which costs %s. None costs less than %s.",
			puzzles.FormatCost(b.length), puzzles.FormatCost(s.LowerBound))}
	}
	return s, err
}

func (*branching) IsGoal(t *tours) bool { return t.goal }

func (b *branching) HeldBytes() int64 { return b.held }

func (b *branching) Successors(t *tours, buf []statespace.Step[*tours]) []statespace.Step[*tours] {
	known := b.length
	b.proved = max(b.proved, t.bound)
	if t.tolls == nil {
		known = math.Inf(1)
		taken, open := b.links()
		if len(b.distance) > 2 {
			buf = b.offer(buf, &tours{taken: taken, open: open, tolls: make([]float64, b.nodes())}, effort{100, 0.01})
		}
	} else {
		b.held -= t.bytes()
	}
	// The successors drop a link, or take it and go on to the next.
	for i := 0; t.disputed != nil && i <= len(t.disputed) && t.bound <= b.cutoff(); i++ {
		decided := t.disputed[:min(i+1, len(t.disputed))]
		open := slices.DeleteFunc(slices.Clone(t.open), func(l link) bool { return slices.Contains(decided, l) })
		buf = b.offer(buf, &tours{taken: slices.Concat(t.taken, decided[:i]), open: open, bound: t.bound, tolls: slices.Clone(t.tolls)}, effort{40, 0.2})
	}
	*t = tours{}
	if b.length < known {
		buf = append(buf, statespace.Step[*tours]{To: &tours{goal: true}, Cost: b.length})
	}
	return buf
}

// cutoff returns the highest bound that leaves room for a shorter tour than the best.
func (b *branching) cutoff() float64 {
	if b.grain == 0 {
		return b.length*(1-1e-12) - math.SmallestNonzeroFloat64
	}
	return b.length - 0.999*b.grain
}

// dispute returns the links of the last tree that would fill a node which has
// too many: the node with the longest such link, and its longest links.
func (b *branching) dispute() (links []link) {
	slices.SortStableFunc(b.chosen, func(x, y arc) int { return cmp.Compare(b.lengthOf(y.link), b.lengthOf(x.link)) })
	first := b.chosen[slices.IndexFunc(b.chosen, func(a arc) bool { return b.excess[a.a] > 0 || b.excess[a.b] > 0 })]
	node := first.a
	if b.excess[node] <= 0 {
		node = first.b
	}
	for _, a := range b.chosen {
		if (a.a == node || a.b == node) && len(links) < 2-int(b.takenDegree[node]) {
			links = append(links, a.link)
		}
	}
	return links
}
