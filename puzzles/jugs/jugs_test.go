package jugs_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/internal/testkit/puzzletest"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/jugs"
	"github.com/boyi-engine/boyi/statespace"
)

func TestTextbookJugs(t *testing.T) {
	instance := puzzletest.Setup(t, jugs.Spec(), "4,3 to 2,*")
	puzzletest.Optimum(t, instance, puzzles.Request{}, 6)
	if states := len(instance.Explore(t.Context(), 100).States); states != 14 {
		t.Errorf("%d states, want 14", states)
	}
	if s := puzzletest.Solve(t, instance, puzzles.Request{Algorithm: "astar", Heuristic: "textbook"}); s.Cost != 6 || s.Optimal {
		t.Errorf("algorithm A gave %+v, want 6 steps that are not called optimal", s.Summary)
	}
	p := jugs.Puzzle{Capacities: []int{4, 3}, Wanted: []int{2, jugs.Any}}
	for amounts, want := range map[[2]int]float64{{1, 1}: 2, {1, 3}: 4, {0, 2}: 4, {0, 0}: 10, {4, 3}: 10, {4, 0}: 8, {0, 3}: 8} {
		if h := p.Textbook(jugs.Pack(amounts[:]...)); h != want {
			t.Errorf("h%v is %v, want %v", amounts, h, want)
		}
	}
}

// unscreened hides all but the rules, so that only search can say unsolvable.
type unscreened struct {
	statespace.Problem[jugs.Amounts]
}

func TestShortcutsAgreeWithPlainSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		var p jugs.Puzzle
		var start []int
		for range 1 + rng.IntN(3) {
			capacity := 1 + rng.IntN(9)
			p.Capacities, p.Wanted = append(p.Capacities, capacity), append(p.Wanted, max(rng.IntN(capacity+4)-2, jugs.Any))
			start = append(start, rng.IntN(2)*rng.IntN(capacity+1))
		}
		h := statespace.Heuristic[jugs.Amounts]{Estimate: p.Mismatch, Admissible: true}
		got, _ := statespace.Search(t.Context(), p, jugs.Pack(start...), statespace.Options[jugs.Amounts]{Heuristic: h})
		want, _ := statespace.Search(t.Context(), unscreened{p}, jugs.Pack(start...), statespace.Options[jugs.Amounts]{Algorithm: statespace.BreadthFirst})
		if got.Status != want.Status || got.Cost != want.Cost {
			t.Fatalf("%+v from %v: %+v, want %+v", p, start, got.Summary, want.Summary)
		}
	}
}

func TestMovesChangeTheText(t *testing.T) {
	instance := puzzletest.Setup(t, jugs.Spec(), "8;5;3 TO 4,4,* moves F1 1>2")
	if text, moves := instance.Text(), instance.Moves(); text != "8,5,3 from 3,5,0 to 4,4,*" || !slices.Contains(moves, "e2") || slices.Contains(moves, "f2") {
		t.Errorf("%q with the moves %v", text, moves)
	}
}

func TestRefusals(t *testing.T) {
	puzzletest.Refuses(t, jugs.Spec(), map[string]string{
		"4,3": "wanted", "4,3 to 2": "each of the 2 jugs", "0,3 to 0,1": "capacity", "4,3 to -1,*": "wanted amount", "4,3 from 5,0 to 1,*": "jug 1",
	})
}

func FuzzJugs(f *testing.F) { puzzletest.Fuzz(f, jugs.Spec(), "8,5,3 from 8,0,0 to 4,4,0 moves 1>2") }

func Example() {
	p := jugs.Puzzle{Capacities: []int{5, 3}, Wanted: []int{4, jugs.Any}}
	result, _ := statespace.Search(context.Background(), p, jugs.Pack(0, 0), statespace.Options[jugs.Amounts]{})
	for _, step := range result.Path {
		fmt.Print(jugs.MoveText(step.Move), " ")
	}
	// Output: f1 1>2 e2 1>2 f1 1>2
}
