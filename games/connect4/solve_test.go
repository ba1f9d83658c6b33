package connect4_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

// testCase is a position, by its columns, and its score as Pons' solver gives it.
type testCase struct {
	columns string
	score   int
}

func parseCases(tb testing.TB, text string) (cases []testCase) {
	tb.Helper()
	for line := range strings.Lines(text) {
		columns, number, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " ")
		score, err := strconv.Atoi(number)
		if err != nil {
			tb.Fatalf("%q: %v", line, err)
		}
		cases = append(cases, testCase{columns, score})
	}
	return cases
}

func publicSet(tb testing.TB, name string, lines int) []testCase {
	tb.Helper()
	return parseCases(tb, suites.Read(tb, "connect4/Test_"+name))[:lines]
}

func newEngine(tb testing.TB, hashMB, threads int) *alphabeta.Engine {
	tb.Helper()
	e, err := alphabeta.New(alphabeta.Options{HashMB: hashMB, Threads: threads})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(e.Close)
	return e
}

// ponsScore counts the stones that the winner has left, plus one.
func ponsScore(g games.Game, value games.Score) int {
	plies, decisive := value.Plies()
	if !decisive {
		return 0
	}
	score := (g.(games.Finite).PliesLeft()-plies)/2 + 1
	if value < 0 {
		return -score
	}
	return score
}

// solveAll checks each case, and returns the nodes that it took.
func solveAll(tb testing.TB, e *alphabeta.Engine, cases []testCase, noBook bool) (nodes int64) {
	tb.Helper()
	spec := connect4.Spec()
	for _, c := range cases {
		g, err := spec.Parse(c.columns)
		if err != nil {
			tb.Fatal(err)
		}
		r := e.Solve(tb.Context(), g, alphabeta.Request{NoBook: noBook, FirstMoveOnly: true})
		if line := r.Lines[0]; !line.Exact || ponsScore(g, line.Score) != c.score {
			tb.Fatalf("%s: got %+v, want score %d", c.columns, line, c.score)
		}
		nodes += r.Nodes
	}
	return nodes
}

func TestPublicSets(t *testing.T) {
	for name, lines := range map[string]int{"L3_R1": 1000, "L2_R1": 1000, "L1_R1": 1000, "L2_R2": 300, "L1_R2": 20} {
		if testing.Short() {
			lines /= 20
		}
		for threads := 1; threads <= 2; threads++ {
			solveAll(t, newEngine(t, 16, threads), publicSet(t, name, lines), threads == 1)
		}
	}
}

func TestSmallBoardsHaveTheirKnownResults(t *testing.T) {
	results := map[string]games.Outcome{"4x4": games.Draw, "5x4": games.Draw, "4x5": games.Draw, "6x4": games.Loss}
	if !testing.Short() {
		results["5x5"], results["4x7"], results["7x4"], results["6x5"] = games.Draw, games.Draw, games.Draw, games.Draw
	}
	e := newEngine(t, 16, 1)
	for size, want := range results {
		spec, err := connect4.Spec().Variant(size)
		if err != nil {
			t.Fatal(err)
		}
		if got := e.Solve(t.Context(), spec.Start(), alphabeta.Request{}).Lines[0].Proved; got != want {
			t.Errorf("%s: got %v, want %v", size, got, want)
		}
	}
}

// bookEntries lists the built-in book, by walking from the start through it.
func bookEntries(tb testing.TB) (entries []testCase) {
	tb.Helper()
	g := connect4.Spec().Start()
	book, seen := g.(games.Booked).Book(), map[uint64]bool{}
	if book == nil {
		tb.Fatal("the built-in book does not open")
	}
	var walk func(columns string)
	walk = func(columns string) {
		value, ok := book.Value(g.Key())
		if !ok || seen[g.Key()] || g.Outcome() != games.Ongoing {
			return
		}
		seen[g.Key()] = true
		entries = append(entries, testCase{columns, ponsScore(g, value)})
		for _, m := range g.Moves(nil) {
			column := games.FormatMove(g, m, games.Plain)
			g.Play(m)
			walk(columns + column)
			g.Undo(m)
		}
	}
	walk("")
	return entries
}

// The public scores were computed by another solver.
func TestBookAgreesWithPublicSets(t *testing.T) {
	spec, found := connect4.Spec(), 0
	book := spec.Start().(games.Booked).Book()
	for _, name := range []string{"L1_R1", "L1_R2", "L1_R3"} {
		for _, c := range publicSet(t, name, 1000) {
			g, err := spec.Parse(c.columns)
			if err != nil {
				t.Fatal(err)
			}
			if value, ok := book.Value(g.Key()); ok {
				if found++; ponsScore(g, value) != c.score {
					t.Errorf("%s: the book has %d, want score %d", c.columns, value, c.score)
				}
			}
		}
	}
	if t.Logf("%d lines are in the book", found); found < 300 {
		t.Error("that is too few")
	}
}

// Each entry whose moves all lead to entries must be worth the best of them,
// and no move in the book may be worth more.
func TestBookIsConsistent(t *testing.T) {
	spec, entries := connect4.Spec(), bookEntries(t)
	book := spec.Start().(games.Booked).Book()
	for _, c := range entries {
		g, err := spec.Parse(c.columns)
		if err != nil {
			t.Fatal(err)
		}
		best, complete := -games.Won, true
		for _, m := range g.Moves(nil) {
			g.Play(m)
			if after, ok := book.Value(g.Key()); ok {
				best = max(best, (-after).Earlier())
			} else {
				complete = false
			}
			g.Undo(m)
		}
		if value, _ := book.Value(g.Key()); best > value || best < value && complete || len(c.columns) < 5 && !complete {
			t.Fatalf("%s is worth %d, but its best move %d (all moves known: %v)", c.columns, value, best, complete)
		}
	}
	if start := entries[0]; start.score != 1 {
		t.Errorf("the first player wins with the last stone, but the book has %+v", start)
	}
}
