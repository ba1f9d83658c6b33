package statespace_test

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/statespace"
)

// endless is a tree with no goal. Its heuristic falls with depth, and never to 0.
type endless struct{ cost float64 }

type branch struct{ depth, path int64 }

func (e endless) Successors(b branch, buf []statespace.Step[branch]) []statespace.Step[branch] {
	for i := range int64(3) {
		buf = append(buf, statespace.Step[branch]{To: branch{b.depth + 1, 3*b.path + i}, Cost: e.cost})
	}
	return buf
}

func (endless) IsGoal(branch) bool { return false }

func searchEndless(ctx context.Context, t *testing.T, a statespace.Algorithm, limits statespace.Limits) statespace.Result[branch] {
	t.Helper()
	limits.Depth = math.MaxInt
	r, err := statespace.Search(ctx, endless{1}, branch{}, statespace.Options[branch]{
		Algorithm: a, Limits: limits,
		Heuristic: statespace.Heuristic[branch]{Estimate: func(b branch) float64 { return 1 / float64(b.depth+1) }},
	})
	if err != nil || r.Status != statespace.Limited || r.Optimal {
		t.Fatalf("%v: %+v, %v", a, r.Summary, err)
	}
	return r
}

func TestLimitsEndEverySearch(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, a := range statespace.Algorithms() {
		r := searchEndless(t.Context(), t, a, statespace.Limits{Nodes: 500})
		if r.Limit != statespace.NodeLimit || r.Expanded != 500 || r.Length < 4 || r.Path[r.Length-1].To.depth != int64(r.Length) {
			t.Errorf("%v with 500 nodes: %+v", a, r.Summary)
		}
		if r := searchEndless(t.Context(), t, a, statespace.Limits{MoveTime: time.Millisecond}); r.Limit != statespace.TimeLimit {
			t.Errorf("%v with a millisecond: %+v", a, r.Summary)
		}
		if r := searchEndless(cancelled, t, a, statespace.Limits{}); r.Limit != statespace.Cancelled || r.Expanded != 0 {
			t.Errorf("%v when cancelled: %+v", a, r.Summary)
		}
		if r := searchEndless(t.Context(), t, a, statespace.Limits{Memory: 2000}); r.Limit != statespace.MemoryLimit {
			t.Errorf("%v with little memory: %+v", a, r.Summary)
		}
	}
}

func TestBadCostsAndOptionsAreErrors(t *testing.T) {
	for _, a := range statespace.Algorithms() {
		for _, cost := range []float64{-1, math.NaN(), math.Inf(1), math.MaxFloat64} {
			o := statespace.Options[branch]{Algorithm: a, Limits: statespace.Limits{Depth: 3}}
			if _, err := statespace.Search(t.Context(), endless{cost}, branch{}, o); err == nil || !strings.Contains(err.Error(), "cost") {
				t.Errorf("%v with the cost %v: error %v", a, cost, err)
			}
		}
	}
	for cause, o := range map[string]statespace.Options[branch]{
		"unknown":         {Algorithm: 99},
		"positive":        {Weight: -1},
		"takes no weight": {Algorithm: statespace.BreadthFirst, Weight: 2},
		"cannot count":    {Count: true},
		"no weight":       {Algorithm: statespace.IDAStar, Count: true, Weight: 2},
		"no capacity":     {Capacity: 9},
		"depth limit":     {Algorithm: statespace.DepthLimited},
		"not negative":    {Limits: statespace.Limits{Nodes: -1}},
		"estimate":        {Heuristic: statespace.Heuristic[branch]{Estimate: func(branch) float64 { return -1 }}},
	} {
		if _, err := statespace.Search(t.Context(), endless{1}, branch{}, o); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("error %v, want one with %q", err, cause)
		}
	}
}

func TestUnpromisedHeuristicsProveNothing(t *testing.T) {
	n := &network{edges: [][]step{{{To: 1, Cost: 1}}, {{To: 2, Cost: 1}}, nil}, goals: []int{2}, h: []float64{0, math.Inf(1), 0}}
	for _, a := range []statespace.Algorithm{statespace.AStar, statespace.IDAStar, statespace.SMAStar} {
		h := statespace.Heuristic[int]{Estimate: n.heuristic().Estimate}
		if r := n.search(t, n, statespace.Options[int]{Algorithm: a, Heuristic: h}); r.Status != statespace.Solved || r.Optimal {
			t.Errorf("%v: %+v", a, r)
		}
	}
}

func TestDecimalSumsTie(t *testing.T) {
	n := &network{edges: [][]step{{{To: 1, Cost: 0.1}, {To: 2, Cost: 0.3}}, {{To: 2, Cost: 0.2}}, nil}, goals: []int{2}}
	if r, err := statespace.Search(t.Context(), n, 0, statespace.Options[int]{Algorithm: statespace.IDAStar, Count: true}); err != nil || r.Solutions != 2 {
		t.Errorf("%d solutions (%v), want 2", r.Solutions, err)
	}
	n.edges[0] = n.edges[0][:1]
	if r, err := statespace.Search(t.Context(), n, 0, statespace.Options[int]{Limits: statespace.Limits{Cost: 0.3}}); err != nil || !r.Optimal {
		t.Errorf("within a cost of 0.3: %+v, %v", r, err)
	}
}

