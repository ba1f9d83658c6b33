package andor_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/statespace"
)

type connectors = []andor.Connector[int]

// scaled returns n, or a tenth of it in a short run.
func scaled(n int) int {
	if testing.Short() {
		return n / 10
	}
	return n
}

// rules is a problem made of two functions.
type rules struct {
	terminal func(int) bool
	reduce   func(int, connectors) connectors
}

func (r rules) IsTerminal(n int) bool                   { return r.terminal(n) }
func (r rules) Reduce(n int, buf connectors) connectors { return r.reduce(n, buf) }

// table is a problem written out. Node 0 is the root.
type table struct {
	terminal   []bool
	connectors []connectors
	rule       andor.Rule
}

func (t table) IsTerminal(n int) bool                   { return t.terminal[n] }
func (t table) Reduce(n int, buf connectors) connectors { return append(buf, t.connectors[n]...) }

func (t table) total(c andor.Connector[int], costs []float64) (total float64) {
	for i, part := range c.Parts {
		cost := costs[part]
		if c.Arcs != nil {
			cost += c.Arcs[i]
		}
		if t.rule == andor.Sum {
			total += cost
		} else {
			total = max(total, cost)
		}
	}
	return c.Cost + total
}

// exhaustive returns the true costs: those of ever taller solution trees, until
// none is cheaper.
func (t table) exhaustive() []float64 {
	costs := slices.Repeat([]float64{math.Inf(1)}, len(t.terminal))
	for before := []float64(nil); !slices.Equal(before, costs); {
		before = slices.Clone(costs)
		for n := range slices.Backward(costs) {
			for _, c := range t.connectors[n] {
				costs[n] = min(costs[n], t.total(c, costs))
			}
			if t.terminal[n] {
				costs[n] = 0
			}
		}
	}
	return costs
}

// randomTable makes graphs of all kinds, from trees to dense ones. A wide one has
// a few nodes with up to 40 more connectors, or connectors with as many more parts.
func randomTable(rng *rand.Rand, cyclic, wide bool) table {
	extra := func() int {
		if wide && rng.IntN(6) == 0 {
			return rng.IntN(40)
		}
		return 0
	}
	size := 2 + rng.IntN(40)
	t := table{make([]bool, size), make([]connectors, size), andor.Rule(rng.IntN(2))}
	fresh, sharing, dearest := 1, rng.Float64(), 1+rng.IntN(6)
	for n := range size {
		if t.terminal[n] = n > 0 && rng.IntN(size) < n; t.terminal[n] || n == size-1 {
			continue
		}
		for range rng.IntN(4) + rng.IntN(2) + extra() {
			c := andor.Connector[int]{Cost: float64(rng.IntN(dearest + 1))}
			for range 1 + rng.IntN(3) + extra() {
				part := n + 1 + rng.IntN(size-n-1)
				switch {
				case fresh > n && fresh < size && rng.Float64() > sharing:
					part = fresh
					fresh++
				case cyclic && rng.IntN(2) == 0:
					part = rng.IntN(size)
				}
				c.Parts = append(c.Parts, part)
			}
			for range len(c.Parts) * min(dearest%3, 1) * rng.IntN(2) {
				c.Arcs = append(c.Arcs, float64(rng.IntN(dearest+1)))
			}
			t.connectors[n] = append(t.connectors[n], c)
		}
	}
	return t
}

// guesses returns estimates up to scale times the true costs, which are rarely consistent.
func guesses(rng *rand.Rand, costs []float64, scale float64) func(int) float64 {
	h := make([]float64, len(costs))
	for n, cost := range costs {
		h[n] = float64(rng.IntN(int(scale*min(cost, 30)) + 1))
	}
	return func(n int) float64 { return h[n] }
}

// checkSolution works the solution's cost out from the problem alone.
func checkSolution(t *testing.T, p table, r andor.Result[int]) {
	t.Helper()
	chosen := table{p.terminal, make([]connectors, len(p.terminal)), p.rule}
	for _, n := range r.Solution {
		if n.Label != andor.Solved || chosen.connectors[n.Problem] != nil {
			t.Fatalf("node %d is in the solution as %v, or twice", n.Problem, n.Label)
		}
		if n.Best >= 0 {
			chosen.connectors[n.Problem] = p.connectors[n.Problem][n.Best : n.Best+1]
			if got, want := n.Connectors[n.Best], chosen.connectors[n.Problem][0]; !slices.Equal(got.Parts, want.Parts) || !slices.Equal(got.Arcs, want.Arcs) {
				t.Fatalf("node %d shows the connector %v, want %v", n.Problem, got, want)
			}
		}
	}
	if cost := chosen.exhaustive()[0]; cost != r.Cost {
		t.Fatalf("the solution graph costs %v, but is said to cost %v: %v", cost, r.Cost, p)
	}
}

