package statespace_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/statespace"
)

type step = statespace.Step[int]

// network is a graph whose start is node 0.
type network struct {
	edges [][]step
	goals []int
	h     []float64
	equal bool
}

func (n *network) Successors(s int, buf []step) []step { return append(buf, n.edges[s]...) }
func (n *network) IsGoal(s int) bool                   { return slices.Contains(n.goals, s) }
func (n *network) Traits() statespace.Traits           { return statespace.Traits{EqualCosts: n.equal} }

func (n *network) heuristic() statespace.Heuristic[int] {
	return statespace.Heuristic[int]{Estimate: func(s int) float64 { return n.h[s] }, Admissible: true}
}

// numbered makes graph search use its array instead of its map.
type numbered struct{ *network }

func (numbered) Index(s int) uint32 { return uint32(s) * 700 }

// randomNetwork has loops, parallel edges and edges that cost nothing. Each h
// is a random share of the true cost: admissible, and seldom consistent.
func randomNetwork(seed uint64, most int) *network {
	rng := rand.New(rand.NewPCG(seed, 6))
	size := 2 + rng.IntN(most-1)
	n := &network{edges: make([][]step, size), goals: []int{size - 1, size - 1 - rng.IntN(2)}, equal: seed%5 == 0}
	for from := range n.edges {
		for range 1 + rng.IntN(4) {
			cost := float64(rng.IntN(2+int(seed%3)*20)) / 4
			if n.equal {
				cost = 1
			}
			n.edges[from] = append(n.edges[from], step{To: min(max(from+rng.IntN(8)-3, 0), size-1), Cost: cost})
		}
	}
	for s := range size {
		h := n.dijkstra(s)
		if math.IsInf(h, 1) && rng.IntN(2) == 0 {
			h = 50
		}
		n.h = append(n.h, h*[]float64{0.125, 0.5, 1, 1}[rng.IntN(4)])
	}
	return n
}

func (n *network) dijkstra(start int) float64 {
	cost, done := slices.Repeat([]float64{math.Inf(1)}, len(n.edges)), make([]bool, len(n.edges))
	cost[start] = 0
	for range n.edges {
		next := slices.Index(done, false)
		for s := range n.edges {
			if !done[s] && cost[s] < cost[next] {
				next = s
			}
		}
		if done[next] = true; n.IsGoal(next) {
			return cost[next]
		}
		for _, e := range n.edges[next] {
			cost[e.To] = min(cost[e.To], cost[next]+e.Cost)
		}
	}
	return math.Inf(1)
}

// within returns the least cost of a solution of at most steps steps.
func (n *network) within(steps int) float64 {
	cost := slices.Repeat([]float64{math.Inf(1)}, len(n.edges))
	cost[0] = 0
	for range steps {
		next := slices.Clone(cost)
		for from, edges := range n.edges {
			for _, e := range edges {
				next[e.To] = min(next[e.To], cost[from]+e.Cost)
			}
		}
		cost = next
	}
	return min(cost[n.goals[0]], cost[n.goals[1]])
}

// search checks what must hold of any result.
func (n *network) search(t *testing.T, p statespace.Problem[int], o statespace.Options[int]) statespace.Result[int] {
	t.Helper()
	r, err := statespace.Search(t.Context(), p, 0, o)
	if err != nil {
		t.Fatal(err)
	}
	at, cost := 0, 0.0
	for _, s := range r.Path {
		if !slices.Contains(n.edges[at], s) {
			t.Fatalf("%v: %+v is no step from %d in %+v", o.Algorithm, s, at, n)
		}
		at, cost = s.To, cost+s.Cost
	}
	best, solved := n.dijkstra(0), r.Status == statespace.Solved
	if cost != r.Cost || solved && !n.IsGoal(at) || r.Optimal && cost != best || r.Status == statespace.Unsolvable && !math.IsInf(best, 1) {
		t.Fatalf("%v: %+v, but the optimum is %v in %+v", o.Algorithm, r, best, n)
	}
	return r
}

func seeds() uint64 {
	if testing.Short() {
		return 300
	}
	return 2000
}

