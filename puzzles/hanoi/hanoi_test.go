package hanoi_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/boyi-engine/boyi/internal/testkit/puzzletest"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/hanoi"
	"github.com/boyi-engine/boyi/statespace"
)

func TestTextbookLengths(t *testing.T) {
	for i, withFour := range []float64{1, 3, 5, 9, 13, 17, 25, 33, 41, 49} {
		discs := i + 1
		for _, r := range []puzzles.Request{{Algorithm: "astar"}, {Algorithm: "aostar"}} {
			puzzletest.Optimum(t, puzzletest.Setup(t, hanoi.Spec(), fmt.Sprint(discs)), r, float64(int(1)<<discs-1))
			puzzletest.Optimum(t, puzzletest.Setup(t, hanoi.Spec(), fmt.Sprint(discs, ",4")), r, withFour)
		}
	}
}

func TestTheDefaultIsTheFastestThatIsOptimal(t *testing.T) {
	for text, want := range map[string]string{
		"15": "aostar 32767", "32,4": "aostar 1281", "7,8": "aostar 13", "6,5": "astar 15", "3 moves 1>2": "astar 7", "1 moves 1>3": "astar 0",
	} {
		s := puzzletest.Solve(t, puzzletest.Setup(t, hanoi.Spec(), text), puzzles.Request{})
		if got := fmt.Sprint(s.Algorithm, " ", len(s.Moves)); got != want || !s.Optimal {
			t.Errorf("%s: %s, optimal %t; want %s", text, got, s.Optimal, want)
		}
	}
}

func TestFivePegsAreNotCalledOptimal(t *testing.T) {
	for i, want := range []int{1, 3, 5, 7, 11, 15} {
		s := puzzletest.Solve(t, puzzletest.Setup(t, hanoi.Spec(), fmt.Sprint(i+1, ",5")), puzzles.Request{Algorithm: "aostar"})
		if len(s.Moves) != want || s.Cost != float64(want) || s.Optimal != (i < 4) {
			t.Errorf("%d discs: %+v, want %d moves", i+1, s.Summary, want)
		}
	}
}

func TestLimitsOfAReduction(t *testing.T) {
	s := puzzletest.Solve(t, puzzletest.Setup(t, hanoi.Spec(), "32"), puzzles.Request{})
	if s.Limit != statespace.MemoryLimit || !strings.Contains(s.Notes[0], "4294967295 moves") {
		t.Errorf("32 discs: %+v", s)
	}
	// The clock stands still here, so only the forecast for listing the moves can end the search.
	synctest.Test(t, func(t *testing.T) {
		for limit, moves := range map[time.Duration]int{time.Microsecond: 0, time.Second: 1023} {
			s := puzzletest.Solve(t, puzzletest.Setup(t, hanoi.Spec(), "10"), puzzles.Request{Limits: statespace.Limits{MoveTime: limit}})
			if len(s.Moves) != moves || (s.Limit == statespace.TimeLimit) != (moves == 0) {
				t.Errorf("10 discs in %v: %+v", limit, s.Summary)
			}
		}
	})
	three := puzzletest.Setup(t, hanoi.Spec(), "3")
	for limits, want := range map[statespace.Limits]statespace.Limit{{Depth: 6}: statespace.DepthLimit, {Cost: 6}: statespace.CostLimit, {Depth: 7, Cost: 7}: ""} {
		if s := puzzletest.Solve(t, three, puzzles.Request{Limits: limits}); s.Limit != want || s.Optimal != (want == "") {
			t.Errorf("%+v: %+v", limits, s.Summary)
		}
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
	puzzletest.Refuses(t, hanoi.Spec(), map[string]string{"0": "discs", "33": "1 to 32", "3,2": "pegs", "1,2,3": "expected", "3 moves 1>2 1>2": "move 2"})
}

func FuzzHanoi(f *testing.F) { puzzletest.Fuzz(f, hanoi.Spec(), "32,8 moves 1>8") }

func Example() {
	ctx, p := context.Background(), hanoi.Puzzle{Discs: 8, Pegs: 4}
	h, _ := p.Patterns(ctx)
	result, _ := statespace.Search(ctx, p, hanoi.Towers{}, statespace.Options[hanoi.Towers]{Heuristic: h})
	fmt.Println(result.Length, result.Optimal)
	// Output: 33 true
}
