package analysis_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/bookfile"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

func TestOnlyTimeDependsOnJobsOrderOrSharding(t *testing.T) {
	for _, c := range []struct {
		spec         games.Spec
		request      analysis.Request
		scope        analysis.Scope
		count, plies int
	}{
		{chess.Spec(), analysis.Request{Depth: 3, MultiPV: 2}, analysis.Natural, 30, 30},
		{chess.Spec(), analysis.Request{Nodes: 300}, analysis.EveryMove, 4, 20},
		{connect4.Spec(), analysis.Request{Nodes: 2000}, analysis.Natural, 40, 12},
		{connect4.Spec(), analysis.Request{Solve: true, Nodes: 300}, analysis.Natural, 600, 24},
		{nim.Grundy(), solve, analysis.EveryMove, 10, 9},
	} {
		text, options := randomGames(c.spec, c.count, c.plies), optionsFor(c.spec, c.request)
		options.Scope = c.scope
		run := func(text string) []string { return linesOf(untimed(write(t, analysis.JSONL, text, options))) }
		want := run(text)
		if options.Jobs = 3; !slices.Equal(run(text), want) {
			t.Errorf("%s: three jobs give other results", c.spec.Name)
		}
		backward := linesOf(text)
		slices.Reverse(backward)
		if !slices.Equal(unnumbered(run(strings.Join(backward, ""))), unnumbered(want)) {
			t.Errorf("%s: another order gives other results", c.spec.Name)
		}
		var joined []string
		for i := range 3 {
			options.Shard = analysis.Shard{Index: i + 1, Count: 3}
			joined = append(joined, run(text)...)
		}
		if !slices.Equal(slices.Sorted(slices.Values(joined)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s: the shards do not add up", c.spec.Name)
		}
	}
}

func unnumbered(lines []string) (sorted []string) {
	for _, line := range lines {
		_, rest, _ := strings.Cut(line, ",")
		sorted = append(sorted, rest)
	}
	slices.Sort(sorted)
	return sorted
}

func TestRecordsComeInInputOrder(t *testing.T) {
	options := optionsFor(tictactoe.Spec(), solve)
	options.Jobs = 4
	all := records(t, strings.Repeat("b2 a1 c3 a3\nnonsense\n\n", 3000), options)
	for i, r := range all {
		if want := i/2*3 + i%2 + 1; r.Line != want || (r.Err != nil) != (i%2 == 1) {
			t.Fatalf("record %d has line %d and error %v", i, r.Line, r.Err)
		}
	}
	if len(all) != 6000 {
		t.Errorf("got %d records", len(all))
	}
}

func TestEachLineOfAPipeIsAnsweredBeforeTheNext(t *testing.T) {
	input, typed := io.Pipe()
	answers, output := io.Pipe()
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		_, err := analysis.Write(ctx, output, analysis.JSONL, []analysis.Input{{Reader: input}}, optionsFor(tictactoe.Spec(), solve))
		ended <- err
	}()
	reader := bufio.NewReader(answers)
	for _, position := range []string{"b2 a1", "c3"} {
		fmt.Fprintln(typed, position)
		if line, _ := reader.ReadString('\n'); decode(t, line)["position"] != position {
			t.Errorf("got %s", line)
		}
	}
	if cancel(); !errors.Is(<-ended, context.Canceled) {
		t.Error("cancelling did not end the wait for input")
	}
	typed.Close()
}

func TestASlowPositionHoldsBackNoEarlierOneAndIsDroppedIfInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	summary, err := analysis.Each(ctx, inputOf("f3 e5 g4 Qh4\nstartpos\n"), optionsFor(chess.Spec(), solve), func(analysis.Record) error {
		cancel()
		return nil
	})
	if summary.Positions != 1 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", summary, err)
	}
}

func TestFailuresEndTheRun(t *testing.T) {
	broken, options := errors.New("broken"), optionsFor(tictactoe.Spec(), solve)
	input := io.MultiReader(strings.NewReader("b2 a1\n"), iotest.ErrReader(broken))
	if s, err := analysis.Write(t.Context(), io.Discard, analysis.CSV, []analysis.Input{{Reader: input}}, options); !errors.Is(err, broken) || s.Positions != 1 {
		t.Errorf("a failing reader: %v, %v", s, err)
	}
	if _, err := analysis.Each(t.Context(), inputOf(strings.Repeat("b2\n", 9999)), options, func(analysis.Record) error { return broken }); !errors.Is(err, broken) {
		t.Errorf("a failing visitor: %v", err)
	}
}