func TestAlgorithmsAgreeWithDijkstra(t *testing.T) {
	var reopened int64
	for seed := range seeds() {
		n := randomNetwork(seed, 16)
		solvable := !math.IsInf(n.dijkstra(0), 1)
		for _, a := range statespace.Algorithms() {
			o := statespace.Options[int]{Algorithm: a, Heuristic: n.heuristic()}
			if a == statespace.DepthLimited {
				o.Limits.Depth = len(n.edges)
			}
			r := n.search(t, n, o)
			reopened += r.Reopened
			optimal := a.Weighted() || a == statespace.UniformCost || n.equal && (a == statespace.BreadthFirst || a == statespace.IterativeDeepening)
			if r.Optimal != (optimal && solvable || r.Status == statespace.Solved && r.Cost == 0) {
				t.Fatalf("seed %d, %v: %+v", seed, a, r)
			}
			if want := map[bool]statespace.Status{true: statespace.Solved, false: statespace.Unsolvable}[solvable]; r.Status != want && a != statespace.HillClimbing {
				t.Fatalf("seed %d, %v: %s, want %s", seed, a, r.Status, want)
			}
			o.Listen = func(statespace.Event[int]) bool { return true }
			if again := n.search(t, numbered{n}, o); !slices.Equal(again.Path, r.Path) || again.Expanded != r.Expanded || again.Generated != r.Generated {
				t.Fatalf("seed %d, %v: an index and a listener changed %+v to %+v", seed, a, r, again)
			}
		}
	}
	if reopened == 0 {
		t.Error("no heuristic was inconsistent enough to reopen a node")
	}
}

func TestAStarOnLargerGraphs(t *testing.T) {
	for seed := range seeds() / 20 {
		n := randomNetwork(seed, 100)
		best := n.dijkstra(0)
		if r := n.search(t, n, statespace.Options[int]{Heuristic: n.heuristic()}); r.Optimal == math.IsInf(best, 1) {
			t.Fatalf("seed %d: %+v", seed, r)
		}
		if r := n.search(t, n, statespace.Options[int]{Heuristic: n.heuristic(), Weight: 2}); r.Optimal && best > 0 || r.Status == statespace.Solved && r.Cost > 2*best {
			t.Fatalf("seed %d: weight 2 gave %+v, and the optimum is %v", seed, r, best)
		}
	}
}

func TestSMAStarFindsTheBestPathThatFits(t *testing.T) {
	forgotten := 0
	for seed := range seeds() {
		n := randomNetwork(seed, 20)
		for capacity := 1; capacity <= len(n.edges)+3; capacity++ {
			held := 0
			r := n.search(t, n, statespace.Options[int]{
				Algorithm: statespace.SMAStar, Heuristic: n.heuristic(), Capacity: capacity,
				Listen: func(e statespace.Event[int]) bool {
					switch e.Kind {
					case statespace.Generate:
						held++
					case statespace.Forget:
						held, forgotten = held-1, forgotten+1
					}
					return held <= capacity
				},
			})
			want := n.within(capacity - 1)
			if solved := r.Status == statespace.Solved; solved == math.IsInf(want, 1) || solved && r.Cost != want || r.Limit == statespace.Cancelled {
				t.Fatalf("seed %d, capacity %d: %+v, want cost %v", seed, capacity, r, want)
			}
		}
	}
	if forgotten == 0 {
		t.Error("no node was ever forgotten")
	}
}

func TestDepthAndCostLimitsHoldAndClaimNothingFalse(t *testing.T) {
	for seed := range seeds() / 2 {
		n := randomNetwork(seed, 14)
		depth, cost := 1+int(seed%6), 0.25+float64(seed%7)
		for _, a := range statespace.Algorithms() {
			o := statespace.Options[int]{Algorithm: a, Heuristic: n.heuristic(), Limits: statespace.Limits{Depth: depth}}
			r := n.search(t, n, o)
			complete, solved := a != statespace.HillClimbing, r.Status == statespace.Solved
			cheapest := a.Weighted() || a == statespace.UniformCost
			if r.Length > depth || complete && solved == math.IsInf(n.within(depth), 1) || cheapest && solved && r.Cost != n.within(depth) {
				t.Fatalf("seed %d, %v to depth %d: %+v", seed, a, depth, r)
			}
			o.Limits = statespace.Limits{Cost: cost, Depth: 100}
			r = n.search(t, n, o)
			complete = !a.KeepsClosed() && a != statespace.HillClimbing || a == statespace.AStar || a == statespace.UniformCost
			if r.Cost > cost || complete && (r.Status == statespace.Solved) != (n.dijkstra(0) <= cost) {
				t.Fatalf("seed %d, %v to cost %v: %+v", seed, a, cost, r)
			}
		}
	}
}

// simplePaths counts the paths from the last of path to a goal that repeat no node.
func (n *network) simplePaths(path []int) (count int64) {
	if n.IsGoal(path[len(path)-1]) {
		return 1
	}
	for _, e := range n.edges[path[len(path)-1]] {
		if !slices.Contains(path, e.To) {
			count += n.simplePaths(append(path, e.To))
		}
	}
	return count
}

func TestBacktrackingCountsEverySimplePath(t *testing.T) {
	for seed := range seeds() {
		n := randomNetwork(seed, 10)
		r := n.search(t, n, statespace.Options[int]{Algorithm: statespace.Backtracking, Heuristic: n.heuristic(), Count: true})
		if want := n.simplePaths([]int{0}); r.Solutions != want {
			t.Fatalf("seed %d: %d solutions, want %d", seed, r.Solutions, want)
		}
	}
}
