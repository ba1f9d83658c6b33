package alphabeta

import (
	"fmt"
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/minimax"
)

// tinyEngine has tables of a few entries, so that they are overwritten all the time.
func tinyEngine(t *testing.T, threads int) *Engine {
	t.Helper()
	e := newEngine(2, threads)
	t.Cleanup(e.Close)
	for _, w := range e.workers {
		w.small.init(2)
	}
	return e
}

func newTestEngine(tb testing.TB, threads int) *Engine {
	tb.Helper()
	e, err := NewWithAllThreads(4, threads)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(e.Close)
	return e
}

// forEachEngine runs test with large and tiny tables, on one thread and on two.
func forEachEngine(t *testing.T, test func(t *testing.T, e *Engine)) {
	t.Helper()
	for threads := 1; threads <= 2; threads++ {
		t.Run(fmt.Sprint("large/", threads), func(t *testing.T) { test(t, newTestEngine(t, threads)) })
		t.Run(fmt.Sprint("tiny/", threads), func(t *testing.T) { test(t, tinyEngine(t, threads)) })
	}
}

func seeds(n uint64) uint64 {
	if testing.Short() {
		return n / 5
	}
	return n
}

// checkPerfect fails unless line has the exact value want and is perfect play.
func checkPerfect(t *testing.T, seed uint64, g *graph, line Line, want games.Score) {
	t.Helper()
	if line.Score != want || !line.Exact || line.Proved.Score() != clamp(want*games.Won, -games.Won, games.Won) {
		t.Fatalf("seed %d: got %+v, want exactly %d", seed, line, want)
	}
	walk, winnersMoves := g.copy(), 0
	for i, m := range line.Moves {
		if int(m) >= len(walk.here().next) || i > 0 && walk.worth(m) != walk.here().value || i == 0 && walk.worth(m) != want {
			t.Fatalf("seed %d: move %d of %+v is not perfect", seed, i+1, line)
		}
		winnersMoves += count((walk.Turn() == g.Turn()) == (want > 0))
		walk.Play(m)
	}
	if plies, decisive := want.Plies(); decisive && len(line.Moves) == plies &&
		(!line.HasMate || max(line.Mate, -line.Mate) != max(winnersMoves, 1) || line.Mate > 0 != (want > 0)) {
		t.Fatalf("seed %d: %+v, but the winner makes %d moves", seed, line, winnersMoves)
	}
}

func TestGraphOracleAgreesWithMinimax(t *testing.T) {
	for seed := range seeds(100) {
		g := newGraph(seed, graphShape{layers: 9, width: 6, leap: 3, extraTurns: seed%2 == 0})
		r, err := minimax.Minimax(t.Context(), g, minimax.Options{})
		if err != nil || r.Score != g.here().value {
			t.Fatalf("seed %d: minimax gives %d, %v; the oracle %d", seed, r.Score, err, g.here().value)
		}
	}
}

func TestSolveAndSearchFindValueAndDistance(t *testing.T) {
	forEachEngine(t, func(t *testing.T, e *Engine) {
		for seed := range seeds(200) {
			shape := graphShape{layers: 8 + int(seed%15), width: 25, leap: 3, extraTurns: seed%2 == 0}
			g := newGraph(seed, shape)
			for _, game := range []games.Game{g, helpfulGraph{g, !shape.extraTurns}} {
				checkPerfect(t, seed, g, e.Solve(t.Context(), game, Request{}).Lines[0], g.here().value)
				e.Clear()
				checkPerfect(t, seed, g, e.Search(t.Context(), game, Request{}).Lines[0], g.here().value)
				if len(g.path) != 1 {
					t.Fatalf("seed %d: the game was left at %v", seed, g.path)
				}
			}
		}
	})
}

func TestMultiPVGivesTheBestValuesInOrder(t *testing.T) {
	forEachEngine(t, func(t *testing.T, e *Engine) {
		for seed := range seeds(150) {
			g := newGraph(seed, graphShape{layers: 12, width: 20, leap: 3, extraTurns: seed%2 == 0})
			var want []games.Score
			for _, m := range g.Moves(nil) {
				want = append(want, g.worth(m))
			}
			slices.Sort(want)
			slices.Reverse(want)
			for _, lines := range []int{2, AllMoves} {
				for _, game := range []games.Game{g, helpfulGraph{g, seed%2 == 1}} {
					r := e.Solve(t.Context(), game, Request{MultiPV: lines})
					if len(r.Lines) != min(lines, len(want)) {
						t.Fatalf("seed %d: %d lines of %d moves, asked for %d", seed, len(r.Lines), len(want), lines)
					}
					for i, line := range r.Lines {
						checkPerfect(t, seed, g, line, want[i])
					}
				}
			}
		}
	})
}

func TestFixedDepthAgreesWithMinimax(t *testing.T) {
	forEachEngine(t, func(t *testing.T, e *Engine) {
		for seed := range seeds(200) {
			g, depth := newGraph(seed, graphShape{layers: 11, width: 8, leap: 1, extraTurns: seed%2 == 0}), 1+int(seed%9)
			want, err := minimax.AlphaBeta(t.Context(), g, minimax.Options{Depth: depth})
			if err != nil {
				t.Fatal(err)
			}
			e.Clear()
			if got := e.Search(t.Context(), g, Request{Limits: Limits{Depth: depth}, MultiPV: int(seed % 3)}).Lines[0]; got.Score != want.Score {
				t.Fatalf("seed %d, depth %d: got %+v, want %d", seed, depth, got, want.Score)
			}
		}
	})
}

func TestCyclesDoNotSpoilProofs(t *testing.T) {
	forEachEngine(t, func(t *testing.T, e *Engine) {
		for seed := range seeds(300) {
			g := newGraph(seed, graphShape{layers: 7, width: 4, leap: 1, cycles: true, extraTurns: seed%2 == 0})
			line := e.Solve(t.Context(), loopyGraph{g}, Request{}).Lines[0]
			checkPerfect(t, seed, g, line, g.here().value)
		}
	})
}

func TestProveAnswersEachGoal(t *testing.T) {
	e := newTestEngine(t, 1)
	for seed := range seeds(100) {
		g := newGraph(seed, graphShape{layers: 12, width: 12, leap: 3, extraTurns: seed%2 == 0})
		value := g.here().value
		for _, goal := range []games.Score{value, value + 1, 0, 1, games.WinIn(3), games.LossIn(4)} {
			e.Clear()
			line := e.Prove(t.Context(), g, goal, Request{}).Lines[0]
			if value >= goal && (line.AtLeast < goal || g.worth(line.Moves[0]) < goal) || value < goal && line.AtMost >= goal {
				t.Fatalf("seed %d: goal %d, value %d: got %+v", seed, goal, value, line)
			}
		}
	}
}

// Being proved not to lose at once says little of a move.
func TestAWeakProofDoesNotUnseatTheBestMove(t *testing.T) {
	j := job{jobState: jobState{wanted: 1, root: []rootMove{
		{move: 1, score: 300, lo: games.LossIn(2), hi: games.WinIn(9)},
		{move: 2, score: 300, lo: games.LossIn(8), hi: games.WinIn(9)},
		{move: 3, score: 300, lo: 0, hi: games.WinIn(9)},
	}}}
	if j.rankByProof(); j.root[0].move != 1 {
		t.Errorf("move %d came first", j.root[0].move)
	}
	j.root[2].lo = games.WinIn(21)
	if j.rankByProof(); j.root[0].move != 3 {
		t.Errorf("move %d came before a proved win", j.root[0].move)
	}
}
