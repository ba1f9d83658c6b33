package tsp_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/internal/testkit/puzzletest"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/tsp"
	"github.com/boyi-engine/boyi/statespace"
)

// randomPoints returns the one-line form of cities that lie within spread of one of several centres.
func randomPoints(rng *rand.Rand, metric string, size, centres int, spread float64) string {
	rows := make([]string, size)
	for i := range rows {
		centre := rand.New(rand.NewPCG(uint64(rng.IntN(centres)), 0))
		scale := map[bool]float64{true: 1e-4, false: 1}[metric == "GEO"]
		for range 2 + strings.Count(metric, "3D") {
			rows[i] += fmt.Sprint(scale*math.Floor(centre.Float64()*5e5+rng.Float64()*spread), " ")
		}
	}
	return metric + " " + strings.Join(rows, "/")
}

func TestLocalSearchBracketsTheProvedOptimum(t *testing.T) {
	rng, metrics := rand.New(rand.NewPCG(1, 3)), []string{"EUC_2D", "GEO", "ATT", "CEIL_2D", "MAN_3D", "MAX_2D"}
	var costs, bounds float64
	const trials = 150
	for trial := range trials {
		text := randomPoints(rng, metrics[trial/2%len(metrics)], 2+rng.IntN(35), 1, 3e5)
		if trial%3 == 0 {
			text = randomPoints(rng, metrics[trial/6%len(metrics)], 2+rng.IntN(10), 3, 3) // Many distances are equal, or 0.
		}
		if trial%2 == 1 {
			text = randomCities(t, rng, 2+rng.IntN(20), trial/2%4, float64(trial%3)).Text()
		}
		small := puzzletest.Setup(t, tsp.Spec(), text)
		large, err := tsp.Large(text)
		if err != nil {
			t.Fatal(err)
		}
		for range trial % 5 / 3 * rng.IntN(len(small.Moves())+2) {
			move := small.Moves()[rng.IntN(len(small.Moves()))]
			small, _ = small.Play(move)
			large, _ = large.Play(move)
		}
		optimum, s := puzzletest.Solve(t, small, puzzles.Request{}).Cost, puzzletest.Solve(t, large, puzzles.Request{})
		if slack := 1e-9 * optimum; s.LowerBound > optimum+slack || s.Cost < optimum-slack || s.Optimal && s.Cost > optimum+slack || large.State().Label != small.State().Label {
			t.Fatalf("%s: cost %v, bound %v, optimal %v; the optimum is %v", large.Text(), s.Cost, s.LowerBound, s.Optimal, optimum)
		}
		if s := puzzletest.Solve(t, small, puzzles.Request{Algorithm: "local", Limits: statespace.Limits{Nodes: 1}}); s.Status != statespace.Solved || s.Cost < optimum*(1-1e-9) {
			t.Fatalf("%s: %+v; the optimum is %v", small.Text(), s.Summary, optimum)
		}
		if s := puzzletest.Solve(t, small, puzzles.Request{Algorithm: "local", Heuristic: "zero", Limits: statespace.Limits{Nodes: 1}}); s.LowerBound != 0 {
			t.Fatalf("%s: no bound was asked for, but it is %v", small.Text(), s.LowerBound)
		}
		costs, bounds = costs+(s.Cost+1)/(optimum+1), bounds+(map[bool]float64{true: s.Cost, false: s.LowerBound}[s.Optimal]+1)/(optimum+1)
	}
	if costs/trials > 1.005 || bounds/trials < 0.95 {
		t.Errorf("on average, tours cost %.4f of the optimum and bounds are %.4f of it", costs/trials, bounds/trials)
	}
}

func largeOptima() map[string]float64 {
	return map[string]float64{"ch130": 6110, "a280": 2579, "pr1002": 259045}
}

// solveLarge returns how far above the optimum the tour is, and how far below the bound.
func solveLarge(tb testing.TB, name string, limits statespace.Limits) (above, below float64) {
	s := puzzletest.Solve(tb, puzzletest.Setup(tb, tsp.Spec(), suites.Path(tb, "puzzles/tsp/"+name+".tsp")), puzzles.Request{Limits: limits})
	above, below = s.Cost/largeOptima()[name]-1, 1-s.LowerBound/largeOptima()[name]
	if s.Status != statespace.Solved || s.Optimal || above < 0 || above > 0.02 || below < 0 || below > 0.02 {
		tb.Errorf("%s: %+v with the bound %v", name, s.Summary, s.LowerBound)
	}
	return above, below
}

func TestLargeTSPLIBToursAreWithinTwoPercent(t *testing.T) {
	for name := range largeOptima() {
		solveLarge(t, name, statespace.Limits{Nodes: 5000})
	}
}

func TestALargeInstanceIsReadBackAndAlwaysGetsATour(t *testing.T) {
	text := randomPoints(rand.New(rand.NewPCG(1, 2)), "EUC_2D", 1000, 5, 1e5)
	instance := puzzletest.Setup(t, tsp.Spec(), puzzletest.Setup(t, tsp.Spec(), text+" moves 7").Text())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s, err := instance.Solve(ctx, puzzles.Request{})
	if end, playErr := instance.Play(s.Moves...); err != nil || playErr != nil || !end.Solved() || s.Optimal || s.LowerBound <= 0 || s.Expanded > 0 {
		t.Errorf("cancelled: %+v, %v, %v", s.Summary, err, playErr)
	}
	if s := puzzletest.Solve(t, instance, puzzles.Request{Limits: statespace.Limits{Nodes: 1, Cost: 1}}); s.Limit != statespace.CostLimit || s.Expanded != 1 {
		t.Errorf("under a cost limit: %+v", s.Summary)
	}
	puzzletest.Refuses(t, tsp.Spec(), map[string]string{text + " moves 2 2": "a legal one is 3", text + " moves 1": "illegal", text + " moves 1001": "illegal"})
}

// BenchmarkLarge reports, in percent, the distance of tours and bounds from the
// optimum, or from each other where that is unknown. The target is 2% in 5 s.
func BenchmarkLarge(b *testing.B) {
	for name := range largeOptima() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				above, below := solveLarge(b, name, statespace.Limits{})
				b.ReportMetric(100*above, "tour-%")
				b.ReportMetric(100*below, "bound-%")
			}
		})
	}
	for name, centres := range map[string]int{"even": 1, "clustered": 100} {
		for _, size := range []int{2000, tsp.MaxPoints} {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				instance := puzzletest.Setup(b, tsp.Spec(), randomPoints(rand.New(rand.NewPCG(1, 2)), "EUC_2D", size, centres, 2e4))
				for b.Loop() {
					s := puzzletest.Solve(b, instance, puzzles.Request{})
					b.ReportMetric(100*(s.Cost/s.LowerBound-1), "gap-%")
				}
			})
		}
	}
}
