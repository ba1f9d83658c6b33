package games_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
)

func TestLaterIsTheThresholdOfEarlier(t *testing.T) {
	var scores []games.Score
	for _, around := range []games.Score{-games.Won + 2, -games.Winning, 0, games.Winning, games.Won - 2} {
		scores = append(scores, around-2, around-1, around, around+1, around+2)
	}
	for _, goal := range scores {
		for _, after := range scores {
			if after.Earlier() >= goal != (after >= goal.Later()) {
				t.Errorf("goal %d, score %d: Earlier gives %d and Later %d", goal, after, after.Earlier(), goal.Later())
			}
		}
	}
}

func TestDistancesSaturate(t *testing.T) {
	if plies, ok := games.LossIn(7).Plies(); !ok || plies != 7 {
		t.Errorf("got %d, %v", plies, ok)
	}
	far := games.WinIn(1_000_000)
	if _, ok := far.Plies(); ok || far != games.Winning || !far.Decisive() || games.MaxEval.Decisive() {
		t.Errorf("a very long win scores %d", far)
	}
}

func TestSetup(t *testing.T) {
	for text, want := range map[string]uint64{"": 7, "StartPos": 7, "startpos moves": 7, "moves 1": 6, "2\t2 1\r": 2, "startpos MOVES 2": 5} {
		if setup, err := countdownSpec().Setup(text); err != nil || setup.Game.Key() != want {
			t.Errorf("%q: got %+v, %v", text, setup, err)
		}
	}
	for text, cause := range map[string]string{
		"3": `illegal move "3"`, "1 3": "move 2", "2 2 2 1 1": "the game is over", "fen 5": "no position text", "startpos 1": `expected "moves"`,
	} {
		if _, err := countdownSpec().Setup(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
}

func TestFind(t *testing.T) {
	sized := games.Spec{Name: "grid", UCIVariant: "squares", Variant: func(size string) (games.Spec, error) {
		return games.Spec{Name: "grid:" + size}, nil
	}}
	catalog := games.Catalog{countdownSpec(), sized}
	for name, want := range map[string]string{"": "countdown", "GRID": "grid", "squares": "grid", "Grid:3X3": "grid:3x3"} {
		if spec, err := catalog.Find(name); err != nil || spec.Name != want {
			t.Errorf("%q: got %q, %v", name, spec.Name, err)
		}
	}
	if _, err := catalog.Find("countdown:9"); err == nil || !strings.Contains(err.Error(), "countdown, grid") {
		t.Errorf("got %v", err)
	}
}

func TestPerftStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g := &countdown{200}
	if _, err := games.Perft(ctx, g, 100); !errors.Is(err, context.Canceled) || g.left != 200 {
		t.Errorf("got %v with %d left", err, g.left)
	}
}

func FuzzSetup(f *testing.F) {
	f.Add("startpos moves 1 2")
	f.Add("fen moves")
	f.Fuzz(func(t *testing.T, text string) {
		setup, err := countdownSpec().Setup(text)
		if err != nil {
			return
		}
		left := setup.Game.Key()
		for _, m := range setup.Moves {
			left += uint64(m)
		}
		if left != 7 {
			t.Errorf("%q: moves %v lead to %d", text, setup.Moves, setup.Game.Key())
		}
	})
}
