package report_test

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/hanoi"
	"github.com/boyi-engine/boyi/puzzles/report"
)

func Example() {
	entries := hanoi.Spec().Entries("towers.txt", "2\n3\nforty\n4,4\n", puzzles.Env{})
	totals, _ := report.Run(context.Background(), io.Discard, entries, report.Options{
		Check:     true,
		OnRefusal: func(line int, err error) { fmt.Println("line", line, err) },
	})
	fmt.Println(totals.Solved, "solved in", totals.Cost, "moves")
	// Output:
	// line 3 the number of discs must be a whole number from 1 to 32, not "forty"
	// 3 solved in 19 moves
}

// liar drops moves from its solutions.
type liar struct {
	puzzles.Playable
	from, to int
}

func (l liar) Solve(ctx context.Context, r puzzles.Request) (puzzles.Solution, error) {
	s, err := l.Playable.Solve(ctx, r)
	s.Moves = s.Moves[l.from:l.to]
	return s, err
}

func TestTheCheckReplaysMoves(t *testing.T) {
	instance, _ := hanoi.Spec().Setup("2", puzzles.Env{})
	for verdict, part := range map[string][2]int{"ok": {0, 3}, "the moves reach no goal": {0, 2}, "move 2: illegal move": {1, 3}} {
		var text strings.Builder
		entries := puzzles.Whole(liar{instance.(puzzles.Playable), part[0], part[1]}, nil)
		totals, err := report.Run(t.Context(), &text, entries, report.Options{Check: true})
		if err != nil || !strings.Contains(text.String(), "Check: "+verdict) || (totals.Err() == nil) != (verdict == "ok") {
			t.Errorf("want %q, got %v, %v and\n%s", verdict, err, totals.Err(), &text)
		}
	}
}
