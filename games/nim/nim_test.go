package nim_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/gametest"
	"github.com/boyi-engine/boyi/games/nim"
)

func specs(tb testing.TB) (normal, misere, grundy games.Spec) {
	tb.Helper()
	misere, err := games.Catalog{nim.Spec()}.Find("nim:misere")
	if err != nil {
		tb.Fatal(err)
	}
	return nim.Spec(), misere, nim.Grundy()
}

func setup(tb testing.TB, spec games.Spec, text string) games.Game {
	tb.Helper()
	s, err := spec.Setup(text)
	if err != nil {
		tb.Fatal(err)
	}
	return s.Game
}

// oracle solves positions from the rules alone, and remembers them by their text.
type oracle map[string]games.Score

func (o oracle) value(g games.Game) games.Score {
	heaps, _, _ := strings.Cut(games.FormatPosition(g, games.Plain), " ")
	if value, known := o[heaps]; known {
		return value
	}
	value := g.Outcome().Score()
	for i, m := range g.Moves(nil) {
		if after := o.after(g, m); i == 0 || after > value {
			value = after
		}
	}
	o[heaps] = value
	return value
}

func (o oracle) after(g games.Game, m games.Move) games.Score {
	g.Play(m)
	defer g.Undo(m)
	return -o.value(g).Earlier()
}

func (o oracle) winningMoves(g games.Game) int {
	return len(slices.DeleteFunc(g.Moves(nil), func(m games.Move) bool { return o.after(g, m) < 0 }))
}

func TestContract(t *testing.T) {
	normal, misere, grundy := specs(t)
	for _, spec := range []games.Spec{normal, misere, grundy} {
		options := gametest.Options{Games: 6, Plies: 30, Positions: []string{"1,1,2,2,3 p2", "9,9,6", "0", "300,5000"}}
		if testing.Short() {
			options.Games, options.Plies, options.TreeNodes = 1, 6, 1000
		}
		if err := gametest.Check(spec, options); err != nil {
			t.Error(err)
		}
	}
}

func TestTheoryAgreesWithBruteForce(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector, and has no goroutines")
	}
	normal, misere, grundy := specs(t)
	for _, c := range []struct {
		spec  games.Spec
		start string
	}{{normal, "5,6,7,8,9"}, {misere, "5,6,7,8,9"}, {misere, "2,2,3,3,3,4,4"}, {grundy, "27"}} {
		o := oracle{}
		o.value(setup(t, c.spec, c.start))
		for heaps := range o {
			if err := o.check(setup(t, c.spec, heaps), c.spec.Name != "grundy"); err != nil {
				t.Fatalf("%s %s: %v", c.spec.Name, heaps, err)
			}
		}
	}
}

func (o oracle) check(g games.Game, exact bool) error {
	value := o.value(g)
	lo, hi := g.(games.Bounder).Bounds()
	if value < lo || value > hi || lo < 0 != (hi < 0) || exact && lo != hi {
		return fmt.Errorf("bounds %d, %d for the value %d", lo, hi, value)
	}
	if g.Outcome() != games.Ongoing {
		return nil
	}
	candidates := g.(games.Selector).Candidates(nil)
	if !slices.ContainsFunc(candidates, func(m games.Move) bool { return o.after(g, m) == value }) {
		return errors.New("no candidate is best")
	}
	wins := o.winningMoves(g)
	if terms, _ := eval.TermsOf(g); terms.Own != wins || terms.Other != 1-min(wins, 1) {
		return fmt.Errorf("%v with %d winning moves", terms, wins)
	}
	moves := g.Moves(nil)
	ranks := make([]int32, len(moves))
	g.(games.Ranker).Rank(moves, ranks)
	if wins > 0 {
		if top := moves[slices.Index(ranks, slices.Max(ranks))]; o.after(g, top) < 0 || len(candidates) != wins {
			return errors.New("a losing move is ranked first or is a candidate")
		}
		return nil
	}
	for i, m := range moves {
		g.Play(m)
		replies := o.winningMoves(g)
		over := g.Outcome() != games.Ongoing
		g.Undo(m)
		if int(ranks[i]) != -replies && !over {
			return fmt.Errorf("%s has rank %d and %d winning replies", games.FormatMove(g, m, games.Plain), ranks[i], replies)
		}
	}
	return nil
}

func TestTextbookGrundy(t *testing.T) {
	spec := nim.Grundy()
	start, o := spec.Start(), oracle{}
	if got := games.FormatLine(start, start.Moves(nil)[2:], games.Plain); !slices.Equal(got, []string{"7=4+3"}) {
		t.Errorf("the moves after the second are %v", got)
	}
	if o.value(start); len(o) != 14 {
		t.Errorf("%d positions from 7", len(o))
	}
	for heap, want := range textbookDistances() {
		if got := o.value(setup(t, spec, heap)); got != want {
			t.Errorf("heap %s is worth %d, not %d", heap, got, want)
		}
	}
	for heap, want := range map[string]eval.Terms{"7": {Other: 1}, "8": {Own: 1}} {
		g := setup(t, spec, heap)
		if got, _ := eval.TermsOf(g); got != want || g.(games.Evaluator).Evaluate() != want.Score() {
			t.Errorf("heap %s: %v", heap, got)
		}
	}
}

