package maze_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/internal/testkit/puzzletest"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/maze"
)

func suiteMaps() []string { return []string{"maze512-1-0", "16room_000"} }

// solveScenarios checks every stride-th query on a map, and returns the time
// that those took, down to the names of their moves, and their number.
func solveScenarios(tb testing.TB, name, algorithm string, stride int) (total time.Duration, queries int) {
	name = "puzzles/grids/" + name + ".map.scen"
	for e := range maze.Spec().Entries(suites.Path(tb, name), suites.Read(tb, name), puzzles.LocalEnv()) {
		if e.Err != nil {
			tb.Fatal(e.Err)
		}
		if e.Line%stride != 0 {
			continue
		}
		began := time.Now()
		s, err := e.Instance.Solve(tb.Context(), puzzles.Request{Algorithm: algorithm})
		total, queries = total+time.Since(began), queries+1
		if err != nil || !s.Optimal || math.Abs(s.Cost-e.Expected) > e.Tolerance {
			tb.Fatalf("%s line %d with %s: cost %v, want %v; %v", name, e.Line, algorithm, s.Cost, e.Expected, err)
		}
	}
	return total, queries
}

func TestScenarios(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	for _, name := range suiteMaps() {
		if _, queries := solveScenarios(t, name, "jps", 1); queries < 200 {
			t.Errorf("%s has only %d queries", name, queries)
		}
		solveScenarios(t, name, "astar", 20)
	}
}

// BenchmarkScenarios times both methods on both maps. BOYI_PEER_GRID may hold a
// command that takes a map and a scenario file, and prints its seconds of search.
func BenchmarkScenarios(b *testing.B) {
	for _, name := range suiteMaps() {
		b.Run(name, func(b *testing.B) {
			scenarios := suites.Path(b, "puzzles/grids/"+name+".map.scen")
			times, queries := map[string]time.Duration{}, 0
			for b.Loop() {
				jps, n := solveScenarios(b, name, "jps", 1)
				astar, _ := solveScenarios(b, name, "astar", 1)
				peer, _ := puzzletest.RunPeer(b, "BOYI_PEER_GRID", strings.TrimSuffix(scenarios, ".scen"), scenarios)
				times["jps"] += jps
				times["astar"] += astar
				times["peer"] += peer.Search
				queries += n
			}
			for method, total := range times {
				if total > 0 {
					b.ReportMetric(total.Seconds()*1000/float64(queries), method+"-ms/query")
				}
				if method != "peer" && times["peer"] > 0 {
					b.ReportMetric(times["peer"].Seconds()/total.Seconds(), method+"-speedup")
				}
			}
		})
	}
}