func TestWrongOptions(t *testing.T) {
	catalog := games.Catalog{chess.Spec()}
	for cause, options := range map[string]analysis.Options{
		"no game":      {},
		"jobs":         {Games: catalog, Jobs: -1},
		"depth":        {Games: catalog, Request: analysis.Request{Depth: 999}},
		"shard":        {Games: catalog, Shard: analysis.Shard{Index: 3, Count: 2}},
		"input format": {Games: catalog, InputFormat: "xls"},
	} {
		if _, err := analysis.Write(t.Context(), io.Discard, analysis.Text, nil, options); !errors.Is(err, analysis.ErrOptions) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
}

func TestProgressCountsEveryPositionOfAGame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.pgn")
	if err := os.WriteFile(path, []byte("1. b2 a1 *\n1. a1 *\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	var last int64
	options := optionsFor(tictactoe.Spec(), solve)
	options.Progress = func(done, total int64) {
		if done < last || total != -1 && total != 5 {
			t.Errorf("%d of %d after %d", done, total, last)
		}
		last = done
	}
	if _, err := analysis.Write(t.Context(), io.Discard, analysis.Text, []analysis.Input{{Name: path}}, options); err != nil || last != 5 {
		t.Errorf("ended at %d: %v", last, err)
	}
}

func TestCheck(t *testing.T) {
	const mateIn2 = "kbK5/pp6/1P6/8/8/8/8/R7 w - - "
	for _, c := range []struct {
		spec       games.Spec
		text, want string
	}{
		{chess.Spec(), mateIn2 + "bm Ra6! Ra2;", "true"},
		{chess.Spec(), mateIn2 + "bm a1a2;", "false"},
		{chess.Spec(), mateIn2 + "am Ra2;", "true"},
		{chess.Spec(), mateIn2 + "bm Ra6; am Ra6;", "false"},
		{chess.Spec(), mateIn2 + "bm #2;", "true"},
		{chess.Spec(), mateIn2 + "dm 3;", "true"},
		{chess.Spec(), mateIn2 + "dm 1;", "false"},
		{chess.Spec(), mateIn2 + "bm #-2;", "false"},
		{chess.Spec(), mateIn2 + "moves Ra6 bm #-1;", "true"},
		{chess.Spec(), mateIn2 + "bm Qh8;", `bm: illegal move "Qh8"`},
		{chess.Spec(), mateIn2 + "dm two;", `dm: "two" is not a whole number`},
		{connect4.Spec(), "112233 18", "true"},
		{connect4.Spec(), "112233 17", "false"},
		{connect4.Spec(), "44553 -18", "true"},
		{connect4.Spec(), "44553 18", "false"},
		{connect4.Spec(), "position,score\n44553,−18.0", "true"},
		{connect4.Spec(), "4444 0", "false"}, // Not proved within the limit, whatever the estimate.
	} {
		options := optionsFor(c.spec, analysis.Request{Solve: true, Nodes: 50_000, NoBook: true})
		options.Check = true
		r := records(t, c.text, options)[0]
		got := fmt.Sprint(r.Check.Passed)
		if r.Err != nil {
			got = r.Err.Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestABookServesOnlyItsOwnGame(t *testing.T) {
	// False values show where the book was believed.
	values := map[uint64]games.Score{}
	for _, spec := range (games.Catalog{connect4.Spec(), tictactoe.Spec()}) {
		g := spec.Start()
		for _, m := range g.Moves(nil) {
			g.Play(m)
			values[g.Key()] = games.LossIn(4)
			g.Undo(m)
		}
	}
	dir, options := t.TempDir(), optionsFor(connect4.Spec(), analysis.Request{Solve: true, Nodes: 5000})
	options.BookFile = filepath.Join(dir, "book")
	save(t, options.BookFile, string(bookfile.Encode("connect4", 0, values)))
	const input = `{"id":1,"position":"startpos"}` + "\n" + `{"id":2,"position":"startpos","game":"tictactoe"}`
	if got := records(t, input, options); got[0].Lines[0].Score != games.WinIn(5) || got[1].Lines[0].Proved != games.Draw {
		t.Errorf("with the book: %+v", got)
	}
	if got := serve(t, input, options); got[0]["plies"] != 5.0 || got[1]["result"] != "draw" {
		t.Errorf("served with the book: %v", got)
	}
	output := filepath.Join(dir, "out")
	_, first := writeFile(t, output, analysis.JSONL, input, options)
	save(t, options.BookFile, string(bookfile.Encode("connect4", 0, nil)))
	if _, err := writeFile(t, output, analysis.JSONL, input, options); first != nil || err == nil || !strings.Contains(err.Error(), "book is") {
		t.Errorf("with a rebuilt book: %v, then %v", first, err)
	}
	options.BookFile, options.NoBook = "", true
	if got := records(t, input, options); got[0].Lines[0].Proved != games.Ongoing {
		t.Errorf("with no book: %+v", got[0])
	}
}

func TestPonsSuites(t *testing.T) {
	options := optionsFor(connect4.Spec(), solve)
	options.Check = true
	for _, name := range []string{"Test_L3_R1", "Test_L2_R1"} {
		s, err := analysis.Write(t.Context(), io.Discard, analysis.JSONL, []analysis.Input{{Name: suites.Path(t, "connect4/"+name)}}, options)
		if err != nil || s.Checked != 1000 || s.Mismatches != 0 {
			t.Errorf("%s: %v, %v", name, s, err)
		}
	}
}
