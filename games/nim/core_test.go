package nim_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/nim"
)

func Example() {
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 1, Threads: 1})
	if err != nil {
		panic(err)
	}
	defer engine.Close()

	g := nim.Spec().Start()
	result := engine.Solve(context.Background(), g, alphabeta.Request{})
	plies, _ := result.Lines[0].Plies()
	fmt.Println(games.FormatMove(g, result.Best(), games.Plain), result.Lines[0].Proved, "in", plies, "plies")
	// Output: 3-2 win in 11 plies
}

func newEngine(tb testing.TB) *alphabeta.Engine {
	tb.Helper()
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 16, Threads: 1})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { engine.Close() })
	return engine
}

func TestCoreFindsTheTextbookDistances(t *testing.T) {
	engine, spec := newEngine(t), nim.Grundy()
	for heap, want := range textbookDistances() {
		if line := engine.Solve(t.Context(), setup(t, spec, heap), alphabeta.Request{}).Lines[0]; line.Score != want || !line.Exact {
			t.Errorf("heap %s: %+v, want %d", heap, line, want)
		}
	}
}

func TestCoreAgreesWithBruteForce(t *testing.T) {
	engine := newEngine(t)
	normal, misere, grundy := specs(t)
	for start, spec := range map[string]games.Spec{"3,4,5,6": normal, "3,4,5,7": misere, "24": grundy} {
		o := oracle{}
		o.value(setup(t, spec, start))
		for heaps, want := range o {
			g := setup(t, spec, heaps)
			result := engine.Search(t.Context(), g, alphabeta.Request{})
			if line := result.Lines[0]; line.Score != want || !line.Exact || len(line.Moves) > 0 && o.after(g, result.Best()) != want {
				t.Fatalf("%s %s: %+v, want %d", spec.Name, heaps, line, want)
			}
		}
	}
}

func TestCoreWinsFromLargeHeaps(t *testing.T) {
	engine := newEngine(t)
	normal, misere, grundy := specs(t)
	for start, spec := range map[string]games.Spec{"1000,2000,4000": normal, "600000,500001,77": misere, "9000,30": grundy} {
		g := setup(t, spec, start)
		result := engine.Search(t.Context(), g, alphabeta.Request{Limits: alphabeta.Limits{Nodes: 10_000}})
		g.Play(result.Best())
		if _, hi := g.(games.Bounder).Bounds(); hi > -games.Winning || result.Lines[0].Proved != games.Win {
			t.Errorf("%s %s: %+v", spec.Name, start, result.Lines[0])
		}
	}
}

// BenchmarkPerfectMove includes the computing of Sprague–Grundy values.
func BenchmarkPerfectMove(b *testing.B) {
	engine := newEngine(b)
	for _, c := range []struct{ game, heaps string }{
		{"grundy", "50"}, {"grundy", "100"}, {"grundy", "1222"}, {"grundy", "10000"}, {"grundy", "100000"},
		{"grundy", "100000,100000"}, {"grundy", "1000000"},
		{"nim", "100,200,300"}, {"nim", "1000000,999999"}, {"nim", "1000000,1000000"},
	} {
		b.Run(c.game+"/"+c.heaps, func(b *testing.B) {
			for b.Loop() {
				spec, _ := games.Catalog{nim.Spec(), nim.Grundy()}.Find(c.game)
				engine.Clear()
				if line := engine.Search(b.Context(), setup(b, spec, c.heaps), alphabeta.Request{}).Lines[0]; line.Proved == games.Ongoing {
					b.Fatalf("not proved: %+v", line)
				}
			}
		})
	}
}
