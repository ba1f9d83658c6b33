package main

import (
	"math/bits"
	"slices"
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
	for depth, want := range []uint64{1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288} {
		if got, err := games.Perft(t.Context(), start(), depth); got != want || err != nil {
			t.Errorf("depth %d: got %d (%v), want %d", depth, got, err, want)
		}
	}
}

func TestCellsShowTheDiscs(t *testing.T) {
	setup, err := spec.Setup("d3 c3 b3")
	if err != nil {
		t.Fatal(err)
	}
	want := make([]games.Cell, 64)
	want[17], want[18], want[19], want[27], want[28], want[35], want[36] = 1, 1, 1, 2, 1, 1, 2
	if got := setup.Game.(games.Boarder).Cells(nil); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// handWritten is Reversi with the classic evaluation: corners and mobility.
type handWritten struct{ reversi }

func (h *handWritten) Clone() games.Game { return &handWritten{*h.reversi.Clone().(*reversi)} }

func (h *handWritten) Evaluate() games.Score {
	const corners = 0x8100000000000081
	// A disc diagonally next to an empty corner tends to give it away.
	open := corners &^ (h.own | h.other)
	risky := (open<<9 | open<<7 | open>>7 | open>>9) & 0x0042000000004200
	lead := func(own, other uint64) int { return bits.OnesCount64(own) - bits.OnesCount64(other) }
	return games.Score(200*lead(h.own&corners, h.other&corners) - 80*lead(h.own&risky, h.other&risky) +
		20*lead(h.legal, placements(h.other, h.own)))
}

func BenchmarkArena(b *testing.B) {
	arena.Benchmark(b, spec, arena.Views{"hand": func() games.Game { return &handWritten{*start().(*reversi)} }})
}