func TestEqualsExhaustiveSearch(t *testing.T) {
	solved := 0
	for seed := range uint64(scaled(6000)) {
		rng := rand.New(rand.NewPCG(seed, 1))
		p := randomTable(rng, seed%2 == 1, seed%5 == 0)
		costs := p.exhaustive()
		scale := []float64{0, 1, 1, 2}[rng.IntN(4)]
		o := andor.Options[int]{Rule: p.rule, Heuristic: statespace.Heuristic[int]{Estimate: guesses(rng, costs, scale), Admissible: scale <= 1}}
		r, err := andor.Search(t.Context(), p, 0, o)
		switch {
		case err != nil:
			t.Fatalf("seed %d: %v", seed, err)
		case math.IsInf(costs[0], 1):
			if r.Status != statespace.Unsolvable || len(r.Solution) != 0 {
				t.Fatalf("seed %d: %v, want unsolvable", seed, r.Status)
			}
		case r.Status != statespace.Solved || r.Optimal != (scale <= 1) || r.Optimal && r.Cost != costs[0]:
			t.Fatalf("seed %d: %+v, want cost %v", seed, r.Summary, costs[0])
		default:
			solved++
			checkSolution(t, p, r)
		}
		all, err := andor.Exhaustive(t.Context(), p, 0, o)
		if err != nil {
			t.Fatal(err)
		}
		for n := range all.Graph.Nodes() {
			if want := costs[n.Problem]; n.Cost != want || (n.Label == andor.Solved) == math.IsInf(want, 1) {
				t.Fatalf("seed %d: Exhaustive has %d %v at %v, want %v", seed, n.Problem, n.Label, n.Cost, want)
			}
		}
	}
	if solved < scaled(2000) || solved > scaled(5500) {
		t.Errorf("%d graphs had solutions: the mix is too one-sided to test much", solved)
	}
}

// textbookOrder is AO* on an acyclic table with every cost worked out afresh
// at each step. It returns the nodes that it expands.
func textbookOrder(p table, h func(int) float64) (order []int) {
	size := len(p.terminal)
	costs, solved, best := make([]float64, size), slices.Clone(p.terminal), make([]andor.Connector[int], size)
	unsolved := func(n int) bool { return !solved[n] }
	for {
		for n := size - 1; n >= 0; n-- {
			if solved[n] {
				continue
			}
			if costs[n] = h(n); slices.Contains(order, n) {
				costs[n] = math.Inf(1)
				for _, c := range p.connectors[n] {
					total, done := p.total(c, costs), !slices.ContainsFunc(c.Parts, unsolved)
					if total < costs[n] || total == costs[n] && done {
						costs[n], best[n], solved[n] = total, c, done
					}
				}
			}
		}
		if solved[0] || math.IsInf(costs[0], 1) {
			return order
		}
		tip := 0
		for slices.Contains(order, tip) {
			tip = best[tip].Parts[slices.IndexFunc(best[tip].Parts, unsolved)]
		}
		order = append(order, tip)
	}
}

func TestExpandsInTextbookOrderWithOrWithoutAListener(t *testing.T) {
	for seed := range uint64(scaled(4000)) {
		rng := rand.New(rand.NewPCG(seed, 2))
		p := randomTable(rng, false, seed%6 == 0)
		h := guesses(rng, p.exhaustive(), float64(seed%3))
		want := textbookOrder(p, h)
		for _, listen := range []func(andor.Event[int]) bool{nil, func(andor.Event[int]) bool { return true }} {
			var got []int
			spy := rules{p.IsTerminal, func(n int, buf connectors) connectors {
				got = append(got, n)
				return p.Reduce(n, buf)
			}}
			o := andor.Options[int]{Rule: p.rule, Heuristic: statespace.Heuristic[int]{Estimate: h}, Listen: listen}
			if _, err := andor.Search(t.Context(), spy, 0, o); err != nil || !slices.Equal(got, want) {
				t.Fatalf("seed %d, listening %t: expanded %v (%v), want %v", seed, listen != nil, got, err, want)
			}
		}
	}
}

