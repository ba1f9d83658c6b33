package selfplay_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/selfplay"
	"github.com/boyi-engine/boyi/tuning"
)

func Example() {
	folder, err := os.MkdirTemp("", "selfplay")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	path, ctx := filepath.Join(folder, "games.jsonl"), context.Background()

	job := selfplay.Job{Spec: tictactoe.Spec(), Games: 2, Settings: selfplay.Settings{Nodes: 100_000}}
	err = selfplay.Play(ctx, path, job)
	if err == nil {
		targets := map[float64]int{}
		err = selfplay.Read(ctx, path, job.Spec, 1, func(s selfplay.Sample) { targets[s.Target]++ })
		fmt.Println("positions by expected points:", targets)
	}
	fmt.Println(err)
	// Output:
	// positions by expected points: map[0.5:17]
	// <nil>
}

func chessJob(count, workers int) selfplay.Job {
	return selfplay.Job{Spec: chess.Spec(), Games: count, Workers: workers, Settings: selfplay.Settings{Nodes: 100, RandomPlies: 4, Seed: 9}}
}

// playInto returns the journal's lines, sorted.
func playInto(t *testing.T, path string, job selfplay.Job) []string {
	t.Helper()
	if err := selfplay.Play(t.Context(), path, job); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return slices.Sorted(strings.Lines(string(text)))
}

func TestStoppingAndWorkersDoNotChangeTheGames(t *testing.T) {
	want := playInto(t, filepath.Join(t.TempDir(), "whole"), chessJob(6, 1))
	if len(want) != 7 {
		t.Fatalf("%d lines, want a header and 6 games", len(want))
	}

	path, stopped := filepath.Join(t.TempDir(), "resumed"), chessJob(6, 2)
	ctx, cancel := context.WithCancel(t.Context())
	stopped.Progress = cancel
	if err := selfplay.Play(ctx, path, stopped); !errors.Is(err, context.Canceled) {
		t.Fatalf("a cancelled run returned %v", err)
	}
	resumed, reported := chessJob(6, 3), 0
	resumed.Progress = func() { reported++ }
	if got := playInto(t, path, resumed); !slices.Equal(got, want) || reported != 6 {
		t.Errorf("resuming reported %d games and gave\n%q\nwant\n%q", reported, got, want)
	}

	resumed.Nodes++
	if err := selfplay.Play(t.Context(), path, resumed); err == nil || !strings.Contains(err.Error(), "nodes") {
		t.Errorf("resuming with other settings: %v", err)
	}
}

// version1 is a journal as stored: it must always open.
const version1 = `{"format":"boyi-selfplay","version":1,"settings":{"game":"chess","nodes":100,"random_plies":1,"seed":1}}
{"number":1,"opening":["e2e4"],"moves":["d7d5","e4d5","e7e6","f1b5","c7c6"],"scores":[0,0,100,0,0],"points":1}
`

func targetsOf(t *testing.T, journal string, lambda float64) ([]float64, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games")
	if err := os.WriteFile(path, []byte(journal), 0o600); err != nil {
		t.Fatal(err)
	}
	var targets []float64
	err := selfplay.Read(t.Context(), path, chess.Spec(), lambda, func(s selfplay.Sample) { targets = append(targets, s.Target) })
	return targets, err
}

func TestLabels(t *testing.T) {
	// The capture and the answer to the check are left out, so these are
	// for Black, Black and White.
	pawnUp := tuning.Expectation(100)
	for lambda, want := range map[float64][]float64{
		0:   {0.5, 1 - pawnUp, 0.5},
		1:   {0, 0, 1},
		0.5: {1 - (0.375 + pawnUp/8 + 0.625/8), 1 - (pawnUp+0.625)/2, 0.625},
	} {
		got, err := targetsOf(t, version1, lambda)
		if err != nil || !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
			t.Errorf("lambda %g: targets %v, %v; want %v", lambda, got, err, want)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	for _, c := range []struct{ old, replacement, want string }{
		{`"chess"`, `"nim"`, `games of "nim"`},
		{`"e7e6"`, `"e7e3"`, "line 2: move 4"},
		{`[0,0,`, `[0,`, "5 moves have 4 scores"},
		{`"points":1`, `"points":2`, "points are from 0 to 1"},
	} {
		_, err := targetsOf(t, strings.Replace(version1, c.old, c.replacement, 1), 1)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s: error %v, want %q", c.replacement, err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(version1)
	f.Fuzz(func(t *testing.T, journal string) {
		targets, _ := targetsOf(t, journal, 0.9)
		for _, target := range targets {
			if !(target >= -1e-9 && target <= 1+1e-9) {
				t.Fatalf("target %g", target)
			}
		}
	})
}
