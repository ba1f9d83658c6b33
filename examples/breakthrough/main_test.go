package main

import (
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/gametest"
	"github.com/boyi-engine/boyi/internal/testkit/arena"
)

func TestContract(t *testing.T) {
	if err := gametest.Check(spec, gametest.Options{Games: 6, TreeNodes: 3000}); err != nil {
		t.Fatal(err)
	}
}

func TestPerft(t *testing.T) {
	for depth, want := range []uint64{1, 22, 484, 11132, 256036, 6182818} {
		if got, err := games.Perft(t.Context(), start(), depth); got != want || err != nil {
			t.Errorf("depth %d: got %d (%v), want %d", depth, got, err, want)
		}
	}
}

func BenchmarkArena(b *testing.B) { arena.Benchmark(b, spec, nil) }
