package tictactoe_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/minimax"
)

func Example() {
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 1, Threads: 1})
	if err != nil {
		panic(err)
	}
	defer engine.Close()

	g, err := tictactoe.Spec().Parse("1o1/1x1/3 x")
	if err != nil {
		panic(err)
	}
	line := engine.Solve(context.Background(), g, alphabeta.Request{}).Lines[0]
	fmt.Println(line.Proved, "in", line.Mate, "moves")
	// Output: win in 3 moves
}

func setup(tb testing.TB, spec games.Spec, text string) games.Game {
	tb.Helper()
	s, err := spec.Setup(text)
	if err != nil {
		tb.Fatal(err)
	}
	return s.Game
}

func newEngine(tb testing.TB, threads int) *alphabeta.Engine {
	tb.Helper()
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 64, Threads: threads})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { engine.Close() })
	return engine
}

// walk visits every node of the game tree for which visit returns true.
func walk(g games.Game, visit func() bool) {
	if !visit() {
		return
	}
	for _, m := range g.Moves(nil) {
		g.Play(m)
		walk(g, visit)
		g.Undo(m)
	}
}

// eachPosition visits each of the positions that follow from g once.
func eachPosition(g games.Game, visit func(text string)) {
	seen := map[string]bool{}
	walk(g, func() bool {
		text := games.FormatPosition(g, games.Plain)
		if seen[text] {
			return false
		}
		seen[text] = true
		visit(text)
		return true
	})
}

func TestTextbookEvaluation(t *testing.T) {
	g := setup(t, tictactoe.Spec(), "b2 a1")
	if terms, _ := eval.TermsOf(g); terms != (eval.Terms{Own: 5, Other: 4}) || g.(games.Evaluator).Evaluate() != 100 {
		t.Errorf("got %v", terms)
	}
}

func TestTextbookTree(t *testing.T) {
	g := tictactoe.Spec().Start()
	nodes, ends := 0, map[string]int{}
	walk(g, func() bool {
		nodes++
		switch g.Outcome() {
		case games.Draw:
			ends["drawn"]++
		case games.Loss:
			ends["ox"[games.TurnOf(g, 0):][:1]]++
		}
		return true
	})
	if nodes != 549_946 || ends["x"] != 131_184 || ends["o"] != 77_904 || ends["drawn"] != 46_080 {
		t.Errorf("%d nodes, ending in %v", nodes, ends)
	}
	positions, keys := 0, map[uint64]bool{}
	eachPosition(g, func(string) { positions, keys[g.Key()] = positions+1, true })
	if positions != 5478 || len(keys) != 765 {
		t.Errorf("%d positions with %d keys", positions, len(keys))
	}
}

func TestCoreGivesTheTextbookValuesAtDepthTwo(t *testing.T) {
	g := tictactoe.Spec().Start()
	request := alphabeta.Request{Limits: alphabeta.Limits{Depth: 2}, MultiPV: alphabeta.AllMoves}
	result := newEngine(t, 1).Search(t.Context(), g, request)
	got := map[string]games.Score{}
	for _, line := range result.Lines {
		got[games.FormatMove(g, line.Moves[0], games.Plain)] = line.Score
	}
	if got["a1"] != -100 || got["b1"] != -200 || got["b2"] != 100 || games.FormatMove(g, result.Best(), games.Plain) != "b2" {
		t.Errorf("got %v", got)
	}
}

func TestCoreAgreesWithMinimaxEverywhere(t *testing.T) {
	g := tictactoe.Spec().Start()
	engines := []*alphabeta.Engine{newEngine(t, 1), newEngine(t, 2)}
	visited := 0
	eachPosition(g, func(text string) {
		if visited++; testing.Short() && visited%16 != 0 {
			return
		}
		for _, depth := range []int{0, 1 + visited%3, 4 + visited%2} {
			want, err := minimax.Minimax(t.Context(), g, minimax.Options{Depth: depth})
			if err != nil {
				t.Fatal(err)
			}
			for i, engine := range engines {
				engine.Clear()
				search := engine.Search
				if depth == 0 {
					search = engine.Solve
				}
				got := search(t.Context(), g, alphabeta.Request{Limits: alphabeta.Limits{Depth: depth}}).Lines[0]
				if got.Score != want.Score || depth == 0 && !got.Exact {
					t.Fatalf("%s at depth %d on %d threads: %+v, want %d", text, depth, i+1, got, want.Score)
				}
			}
		}
	})
}
