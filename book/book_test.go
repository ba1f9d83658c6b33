package book_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/book"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/bookfile"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

func smallJob(dir string) (job book.Job, err error) {
	job = book.Job{Plies: 2, LinePlies: 5, Journal: filepath.Join(dir, "5x4.journal")}
	if job.Spec, err = connect4.Sized(5, 4); err == nil {
		job.Engine, err = alphabeta.New(alphabeta.Options{HashMB: 1})
	}
	return job, err
}

func Example() {
	dir, err := os.MkdirTemp("", "book")
	if err != nil {
		log.Fatal(err)
	}
	job, err := smallJob(dir)
	if err != nil {
		log.Fatal(err)
	}
	data, err := book.Build(context.Background(), job)
	if err = errors.Join(err, os.RemoveAll(dir)); err != nil {
		log.Fatal(err)
	}
	openings, err := bookfile.Decode(data, job.Spec.Name)
	if err != nil {
		log.Fatal(err)
	}
	result := job.Engine.Solve(context.Background(), job.Spec.Start(), alphabeta.Request{Book: openings, FirstMoveOnly: true})
	fmt.Println(result.Lines[0].Proved, "in", result.Nodes, "nodes")
	// Output: draw in 0 nodes
}

func build(t *testing.T, job book.Job) *bookfile.Book {
	t.Helper()
	data, err := book.Build(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	openings, err := bookfile.Decode(data, job.Spec.Name)
	if err != nil {
		t.Fatal(err)
	}
	return openings
}

func newJob(t *testing.T) book.Job {
	t.Helper()
	job, err := smallJob(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(job.Engine.Close)
	return job
}

func TestEntriesAndSolvingWithThemAreExact(t *testing.T) {
	job := newJob(t)
	openings := build(t, job)
	g, seen, found := job.Spec.Start(), map[uint64]bool{}, 0
	var walk func(ply int)
	walk = func(ply int) {
		if seen[g.Key()] {
			return
		}
		seen[g.Key()] = true
		value, ok := openings.Value(g.Key())
		if !ok && ply <= job.Plies {
			t.Errorf("%s is missing", games.FormatPosition(g, games.Plain))
		}
		if ok {
			found++
			want := job.Engine.Solve(t.Context(), g, alphabeta.Request{NoBook: true, FirstMoveOnly: true}).Lines[0].Score
			job.Engine.Clear()
			with := job.Engine.Solve(t.Context(), g, alphabeta.Request{Book: openings, MultiPV: ply % 3, FirstMoveOnly: true}).Lines[0]
			if value != want || with.Score != want || !with.Exact {
				t.Errorf("%s: the book has %d and gives %+v, want %d", games.FormatPosition(g, games.Plain), value, with, want)
			}
		}
		for _, m := range g.Moves(nil) {
			if g.Play(m); ply <= job.LinePlies {
				walk(ply + 1)
			}
			g.Undo(m)
		}
	}
	if walk(0); found != openings.Len() {
		t.Errorf("checked %d of %d entries", found, openings.Len())
	}
}

func TestAnInterruptedBuildResumes(t *testing.T) {
	job := newJob(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job.Progress = func(_, done, _ int) {
		if done == 5 {
			cancel()
		}
	}
	if _, err := book.Build(ctx, job); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	before, err := os.ReadFile(job.Journal)
	if err != nil {
		t.Fatal(err)
	}
	job.Progress = nil
	openings := build(t, job)
	after, err := os.ReadFile(job.Journal)
	if err != nil {
		t.Fatal(err)
	}
	lines := bytes.Split(before, []byte("\n"))
	if len(lines) != 1+5+1 || !bytes.HasPrefix(after, before) || bytes.Count(after, lines[1]) != 1 {
		t.Errorf("the journal of %d lines was not simply extended", len(lines)-1)
	}
	if value, ok := openings.Value(job.Spec.Start().Key()); !ok || value != 0 {
		t.Errorf("the start is worth %d, %v", value, ok)
	}
}

func TestAnEndlessGameIsRefused(t *testing.T) {
	job := newJob(t)
	job.Spec = chess.Spec()
	if _, err := book.Build(t.Context(), job); err == nil {
		t.Error("chess was accepted")
	}
}

// unbounded hides all of a game but its six methods.
type unbounded struct{ games.Game }

func (g unbounded) Clone() games.Game { return unbounded{g.Game.Clone()} }

func TestAGameNeedNotStateItsLength(t *testing.T) {
	spec := games.Spec{Name: "bare", Start: func() games.Game { return unbounded{tictactoe.Spec().Start()} }}
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	data, err := book.Build(t.Context(), book.Job{Spec: spec, Engine: engine, Plies: 2, Journal: filepath.Join(t.TempDir(), "journal")})
	if err != nil {
		t.Fatal(err)
	}
	opened, err := bookfile.Decode(data, spec.Name)
	if err != nil {
		t.Fatal(err)
	}
	engine.Clear()
	if r := engine.Solve(t.Context(), spec.Start(), alphabeta.Request{Book: opened, FirstMoveOnly: true}); r.Lines[0].Proved != games.Draw || r.Nodes > 10 {
		t.Errorf("got %+v", r)
	}
}
