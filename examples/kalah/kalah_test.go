package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/gametest"
	"github.com/boyi-engine/boyi/internal/testkit/arena"
	"github.com/boyi-engine/boyi/minimax"
	"github.com/boyi-engine/boyi/protocol"
)

func TestContract(t *testing.T) {
	for _, name := range []string{"kalah", "kalah:1", "kalah:20"} {
		spec, err := catalog.Find(name)
		if err == nil {
			err = gametest.Check(spec, gametest.Options{Games: 10, TreeNodes: 5000})
		}
		if err != nil {
			t.Error(err)
		}
	}
}

func TestCaptureEndsTheGame(t *testing.T) {
	k := &kalah{board: board{holes: [2][pits + 1]uint8{{1, 0, 0, 2}, {4: 3, store: 5}}}, total: 11}
	if k.Play(0); k.holes != [2][pits + 1]uint8{{store: 6}, {store: 5}} || k.Outcome() != games.Loss {
		t.Errorf("a %v for the second player:\n%s", k.Outcome(), k.Diagram())
	}
}

func TestCoreAgreesWithMinimax(t *testing.T) {
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 1, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		k := newKalah(2)
		for own, other := k.stores(); own+other < k.total-7; own, other = k.stores() {
			moves := k.Moves(nil)
			k.Play(moves[random.IntN(len(moves))])
		}
		want, err := minimax.AlphaBeta(t.Context(), k, minimax.Options{})
		if got := engine.Solve(t.Context(), k, alphabeta.Request{}).Lines[0]; err != nil || got.Score != want.Score {
			t.Fatalf("got %+v, want %d (%v) in\n%s", got, want.Score, err, k.Diagram())
		}
	}
}

// The third pit's last seed falls in the store, so the first player moves again.
func Example() {
	var out strings.Builder
	in := strings.NewReader("position startpos moves 3\nquery p1turn\nposition startpos moves 3 6\nquery p1turn\n")
	err := protocol.Serve(context.Background(), in, &out, protocol.Config{Games: catalog})
	fmt.Print(out.String(), err)
	// Output:
	// response true
	// response false
	// <nil>
}

func BenchmarkArena(b *testing.B) { arena.Benchmark(b, catalog[0], nil) }

func TestRulesAloneBeatUCT(t *testing.T) {
	r, err := arena.Play(t.Context(), catalog[0], arena.Settings{A: "bare", B: "uct", Games: 60, Plies: 4, Nodes: 2000})
	if err != nil || r.Score < 0.65 {
		t.Errorf("got %v (%v)", r, err)
	}
}
