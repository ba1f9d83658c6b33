package sliding_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/internal/testkit/puzzletest"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/sliding"
	"github.com/boyi-engine/boyi/statespace"
)

const textbookGoal = " to 1,2,3/8,0,4/7,6,5"

func TestTextbookAStar(t *testing.T) {
	for heuristic, want := range map[string]string{
		"misplaced": "h 4, 6 expanded, 13 new: 466 55666 566667 5666677 5666677 56666777",
		"manhattan": "h 5, 5 expanded, 11 new: 577 57777 577777 577777 5777777",
	} {
		open, lists, h := map[int]float64{}, []string(nil), 0.0
		listen := func(e puzzles.Event) bool {
			switch {
			case e.Kind == statespace.Generate:
				open[e.Node] = e.F
			case e.Kind == statespace.Expand && e.Node == 0:
				h = e.H
				delete(open, e.Node)
			case e.Kind == statespace.Expand, e.Kind == statespace.Goal:
				lists = append(lists, strings.NewReplacer(" ", "", "[", "", "]", "").Replace(fmt.Sprint(slices.Sorted(maps.Values(open)))))
				delete(open, e.Node)
			}
			return true
		}
		instance := puzzletest.Setup(t, sliding.Spec(), "2,8,3/1,6,4/7,0,5"+textbookGoal)
		s := puzzletest.Optimum(t, instance, puzzles.Request{Algorithm: "astar", Heuristic: heuristic, Listen: listen}, 5)
		got := fmt.Sprintf("h %v, %d expanded, %d new: %s", h, s.Expanded, s.Generated, strings.Join(lists, " "))
		if moves := strings.Join(s.Moves, " "); got != want || moves != "U U L D R" {
			t.Errorf("%s: %s by %s, want %s", heuristic, got, moves, want)
		}
	}
}

func TestTextbookDistances(t *testing.T) {
	puzzletest.Optimum(t, puzzletest.Setup(t, sliding.Spec(), "2,0,3/1,8,4/7,6,5"+textbookGoal), puzzles.Request{}, 3)
	puzzletest.Optimum(t, puzzletest.Setup(t, sliding.Spec(), "8,6,7/2,5,4/3,0,1"), puzzles.Request{}, 31)
	start, _ := sliding.ParseBoard("2,0,3/1,8,4/7,6,5")
	if g := statespace.Explore(t.Context(), sliding.New(start), start, 1<<20); len(g.States) != 181_440 || !g.Complete {
		t.Errorf("%d states are reachable, want 181,440", len(g.States))
	}
}

func TestSpellings(t *testing.T) {
	const want = "2,8,3/1,6,4/7,0,5 to 1,2,3/4,5,6/7,8,0"
	for _, text := range []string{
		"283/164/705", "283164705", "2 8 3 1 6 4 7 _ 5", "[2, 8, 3, 1, 6, 4, 7, 0, 5]", "2 8 3 / 1 6 4 / 7 0 5 TO 1 2 3 4 5 6 7 8 0",
		"fen 2,8,3/1,0,4/7,6,5 moves d",
	} {
		if got := puzzletest.Setup(t, sliding.Spec(), text).Text(); got != want {
			t.Errorf("%q reads as %q", text, got)
		}
	}
}

func TestFileOfBoards(t *testing.T) {
	var got []string
	for e := range sliding.Spec().Entries("", "My boards\n\n# a comment\n1;0;2;3 cost 1\n1,1/2,0\n0 1 2 3\n", puzzles.Env{Goal: "0,1/2,3"}) {
		if e.Err != nil {
			got = append(got, fmt.Sprint(e.Line, " ", e.Err))
		} else {
			got = append(got, fmt.Sprint(e.Line, " ", e.Instance.Text(), " ", e.HasExpected, e.Expected))
		}
	}
	if want := []string{"4 1,0/2,3 to 0,1/2,3 true 1", "5 tile 1 is repeated", "6 0,1/2,3 to 0,1/2,3 false 0"}; !slices.Equal(got, want) {
		t.Errorf("%q, want %q", got, want)
	}
}

func TestRefusals(t *testing.T) {
	puzzletest.Refuses(t, sliding.Spec(), map[string]string{
		"1,2/2,0": "tile 2 is repeated", "1,2/3,4": "tile 4 is out of range", "1,2,3/4,0": "row 2 has 2 tiles", "1,y/2,0": "not a tile",
		"1,2,3,4,5,0": "no square", "1,2/3,0 to 1,2,3/4,5,0": "the goal is 3x2", strings.Repeat("1 ", 36): "2 to 25 cells", "1,2/3,0 moves D": "illegal",
	})
}

func FuzzSliding(f *testing.F) {
	puzzletest.Fuzz(f, sliding.Spec(), "1 2 3 0 0", "1,0,2/", "1/0/2 moves u", "283164705", "2\n1 2\n0 3\ngoal:\n[[1,2],\n[3,0]]", "1: 1 2 0 3 cost 1\n7 1 2 3 0")
}

func Example() {
	ctx := context.Background()
	board, _ := sliding.ParseBoard("8,6,7/2,5,4/3,0,1")
	p := sliding.New(board.Solved())
	h, _ := p.Patterns(ctx, &sliding.Tables{})
	result, _ := statespace.Search(ctx, p, board, statespace.Options[sliding.Board]{Algorithm: statespace.IDAStar, Heuristic: h})
	fmt.Println(result.Length, result.Optimal)
	// Output: 31 true
}