func textbookDistances() map[string]games.Score {
	return map[string]games.Score{
		"7": games.LossIn(4), "10": games.LossIn(6), "20": games.LossIn(14), "8": games.WinIn(5), "21": games.WinIn(13),
	}
}

func TestSpellings(t *testing.T) {
	normal, _, grundy := specs(t)
	for _, c := range []struct {
		spec       games.Spec
		text, want string
	}{
		{normal, "startpos", "3,4,5 p1"},
		{normal, "5, 0, 3 ;4\tP2\r", "3,4,5 p2"},
		{normal, "3 4 5 moves 5-3 3-3", "2,4 p1"},
		{normal, "5-5 4-4 3-3", "0 p2"},
		{grundy, "7=3+4", "4,3 p2"},
		{grundy, "fen 7 p2 moves 7=4+3 3=2+1", "4,2,1 p2"},
	} {
		if got := games.FormatPosition(setup(t, c.spec, c.text), games.Plain); got != c.want {
			t.Errorf("%q gives %q", c.text, got)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	normal, _, grundy := specs(t)
	for _, c := range []struct {
		spec        games.Spec
		text, cause string
	}{
		{normal, "p1", "no heaps"},
		{normal, "3,-4", `heap 2: "-4" is not a number`},
		{normal, "3,4 p3", `"p3" is not a number`},
		{normal, "1,000", "thousands"},
		{normal, "1,200", "write 1 200, or 1200"},
		{normal, "7, 1,200, 3 p2", "write 1 200, or 1200"},
		{normal, "1000001", "limit of 1000000"},
		{normal, "99999999999999999999", "limit of 1000000"},
		{normal, "1000000,1000000,1", "more than 2000000"},
		{normal, "moves 6-1", "no heap of 6"},
		{normal, "moves 0-0", "no heap of 0"},
		{normal, "moves 5-6", "1 to 5"},
		{normal, "moves 5-0", "1 to 5"},
		{normal, "moves 5", "such as 5-3"},
		{normal, "1 moves 1-1 1-1", "game is over"},
		{grundy, "8 moves 8=4+4", "unequal"},
		{grundy, "moves 7=7+0", "at least one coin"},
		{grundy, "moves 7=4+2", "add up to 6"},
		{grundy, "moves 7=x+2", "not a number"},
		{grundy, "moves 7-3", "such as 7=4+3"},
		{grundy, "2,1 moves 2=1+1", "game is over"},
	} {
		if _, err := c.spec.Setup(c.text); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.cause)
		}
	}
	if _, err := normal.Variant("poker"); err == nil {
		t.Error("nim:poker exists")
	}
}

func TestClonesShareValuesSafely(t *testing.T) {
	spec := nim.Grundy()
	values, err := nim.GrundyValues(t.Context(), 6000)
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Go(func() {
			random := rand.New(rand.NewPCG(seed, 0))
			for limit := 100; limit <= 6000; limit += 100 {
				a, b := random.IntN(limit), random.IntN(limit)
				g, _ := spec.Parse(fmt.Sprint(a, b))
				if lo, _ := g.Clone().(games.Bounder).Bounds(); lo < 0 != (values[a] == values[b]) {
					t.Errorf("heaps %d and %d: bound %d", a, b, lo)
				}
			}
		})
	}
	group.Wait()
}

// stopAfter is a context that ends after it has been asked some times.
type stopAfter struct {
	context.Context
	polls int
}

func (c *stopAfter) Err() error {
	if c.polls--; c.polls < 0 {
		return context.Canceled
	}
	return nil
}

func TestPrepareStopsAndKeepsItsProgress(t *testing.T) {
	spec := nim.Grundy()
	for attempt := range 100 {
		err := setup(t, spec, "5000").(games.Preparer).Prepare(&stopAfter{t.Context(), 10})
		if err == nil && attempt > 0 {
			return
		}
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("attempt %d: %v", attempt, err)
		}
	}
	t.Error("short attempts never add up")
}

func FuzzSetup(f *testing.F) {
	for _, seed := range []string{"3,4,5 p2 moves 5-3", "9 moves 9=4+5", "0"} {
		f.Add(seed)
	}
	normal, _, grundy := specs(f)
	f.Fuzz(func(t *testing.T, text string) {
		for _, spec := range []games.Spec{normal, grundy} {
			if s, err := spec.Setup(text); err == nil {
				written := games.FormatPosition(s.Game, games.Plain)
				if again := setup(t, spec, written); again.Key() != s.Game.Key() {
					t.Errorf("%q does not read back", written)
				}
			}
		}
	})
}
