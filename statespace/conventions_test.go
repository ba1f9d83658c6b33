package statespace_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/statespace"
)

// plainSearch is graph search with OPEN as a list that is scanned. It returns
// the states in the order that they were expanded, and then the goal.
func (n *network) plainSearch(a statespace.Algorithm, tie statespace.TieBreak, early bool) (taken []int) {
	type node struct {
		state, depth, age int
		g                 float64
		open              bool
	}
	key := func(x *node) []float64 {
		h := map[bool]float64{true: n.h[x.state]}[a.Informed()]
		f := map[statespace.Algorithm]float64{
			statespace.BreadthFirst: float64(x.depth), statespace.DepthFirst: -float64(x.depth),
			statespace.UniformCost: x.g, statespace.Greedy: h, statespace.AStar: x.g + h,
		}[a]
		second := map[statespace.TieBreak]float64{"deep": -float64(x.depth), "lifo": -float64(x.age), "h": h, "name": float64(x.state)}[tie]
		return []float64{f, second, float64(x.age)}
	}
	nodes := []*node{{open: true}}
	for {
		open := slices.DeleteFunc(slices.Clone(nodes), func(x *node) bool { return !x.open || math.IsInf(n.h[x.state], 1) && a.Informed() })
		if len(open) == 0 {
			return taken
		}
		at := slices.MinFunc(open, func(x, y *node) int { return slices.Compare(key(x), key(y)) })
		if at.open, taken = false, append(taken, at.state); n.IsGoal(at.state) {
			return taken
		}
		for _, e := range slices.Backward(n.edges[at.state]) {
			i := slices.IndexFunc(nodes, func(x *node) bool { return x.state == e.To })
			child := node{e.To, at.depth + 1, len(nodes), at.g + e.Cost, true}
			switch {
			case i < 0:
				if nodes = append(nodes, &child); early && n.IsGoal(e.To) {
					return append(taken, e.To)
				}
			case child.g >= nodes[i].g:
			case a == statespace.AStar, a == statespace.UniformCost, nodes[i].open && (a == statespace.Greedy || child.depth == nodes[i].depth):
				*nodes[i] = child
				nodes[i].age = i
			}
		}
	}
}

func TestGraphSearchFollowsItsConventions(t *testing.T) {
	for seed := range seeds() / 20 {
		n := randomNetwork(seed, 24)
		for _, a := range slices.DeleteFunc(statespace.Algorithms(), func(a statespace.Algorithm) bool { return !a.KeepsClosed() }) {
			for _, tie := range statespace.TieBreaks() {
				for _, test := range []statespace.GoalTest{statespace.AtExpansion, statespace.AtGeneration} {
					var taken []int
					n.search(t, numbered{n}, statespace.Options[int]{
						Algorithm: a, Heuristic: n.heuristic(), Order: slices.Reverse[[]step], TieBreak: tie, GoalTest: test,
						Listen: func(e statespace.Event[int]) bool {
							if e.Kind == statespace.Expand || e.Kind == statespace.Goal {
								taken = append(taken, e.State)
							}
							return true
						},
					})
					if want := n.plainSearch(a, tie, test == statespace.AtGeneration); !slices.Equal(taken, want) {
						t.Fatalf("seed %d, %v, %s, at %s: took %v, want %v", seed, a, tie, test, taken, want)
					}
				}
			}
		}
	}
}

// network.search fails on a result that is wrongly called optimal.
func TestAnEarlyGoalTestStopsAtTheFirstGoalAndClaimsNothingFalse(t *testing.T) {
	dearer := 0
	for seed := range seeds() / 4 {
		n := randomNetwork(seed, 12)
		for _, a := range slices.DeleteFunc(statespace.Algorithms(), func(a statespace.Algorithm) bool { return a == statespace.SMAStar }) {
			o := statespace.Options[int]{Algorithm: a, Heuristic: n.heuristic(), Limits: statespace.Limits{Depth: 12, Cost: float64(seed % 3 * 4)}}
			late := n.search(t, n, o)
			o.GoalTest = statespace.AtGeneration
			early := n.search(t, n, o)
			if early.Expanded > late.Expanded || late.Status == statespace.Solved && early.Status != statespace.Solved || early.Cost > cmp.Or(o.Limits.Cost, math.Inf(1)) {
				t.Fatalf("seed %d, %v: %+v at generation, %+v at expansion", seed, a, early, late)
			}
			if a == statespace.AStar && early.Status == statespace.Solved && early.Cost > late.Cost {
				dearer++
			}
		}
	}
	if dearer == 0 {
		t.Error("A* never took a dear goal")
	}
}

func ExampleCompareNames() {
	fmt.Println(slices.SortedFunc(slices.Values([]string{"N10", "b", "n2", "A", "n", "a"}), statespace.CompareNames))
	// Output: [A a b n n2 N10]
}
