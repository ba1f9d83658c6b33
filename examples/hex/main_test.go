package main

import (
	"math/rand/v2"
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

// joined floods the whole board from a player's first edge.
func joined(cells []games.Cell, player games.Player) bool {
	seen := map[[2]int]bool{}
	var flood func(along, across int) bool
	flood = func(along, across int) bool {
		at := [2]int{along*side + across, across*side + along}[player]
		if min(along, across) < 0 || across == side || seen[[2]int{along, across}] || cells[at] != 1+games.Cell(player) {
			return false
		}
		seen[[2]int{along, across}] = true
		return along == side-1 || flood(along+1, across) || flood(along+1, across-1) || flood(along, across-1) ||
			flood(along, across+1) || flood(along-1, across) || flood(along-1, across+1)
	}
	for across := range side {
		if flood(0, across) {
			return true
		}
	}
	return false
}

func TestGameEndsWithTheFirstChain(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		h := start().(*hex)
		for moves := h.Moves(nil); len(moves) > 0; moves = h.Moves(nil) {
			h.Play(moves[random.IntN(len(moves))])
			if want := joined(h.Cells(nil), h.turn.Other()); want != (h.Outcome() == games.Loss) {
				t.Fatalf("got %v, but joined is %t in %v", h.Outcome(), want, h.cells)
			}
		}
	}
}

func BenchmarkArena(b *testing.B) { arena.Benchmark(b, spec, nil) }

func TestRulesAloneBeatUCT(t *testing.T) {
	r, err := arena.Play(t.Context(), spec, arena.Settings{A: "boyi", B: "uct,times=2", Games: 10, Plies: 2, Nodes: 8000})
	if err != nil || r.Score < 0.8 {
		t.Errorf("got %v (%v)", r, err)
	}
}
