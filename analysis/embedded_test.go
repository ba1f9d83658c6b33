package analysis_test

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"weak"

	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/games"
)

// countdown reads positions but cannot write them, and its moves look like a
// result, an EPD opcode and a variation. Who takes the last of a number wins.
type countdown int

func (c *countdown) Moves(buf []games.Move) []games.Move {
	return append(buf, []games.Move{1, 2, 3}[:min(*c, 3)]...)
}
func (c *countdown) Play(m games.Move)            { *c -= countdown(m) }
func (c *countdown) Undo(m games.Move)            { *c += countdown(m) }
func (c *countdown) Key() uint64                  { return uint64(*c) }
func (c *countdown) Clone() games.Game            { return new(*c) }
func (c *countdown) MoveText(m games.Move) string { return []string{"0-1", "am", "(3)"}[m-1] }

func (c *countdown) Outcome() games.Outcome {
	if *c == 0 {
		return games.Loss
	}
	return games.Ongoing
}

func countdownSpec() games.Spec {
	return games.Spec{Name: "countdown", Start: func() games.Game { return new(countdown(4)) }, Parse: func(text string) (games.Game, error) {
		n, err := strconv.ParseUint(text, 10, 8)
		return new(countdown(n)), err
	}}
}

func TestAGameWithOddNamesAndNoWrittenPositionsIsReviewed(t *testing.T) {
	options := optionsFor(countdownSpec(), solve)
	options.Scope = analysis.EveryMove
	const list = "9 moves 0-1 am (3) 0-1\n(3) 0-1\n"
	describe := func(text string) (steps []string) {
		for _, r := range records(t, text, options) {
			if r.Err != nil {
				t.Fatalf("%v in\n%s", r.Err, text)
			}
			for _, s := range r.Review.Steps {
				steps = append(steps, fmt.Sprint(s.Position, ": ", s.Lines[0].Proved))
			}
		}
		return steps
	}
	// The mover loses from each multiple of four.
	const want = "9: win | 9 moves 0-1: loss | 9 moves 0-1 am: win | 9 moves 0-1 am (3): win | 9 moves 0-1 am (3) 0-1: win | " +
		"startpos: loss | startpos moves (3): win | startpos moves (3) 0-1: loss"
	for _, text := range []string{list, write(t, analysis.PGN, list, options)} {
		if got := strings.Join(describe(text), " | "); got != want {
			t.Errorf("%s gave\n%s, want\n%s", text, got, want)
		}
	}
}

func TestAGameIsDroppedOnceItIsSearched(t *testing.T) {
	var made []weak.Pointer[[1 << 10]countdown]
	spec := countdownSpec()
	spec.Parse = func(string) (games.Game, error) {
		large := &[1 << 10]countdown{9}
		made = append(made, weak.Make(large))
		return &large[0], nil
	}
	_, err := analysis.Each(t.Context(), inputOf(strings.Repeat("9\n", 100)), optionsFor(spec, solve), func(r analysis.Record) error {
		if r.Line == 100 {
			runtime.GC()
			made = slices.DeleteFunc(made, func(p weak.Pointer[[1 << 10]countdown]) bool { return p.Value() == nil })
		}
		return r.Err
	})
	if err != nil || len(made) > 2 {
		t.Errorf("%d games are kept, %v", len(made), err)
	}
}