// chain leads from 0 to length, each node having the connectors that link gives it.
func chain(length int, link func(n int) connectors) rules {
	return rules{func(n int) bool { return n == length }, func(n int, buf connectors) connectors { return append(buf, link(n)...) }}
}

func TestDeepChainNeedsNoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	length := scaled(200_000)
	p := chain(length, func(n int) connectors {
		return connectors{{Cost: float64(10 * length), Parts: []int{length}}, andor.And(n+1, length)}
	})
	for _, solve := range []func(context.Context, andor.Problem[int], int, andor.Options[int]) (andor.Result[int], error){andor.Search[int], andor.Exhaustive[int]} {
		r, err := solve(t.Context(), p, 0, andor.Options[int]{})
		if err != nil || r.Cost != float64(2*length) || len(r.Solution) != length+1 {
			t.Errorf("got %+v, %v", r.Summary, err)
		}
	}
}

// braid returns a deep graph whose nodes lead to the next few, and back if cyclic.
func braid(rng *rand.Rand, size int, cyclic bool) table {
	p := table{make([]bool, size), make([]connectors, size), andor.Rule(rng.IntN(2))}
	p.terminal[size-1] = true
	for n := range size - 1 {
		for _, step := range []int{1, 2 + rng.IntN(3), map[bool]int{true: -2, false: 3}[cyclic]} {
			c := andor.Connector[int]{Cost: float64(step*step + rng.IntN(2)), Parts: []int{max(min(n+step, size-1), 0)}}
			if p.rule == andor.Max && rng.IntN(3) == 0 {
				c.Parts = append(c.Parts, min(n+2, size-1))
			}
			p.connectors[n] = append(p.connectors[n], c)
		}
	}
	return p
}

func TestDeepSharedGraphsKeepTheirOptimum(t *testing.T) {
	for seed := range uint64(scaled(10)) {
		p := braid(rand.New(rand.NewPCG(seed, 3)), 2500, seed%3 == 1)
		r, err := andor.Search(t.Context(), p, 0, andor.Options[int]{Rule: p.rule})
		if want := p.exhaustive()[0]; err != nil || !r.Optimal || r.Cost != want {
			t.Fatalf("seed %d: %+v, %v; want the cost %v", seed, r.Summary, err, want)
		}
		checkSolution(t, p, r)
	}
}

func TestWideNodes(t *testing.T) {
	// Only the last of the root's connectors can be solved, and it is as wide as the root.
	const width = 20_000
	root := make(connectors, width+1)
	for i := range width {
		root[i] = andor.And(-2 - i)
		root[width].Parts = append(root[width].Parts, 1+i)
	}
	p := chain(-1, func(n int) connectors {
		switch {
		case n == 0:
			return root
		case n > 0:
			return connectors{andor.And(-1)}
		default:
			return nil
		}
	})
	r, err := andor.Search(t.Context(), p, 0, andor.Options[int]{Limits: statespace.Limits{Depth: 2}})
	if err != nil || r.Cost != width || r.Expanded != 2*width+1 || r.Generated != 2*width+1 || r.Length != width+1 {
		t.Fatalf("got %+v, %v", r.Summary, err)
	}
	if top := r.Solution[0]; top.Best != width || !slices.Equal(top.Parts(), root[width].Parts) {
		t.Errorf("the root has connector %d marked, with %d parts", top.Best, len(top.Parts()))
	}
}

