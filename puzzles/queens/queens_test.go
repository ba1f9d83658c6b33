package queens_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/internal/testkit/puzzletest"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/queens"
	"github.com/boyi-engine/boyi/statespace"
)

func TestTextbookCounts(t *testing.T) {
	for i, want := range []int64{1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200} {
		instance := puzzletest.Setup(t, queens.Spec(), fmt.Sprint(i+1))
		requests := []puzzles.Request{{Count: true}}
		if i < 8 {
			requests = append(requests, puzzles.Request{Count: true, Algorithm: "mrv"}, puzzles.Request{Count: true, Algorithm: "ids"})
		}
		for _, r := range requests {
			if s := puzzletest.Solve(t, instance, r); s.Solutions != want || (s.Status == statespace.Unsolvable) != (want == 0) {
				t.Errorf("%d queens with %s: %+v, want %d solutions", i+1, s.Algorithm, s.Summary, want)
			}
		}
	}
}

func TestCountFromPlacedQueens(t *testing.T) {
	// Of the 92 solutions, 4 have a queen in a given corner.
	if s := puzzletest.Solve(t, puzzletest.Setup(t, queens.Spec(), "8 moves a1"), puzzles.Request{Count: true}); s.Solutions != 4 {
		t.Errorf("%d solutions, want 4", s.Solutions)
	}
}

func TestEverySizeIsSolvedQuickly(t *testing.T) {
	for size := 4; size <= 130; size++ {
		r := puzzles.Request{Limits: statespace.Limits{Nodes: 20_000}}
		puzzletest.Optimum(t, puzzletest.Setup(t, queens.Spec(), fmt.Sprint(size)), r, float64(size))
	}
}

func TestLargeBoardsAgainstTheRules(t *testing.T) {
	for text, algorithm := range map[string]string{"9998": "stairs", "9999": "stairs", "10000": "stairs", "200 moves b1": "stairs", "200 moves a1": "mrv"} {
		instance, err := queens.Spec().Setup(text, puzzles.Env{})
		if err != nil {
			t.Fatal(err)
		}
		s, err := instance.Solve(t.Context(), puzzles.Request{Limits: statespace.Limits{Nodes: 100_000}})
		if err != nil || !s.Optimal || s.Algorithm != algorithm {
			t.Fatalf("%s: %+v with %s, %v", text, s.Summary, s.Algorithm, err)
		}
		words := strings.Fields(text)
		moves, lines := slices.Concat(words[min(2, len(words)):], s.Moves), map[[2]int]bool{}
		for row, move := range moves {
			column := 0
			for _, letter := range strings.TrimSuffix(move, fmt.Sprint(row+1)) {
				column = 26*column + int(letter-'a') + 1
			}
			for slope := -1; slope <= 1 && column <= len(moves); slope++ {
				lines[[2]int{slope, column + slope*row}] = true
			}
		}
		if fmt.Sprint(len(moves)) != words[0] || len(lines) != 3*len(moves) {
			t.Errorf("%s: %d queens stand on %d columns and diagonals", text, len(moves), len(lines))
		}
	}
}

func TestStairsOnSmallBoards(t *testing.T) {
	for size := 4; size <= 20; size++ {
		puzzletest.Optimum(t, puzzletest.Setup(t, queens.Spec(), fmt.Sprint(size)), puzzles.Request{Algorithm: "stairs"}, float64(size))
	}
}

func TestRefusals(t *testing.T) {
	puzzletest.Refuses(t, queens.Spec(), map[string]string{"0": "1 to 10000", "eight": "whole number", "8 moves a1 b2": "move 2"})
}

func FuzzQueens(f *testing.F) { puzzletest.Fuzz(f, queens.Spec(), "64 moves BL1", "700 moves b1") }

func Example() {
	p := queens.Puzzle{Size: 8}
	result, _ := statespace.Search(context.Background(), p, queens.Board{}, statespace.Options[queens.Board]{
		Algorithm: statespace.Backtracking, Heuristic: p.Remaining(), Count: true,
	})
	fmt.Println(result.Solutions)
	// Output: 92
}
