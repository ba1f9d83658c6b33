package arena

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/builtin"
)

func find(tb testing.TB, name string) games.Spec {
	spec, err := builtin.Games().Find(name)
	if err != nil {
		tb.Fatal(err)
	}
	return spec
}

func TestUCTWinsAndBlocks(t *testing.T) {
	for moves, want := range map[string]string{"a1 b1 a2 b2": "a3", "a1 b2 a2": "a3", "b2 a1 c1": "a3"} {
		setup, err := find(t, "tictactoe").Setup(moves)
		if err != nil {
			t.Fatal(err)
		}
		u := &uct{exploration: math.Sqrt2, random: rand.New(rand.NewPCG(1, 1))}
		m, _ := u.choose(setup.Game, alphabeta.Limits{Nodes: 10_000})
		if got := games.FormatMove(setup.Game, m, games.Plain); got != want {
			t.Errorf("after %s: got %s, want %s", moves, got, want)
		}
	}
}

func TestMoreNodesWinTheMatch(t *testing.T) {
	r, err := Play(t.Context(), find(t, "connect4"), Settings{A: "uct,times=30", B: "uct", Games: 20, Plies: 2, Nodes: 200})
	if err != nil || r.Wins+r.Draws+r.Losses != 20 || r.Score < 0.8 {
		t.Errorf("got %v (%v)", r, err)
	}
}

func TestUCTRefusesADepth(t *testing.T) {
	if _, err := Play(t.Context(), find(t, "tictactoe"), Settings{A: "boyi", B: "uct", Games: 2, Depth: 2}); err == nil {
		t.Error("a match began in which UCT has no limit")
	}
}

func BenchmarkArena(b *testing.B) {
	for _, name := range []string{"chess", "gomoku", "gomokufreestyle", "connect4", "connect4:9x7", "tictactoe:7x7x4"} {
		b.Run(name, func(b *testing.B) { Benchmark(b, find(b, name), nil) })
	}
}
