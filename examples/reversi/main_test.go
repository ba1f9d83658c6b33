package main

import (
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/gametest"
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