func TestOverflow(t *testing.T) {
	doubling := func(n int) connectors { return connectors{{Cost: 1, Parts: []int{n + 1, n + 1}}} }
	if r, err := andor.Search(t.Context(), chain(53, doubling), 0, andor.Options[int]{}); err != nil || r.Cost != 1<<53-1 {
		t.Errorf("the largest cost: got %v, %v", r.Cost, err)
	}
	huge := func(n int) connectors { return connectors{{Cost: math.MaxFloat64, Parts: []int{n + 1}}} }
	for _, p := range []rules{chain(54, doubling), chain(2000, doubling), chain(3, huge)} {
		_, searched := andor.Search(t.Context(), p, 0, andor.Options[int]{})
		_, explored := andor.Exhaustive(t.Context(), p, 0, andor.Options[int]{})
		if !errors.Is(searched, andor.ErrOverflow) || !errors.Is(explored, andor.ErrOverflow) {
			t.Errorf("got %v and %v, want ErrOverflow", searched, explored)
		}
	}
	avoidable := chain(3, func(n int) connectors { return append(huge(n), andor.And(n+1)) })
	if r, err := andor.Search(t.Context(), avoidable, 0, andor.Options[int]{}); err != nil || r.Cost != 3 {
		t.Errorf("a huge cost that the solution avoids: got %v, %v", r.Cost, err)
	}
}

func TestLimitsEndAnEndlessSearch(t *testing.T) {
	endless := chain(-1, func(n int) connectors { return connectors{andor.And(n + 1)} })
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx      context.Context
		options  andor.Options[int]
		want     statespace.Limit
		expanded int64 // or -1 for any
	}{
		{t.Context(), andor.Options[int]{Limits: statespace.Limits{Nodes: 70}}, statespace.NodeLimit, 70},
		{t.Context(), andor.Options[int]{Limits: statespace.Limits{Depth: 9}}, statespace.DepthLimit, 9},
		{t.Context(), andor.Options[int]{Limits: statespace.Limits{Cost: 20}}, statespace.CostLimit, 21},
		{t.Context(), andor.Options[int]{Limits: statespace.Limits{Memory: 1 << 20}}, statespace.MemoryLimit, -1},
		{t.Context(), andor.Options[int]{Limits: statespace.Limits{MoveTime: time.Millisecond}}, statespace.TimeLimit, -1},
		{t.Context(), andor.Options[int]{Listen: func(s andor.Event[int]) bool { return s.Number < 5 }}, statespace.Cancelled, 5},
		{cancelled, andor.Options[int]{}, statespace.Cancelled, 0},
	} {
		r, err := andor.Search(c.ctx, endless, 0, c.options)
		if err != nil || r.Status != statespace.Limited || r.Limit != c.want || r.Optimal || c.expanded >= 0 && r.Expanded != c.expanded {
			t.Errorf("%s: got %+v, %v", c.want, r.Summary, err)
		}
		if r.Cost != float64(r.Expanded) || len(r.Solution) != int(r.Expanded)+1 {
			t.Errorf("%s: a hope tree of %d nodes at %v after %d expansions", c.want, len(r.Solution), r.Cost, r.Expanded)
		}
	}
}

func TestRefusesNonsense(t *testing.T) {
	costing := func(cost float64) rules {
		return chain(1, func(int) connectors { return connectors{{Cost: cost, Parts: []int{1}}} })
	}
	for want, c := range map[string]struct {
		p rules
		o andor.Options[int]
	}{
		"costs -1":            {p: costing(-1)},
		"costs NaN":           {p: costing(math.NaN())},
		"costs +Inf":          {p: costing(math.Inf(1))},
		"estimate of 0 is -2": {costing(1), andor.Options[int]{Heuristic: statespace.Heuristic[int]{Estimate: func(int) float64 { return -2 }}}},
		"unknown cost rule":   {costing(1), andor.Options[int]{Rule: 7}},
		"a limit must":        {costing(1), andor.Options[int]{Limits: statespace.Limits{Nodes: -1}}},
	} {
		if _, err := andor.Search(t.Context(), c.p, 0, c.o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOpenDropsWhatNoLongerMatters(t *testing.T) {
	// 1 fails and takes 2 with it; 3 is solved through 6, which drops 5.
	p := table{
		terminal:   []bool{6: true},
		connectors: []connectors{0: {andor.And(1, 2), andor.And(3, 4)}, 3: {andor.And(6), andor.And(5)}, 4: {andor.And(6)}, 6: nil},
	}
	var got [][]int
	o := andor.Options[int]{Listen: func(s andor.Event[int]) bool {
		got = append(got, s.Graph.Open())
		return true
	}}
	want := [][]int{{0}, {1, 2, 3, 4}, {3, 4}, {4}, nil}
	if _, err := andor.Search(t.Context(), p, 0, o); err != nil || !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("OPEN was %v (%v), want %v", got, err, want)
	}
}
