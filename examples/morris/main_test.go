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
	for depth, want := range []uint64{1, 24, 552, 12144, 255024, 5140800} {
		if got, err := games.Perft(t.Context(), start(), depth); got != want || err != nil {
			t.Errorf("depth %d: got %d (%v), want %d", depth, got, err, want)
		}
	}
}

func TestThirdTimeDraws(t *testing.T) {
	const placed, round = "a7 d7 g7 g4 g1 d1 a1 a4 d6 b6 f4 f6 d2 f2 b4 b2 c5 e3 ", "c5d5 e3d3 d5c5 d3e3 "
	for moves, want := range map[string]games.Outcome{placed + round: games.Ongoing, placed + round + round: games.Draw} {
		setup, err := spec.Setup(moves)
		if err != nil {
			t.Fatal(err)
		}
		if got := setup.Game.Outcome(); got != want || !setup.Game.(games.DrawRules).Drawn(4) {
			t.Errorf("after %s: got %v, want %v and a repetition", moves, got, want)
		}
	}
}

func TestMillTakesNoManFromAMill(t *testing.T) {
	const before = "a7 a1 d7 d1 b6 g1xb6 c5 e3 "
	if _, err := spec.Setup(before + "g7xe3"); err != nil {
		t.Error(err)
	}
	for _, illegal := range []string{"g7", "g7xa1", "g4xe3"} {
		if _, err := spec.Setup(before + illegal); err == nil {
			t.Errorf("%s is allowed", illegal)
		}
	}
}

func BenchmarkArena(b *testing.B) { arena.Benchmark(b, spec, nil) }
