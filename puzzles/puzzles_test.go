package puzzles_test

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/internal/testkit/puzzletest"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// doubling is the puzzle of reaching a number by adding 1 and doubling.
type doubling int

func (d doubling) Successors(n int, buf []statespace.Step[int]) []statespace.Step[int] {
	for move, next := range []int{n + 1, 2 * n} {
		if next <= int(d) {
			buf = append(buf, statespace.Step[int]{To: next, Move: statespace.Move(move), Cost: 1})
		}
	}
	return buf
}

func (d doubling) IsGoal(n int) bool { return n == int(d) }

func doublingSpec() puzzles.Spec {
	return puzzles.Spec{Name: "doubling", Example: "10", Parse: func(text string, _ puzzles.Env) (puzzles.Instance, error) {
		target, err := puzzles.Number(text, "the target", 2, 1000)
		if err != nil {
			return nil, err
		}
		return puzzles.New(puzzles.Model[int]{
			Problem:  doubling(target),
			Start:    2,
			Text:     func() string { return strconv.Itoa(target) },
			MoveText: func(step statespace.Step[int]) string { return []string{"add", "double"}[step.Move] },
		}), nil
	}}
}

func Example() {
	instance, _ := doublingSpec().Setup("10", puzzles.Env{})
	solution, _ := instance.Solve(context.Background(), puzzles.Request{})
	fmt.Print(solution.Draw())
	// Output:
	// start       2
	// 1. double   4
	// 2. add      5
	// 3. double   10
}

func TestSetup(t *testing.T) {
	for text, want := range map[string]string{
		"": "10", "StartPos": "10", "fen 12.0": "12", "12 moves": "12", "moves DOUBLE": "10 moves double", " 12\tMoves add  add ": "12 moves add add",
	} {
		if got := puzzletest.Setup(t, doublingSpec(), text).Text(); got != want {
			t.Errorf("%q reads as %q, want %q", text, got, want)
		}
	}
	puzzletest.Refuses(t, doublingSpec(), map[string]string{"3 moves double": "a legal one is add", "3 moves add add": "move 2", "1": "from 2 to 1000"})
}

func TestEveryMethodWorks(t *testing.T) {
	instance := puzzletest.Setup(t, doublingSpec(), "10")
	for _, name := range instance.Methods().Algorithms {
		var last puzzles.Event
		s := puzzletest.Solve(t, instance, puzzles.Request{
			Algorithm: strings.ToUpper(name), Limits: statespace.Limits{Depth: 9},
			Listen: func(e puzzles.Event) bool { last = e; return true },
		})
		if s.Algorithm != name || s.Status != statespace.Solved || last.State.Label != "10" || last.MoveText != s.Moves[s.Length-1] {
			t.Errorf("%s: %+v, ending in %+v", name, s, last)
		}
	}
}

func TestBadRequestsAreToldApart(t *testing.T) {
	instance := puzzletest.Setup(t, doublingSpec(), "10")
	for _, r := range []puzzles.Request{{Algorithm: "magic"}, {Heuristic: "magic"}, {Algorithm: "dls"}} {
		if _, err := instance.Solve(t.Context(), r); !errors.As(err, new(puzzles.RequestError)) {
			t.Errorf("%+v: error %v", r, err)
		}
	}
}

func TestLimitsCoverPreparation(t *testing.T) {
	instance := puzzles.New(puzzles.Model[int]{Problem: doubling(10), Heuristics: []puzzles.Heuristic[int]{{
		Name: "endless",
		Prepare: func(ctx context.Context, _ int) (statespace.Heuristic[int], error) {
			<-ctx.Done()
			return statespace.Heuristic[int]{}, ctx.Err()
		},
	}}})
	if s := puzzletest.Solve(t, instance, puzzles.Request{Limits: statespace.Limits{MoveTime: time.Millisecond}}); s.Limit != statespace.TimeLimit {
		t.Errorf("%+v, want the time limit", s.Summary)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if s, err := instance.Solve(ctx, puzzles.Request{}); err != nil || s.Limit != statespace.Cancelled {
		t.Errorf("%+v, %v; want it cancelled", s.Summary, err)
	}
}

func TestReadText(t *testing.T) {
	for _, saved := range []string{"\ufeffa\r\nb\r", "\xff\xfea\x00\n\x00b\x00\n\x00"} {
		if text, err := puzzles.ReadText(strings.NewReader(saved)); err != nil || text != "a\nb\n" {
			t.Errorf("%q reads as %q, %v", saved, text, err)
		}
	}
}

func FuzzSetup(f *testing.F) {
	puzzletest.Fuzz(f, doublingSpec(), "fen 12 moves add", "title\n# x\n7\n")
}

func TestTextDefaultsToWhatWasRead(t *testing.T) {
	spec := puzzles.Spec{Name: "doubling", Parse: func(text string, _ puzzles.Env) (puzzles.Instance, error) {
		return puzzles.New(puzzles.Model[int]{Problem: doubling(len(text)), Start: 2}), nil
	}}
	for _, text := range []string{"startpos", "fourteen", "fourteen moves 1 0"} {
		if got := puzzletest.Setup(t, spec, text).Text(); got != text {
			t.Errorf("%q reads as %q", text, got)
		}
	}
}

func TestOnlyClearTitlesAreSkipped(t *testing.T) {
	parse := func(line string) puzzles.Entry {
		if strings.HasPrefix(line, "ok") {
			return puzzles.Entry{}
		}
		return puzzles.Entry{Err: errors.New("bad")}
	}
	for text, want := range map[string]string{
		"My list\nname\nok 1\nword": "3 4!", "typo\nok\nok": "1! 2 3", "S/X\nok/": "1! 2", "typo": "1!", "# note\nok": "2",
		",ok 1\nok 2": "1! 2", "# 1\n,,Title\n,ok 1\n,ok 2": "3 4",
	} {
		var got []string
		for entry := range puzzles.Lines(text, parse) {
			got = append(got, fmt.Sprint(entry.Line, map[bool]string{true: "!"}[entry.Err != nil]))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives the lines %v, want %s", text, got, want)
		}
	}
}

func TestAHugeLineIsNotCutUp(t *testing.T) {
	if fields := puzzles.Fields(strings.Repeat("1 ", 100_000)); len(fields) != 1<<16+1 || !strings.HasPrefix(fields[1<<16], "1 1 ") {
		t.Errorf("%d fields", len(fields))
	}
}

func TestFieldsKeepGaps(t *testing.T) {
	for text, want := range map[string]string{`"1", "2";3  4,`: "1|2|3|4", "1,,2": "1||2", "１２，3": "12|3", `,1;"";2,,`: "1||2", " ,": ""} {
		if got := strings.Join(puzzles.Fields(text), "|"); got != want {
			t.Errorf("%q splits into %q, want %q", text, got, want)
		}
	}
}
