package openings_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/internal/builtin"
	"github.com/boyi-engine/boyi/internal/playkit/openings"
)

func ExampleRandom() {
	g := tictactoe.Spec().Start()
	moves := openings.Random(g, 100, rand.New(rand.NewPCG(1, 2)))
	fmt.Println(len(moves) < 9, g.Outcome())
	// Output: true ongoing
}

func generate(t *testing.T, name string, options openings.Options, count int) (list []games.Setup) {
	spec, err := builtin.Games().Find(name)
	if err != nil {
		t.Fatal(err)
	}
	generator, err := openings.New(spec, options)
	if err != nil {
		t.Fatal(err)
	}
	defer generator.Close()
	for number := range count {
		setup, err := generator.Opening(t.Context(), number)
		if err != nil {
			t.Fatal(err)
		}
		list = append(list, setup)
	}
	return list
}

func newEngine(t *testing.T) *alphabeta.Engine {
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 4})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engine.Close)
	return engine
}

func TestOpeningsOfSolvableGamesAreDraws(t *testing.T) {
	engine := newEngine(t)
	for _, name := range []string{"tictactoe", "connect4:5x4", "connect4:5x5"} {
		for _, setup := range generate(t, name, openings.Options{Nodes: 10_000}, 20) {
			if proved := engine.Solve(t.Context(), setup.Game, alphabeta.Request{}).Lines[0].Proved; proved != games.Draw {
				t.Errorf("%s: %v is a %v", name, setup.Moves, proved)
			}
		}
	}
}

// Of purely random openings, a search of this size finds over half far from even.
func TestGomokuOpeningsStayEvenUnderALongerSearch(t *testing.T) {
	engine, uneven := newEngine(t), 0
	for _, setup := range generate(t, "gomokufreestyle", openings.Options{Nodes: 5000}, 20) {
		score := engine.Search(t.Context(), setup.Game, alphabeta.Request{Limits: alphabeta.Limits{Nodes: 20_000}}).Lines[0].Score
		if max(score, -score) > 150 {
			uneven++
		}
	}
	if uneven > 3 {
		t.Errorf("%d of 20 are far from even", uneven)
	}
}

func TestAnOpeningDependsOnItsNumberAlone(t *testing.T) {
	options := openings.Options{Seed: 3, Nodes: 2000}
	generator, err := openings.New(connect4.Spec(), options)
	if err != nil {
		t.Fatal(err)
	}
	defer generator.Close()
	alone, _ := generator.Opening(t.Context(), 4)
	if after := generate(t, "connect4", options, 5)[4]; !slices.Equal(alone.Moves, after.Moves) {
		t.Errorf("alone %v, and after others %v", alone.Moves, after.Moves)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := generator.Opening(ended, 0); err == nil {
		t.Error("an ended context gave no error")
	}
}