// hoarder says that it holds a gigabyte.
type hoarder struct{ endless }

func (hoarder) HeldBytes() int64 { return 1 << 30 }

func TestAProblemsOwnMemoryCounts(t *testing.T) {
	o := statespace.Options[branch]{Limits: statespace.Limits{Memory: 1 << 29}}
	if r, err := statespace.Search(t.Context(), hoarder{}, branch{}, o); err != nil || r.Limit != statespace.MemoryLimit || r.Expanded != 0 {
		t.Errorf("%+v, %v", r.Summary, err)
	}
}

// fan leads from 0 to many dead ends, in no order of cost.
type fan int

func (f fan) Successors(n int, buf []step) []step {
	for to := 1; n == 0 && to <= int(f); to++ {
		buf = append(buf, step{To: to, Cost: float64(to * 7919 % 100_003)})
	}
	return buf
}

func (fan) IsGoal(int) bool { return false }

func TestALongOpenListKeepsItsOrder(t *testing.T) {
	last := 0.0
	r, err := statespace.Search(t.Context(), fan(250_000), 0, statespace.Options[int]{Listen: func(e statespace.Event[int]) bool {
		if e.Kind != statespace.Expand {
			return true
		}
		before := last
		last = e.G
		return before <= last
	}})
	if err != nil || r.Status != statespace.Unsolvable || r.Expanded != 250_001 {
		t.Errorf("%+v, %v", r.Summary, err)
	}
}

func TestEventsCanBeLeftEarly(t *testing.T) {
	for _, a := range statespace.Algorithms() {
		var result statespace.Result[branch]
		o := statespace.Options[branch]{Algorithm: a, Limits: statespace.Limits{Depth: 1000}}
		seen := 0
		for range statespace.Events(t.Context(), endless{1}, branch{}, o, func(r statespace.Result[branch], _ error) { result = r }) {
			if seen++; seen == 20 {
				break
			}
		}
		if seen != 20 || result.Limit != statespace.Cancelled {
			t.Errorf("%v: %d events, then %+v", a, seen, result.Summary)
		}
	}
}

// TestEventsTellTheWholeSearch rebuilds the nodes, and OPEN, from events alone.
func TestEventsTellTheWholeSearch(t *testing.T) {
	order := func(a, b statespace.Event[int]) int {
		return cmp.Or(cmp.Compare(a.F, b.F), cmp.Compare(b.Depth, a.Depth), cmp.Compare(a.Node, b.Node))
	}
	for seed := range seeds() / 4 {
		n := randomNetwork(seed, 14)
		for _, a := range statespace.Algorithms() {
			var states []int
			var expanded int64
			open := map[int]statespace.Event[int]{}
			listen := func(e statespace.Event[int]) bool {
				switch e.Kind {
				case statespace.Iterate:
					return true
				case statespace.Generate:
					states = append(states, e.State)
					open[e.Node] = e
				case statespace.Redirect, statespace.Reopen:
					open[e.Node] = e
				case statespace.Expand, statespace.Goal:
					if a.KeepsClosed() && slices.MinFunc(slices.Collect(maps.Values(open)), order) != open[e.Node] {
						t.Fatalf("seed %d, %v: took %+v from %+v", seed, a, e, open)
					}
					if e.Kind == statespace.Expand {
						expanded++
					}
					delete(open, e.Node)
				case statespace.Prune:
					delete(open, e.Node)
				}
				linked := e.Parent == statespace.NoNode || slices.ContainsFunc(n.edges[states[e.Parent]], func(s step) bool { return s.To == e.State })
				if states[e.Node] != e.State || !linked {
					t.Fatalf("seed %d, %v: %+v does not fit the nodes %v", seed, a, e, states)
				}
				return true
			}
			r := n.search(t, n, statespace.Options[int]{Algorithm: a, Heuristic: n.heuristic(), Listen: listen, Limits: statespace.Limits{Depth: 20}})
			if r.Expanded != expanded {
				t.Fatalf("seed %d, %v: %d expansions were told, of %d", seed, a, expanded, r.Expanded)
			}
		}
	}
}

func TestHillClimbingGetsStuck(t *testing.T) {
	n := &network{
		edges: [][]step{{{To: 2, Cost: 1}, {To: 1, Cost: 1}}, {{To: 2, Cost: 5}}, {{To: 3, Cost: 2}}, nil},
		goals: []int{3}, h: []float64{3, 1, 2, 0},
	}
	r := n.search(t, n, statespace.Options[int]{Algorithm: statespace.HillClimbing, Heuristic: n.heuristic()})
	if r.Status != statespace.Stuck || r.Length != 1 || r.Path[0].To != 1 {
		t.Errorf("%+v, want stuck at node 1", r)
	}
}

func TestEfficiencyMeasures(t *testing.T) {
	s := statespace.Summary{Status: statespace.Solved, Length: 3, Generated: 2 + 4 + 8}
	if p, b := s.Penetrance(), s.Branching(); p != 3.0/14 || math.Abs(b-2) > 1e-9 {
		t.Errorf("penetrance %v and branching %v, want 3/14 and 2", p, b)
	}
}
