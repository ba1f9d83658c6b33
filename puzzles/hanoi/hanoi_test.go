package hanoi_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/boyi-engine/boyi/internal/puzzletest"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/hanoi"
	"github.com/boyi-engine/boyi/statespace"
)

func TestTextbookLengths(t *testing.T) {
	for i, withFour := range []float64{1, 3, 5, 9, 13, 17, 25, 33, 41, 49} {
		discs := i + 1
		puzzletest.Optimum(t, puzzletest.Setup(t, hanoi.Spec(), fmt.Sprint(discs)), puzzles.Request{}, float64(int(1)<<discs-1))
		puzzletest.Optimum(t, puzzletest.Setup(t, hanoi.Spec(), fmt.Sprint(discs, ",4")), puzzles.Request{}, withFour)
	}
}

func TestHeuristicsAgreeWithBlindSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		instance := puzzletest.Setup(t, hanoi.Spec(), fmt.Sprint(1+rng.IntN(5), ",", 3+rng.IntN(3)))
		for range rng.IntN(200) {
			moves := instance.Moves()
			instance, _ = instance.Play(moves[rng.IntN(len(moves))])
		}
		want := puzzletest.Solve(t, instance, puzzles.Request{Algorithm: "bfs"}).Cost
		for _, h := range instance.Methods().Heuristics {
			puzzletest.Optimum(t, instance, puzzles.Request{Heuristic: h}, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	puzzletest.Refuses(t, hanoi.Spec(), map[string]string{"0": "discs", "21": "1 to 20", "3,2": "pegs", "1,2,3": "expected", "3 moves 1>2 1>2": "move 2"})
}

func FuzzHanoi(f *testing.F) { puzzletest.Fuzz(f, hanoi.Spec(), "20,8 moves 1>8") }

func Example() {
	ctx, p := context.Background(), hanoi.Puzzle{Discs: 8, Pegs: 4}
	h, _ := p.Patterns(ctx)
	result, _ := statespace.Search(ctx, p, 0, statespace.Options[hanoi.Towers]{Heuristic: h})
	fmt.Println(result.Length, result.Optimal)
	// Output: 33 true
}
