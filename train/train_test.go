package train

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/xml"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/internal/playkit/adjudicate"
	"github.com/boyi-engine/boyi/internal/playkit/openings"
)

// rulesAlone hides all of a game but its six methods and its board.
type rulesAlone struct {
	games.Game
	games.Boarder
}

func (g rulesAlone) Clone() games.Game { return stripped(g.Game.Clone()) }

func stripped(g games.Game) games.Game { return rulesAlone{g, g.(games.Boarder)} }

func smallGame(tb testing.TB) games.Spec {
	tb.Helper()
	spec, err := connect4.Sized(6, 5)
	if err != nil {
		tb.Fatal(err)
	}
	return games.Spec{Name: "small", Start: func() games.Game { return stripped(spec.Start()) }}
}

// score returns the share of the points that a takes from b, both looking two plies ahead.
func score(t *testing.T, spec games.Spec, a, b *nnue.Network) (points float64) {
	t.Helper()
	const pairs = 100
	var players [2]player
	for i, network := range []*nnue.Network{a, b} {
		engine, err := alphabeta.New(alphabeta.Options{HashMB: 1})
		if err != nil {
			t.Fatal(err)
		}
		defer engine.Close()
		players[i] = player{engine, alphabeta.Request{Limits: alphabeta.Limits{Depth: 2}, Network: network}}
	}
	random, ignore := newRandom(1), func(m games.Move, _ games.Score) games.Move { return m }
	for range pairs {
		g := spec.Start()
		openings.Random(g, 4, random)
		points += playOut(t.Context(), g.Clone(), 4, players, adjudicate.Rules{}, ignore)
		points += 1 - playOut(t.Context(), g, 4, [2]player{players[1], players[0]}, adjudicate.Rules{}, ignore)
	}
	return points / (2 * pairs)
}

// The effort is counted in samples, so a slow machine learns as much.
func TestAGameIsLearnedFromItsRulesAndBoard(t *testing.T) {
	if testing.Short() {
		t.Skip("this takes seconds")
	}
	spec := smallGame(t)
	l, err := newLearner(mustSubject(t, spec), nil, 0, newRandom(1))
	if err != nil {
		t.Fatal(err)
	}
	untrained, a := l.network(), newActor(l, newRandom(2), false)
	const rounds = 80
	for round := range rounds {
		if round == rounds-3 && a.deepen() != nil {
			t.Fatal("the last rounds have no engine")
		}
		a.round(t.Context(), 1-float64(round)/rounds)
	}
	if before, after := score(t, spec, untrained, nil), score(t, spec, l.network(), nil); after < 0.8 || after < before+0.12 {
		t.Errorf("against no evaluation it scored %.2f before training, and %.2f after", before, after)
	}
}

func TestARunGoesOnWhereItWasCutShort(t *testing.T) {
	path, job := filepath.Join(t.TempDir(), "small.nnue"), Job{Spec: smallGame(t), Time: time.Hour, Threads: 2}
	// An hour's run, of which all but a moment is done.
	first, err := Run(t.Context(), path, Job{Spec: job.Spec, Time: 50 * time.Millisecond})
	if err != nil || !first[0].Kept || first[len(first)-1].Done != 0.05 {
		t.Fatalf("got %+v, %v", first, err)
	}
	text, _ := os.ReadFile(path + JournalSuffix)
	text = append(text, `{"seconds":3599.99,"samples":7000000000,"done":3599.99,"planned":3600}`+"\n"+`{"secon`...)
	if err := os.WriteFile(path+JournalSuffix, text, 0o600); err != nil {
		t.Fatal(err)
	}
	stages, err := Run(t.Context(), path, job)
	if last := stages[len(stages)-1]; err != nil || len(stages) != len(first)+2 || last.Done != 3600 || last.Samples < 7e9 || last.Games < 4 {
		t.Fatalf("got %+v, %v", stages, err)
	}
	picture, _ := os.ReadFile(path + CurveSuffix)
	var svg struct {
		Points []struct{} `xml:"g>circle"`
	}
	if err := xml.Unmarshal(picture, &svg); err != nil || len(svg.Points) != len(stages) || strings.Contains(string(picture), "%!") {
		t.Errorf("%v in %s", err, picture)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if again, err := Run(ended, path, job); !errors.Is(err, context.Canceled) || len(again) != len(stages) {
		t.Errorf("a cancelled run: %d stages, %v", len(again), err)
	}
	if _, err := nnue.Load(path, job.Spec); err != nil {
		t.Error(err)
	}
}

func TestATacticalGameLearnsInGenerations(t *testing.T) {
	spec, _ := games.Catalog{tictactoe.Spec()}.Find("tictactoe:6x6x5")
	path := filepath.Join(t.TempDir(), "line.nnue")
	stages, err := Run(t.Context(), path, Job{Spec: spec, Time: 200 * time.Millisecond, Threads: 2})
	if err != nil || !stages[0].Kept {
		t.Fatalf("got %+v, %v", stages, err)
	}
	if held, err := Play(t.Context(), path+GamesSuffix, SelfPlay{Spec: spec, Games: 1}); err != nil || held < 1 {
		t.Errorf("%d games are stored: %v", held, err)
	}
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	for _, suffix := range []string{"", JournalSuffix, CurveSuffix} {
		path := filepath.Join(t.TempDir(), "mine")
		if err := os.WriteFile(path+suffix, []byte("notes\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := Run(t.Context(), path, Job{Spec: smallGame(t), Time: time.Millisecond})
		text, _ := os.ReadFile(path + suffix)
		if files, _ := filepath.Glob(path + "*"); err == nil || string(text) != "notes\n" || len(files) != 1 {
			t.Errorf("%q: got %v, and the files %q", suffix, err, files)
		}
	}
}

// hidden shows the second player's stones as the first's.
type hidden struct{ rulesAlone }

func (g hidden) Cells(buf []games.Cell) []games.Cell {
	buf = g.rulesAlone.Cells(buf)
	for i := range buf {
		buf[i] = min(buf[i], 1)
	}
	return buf
}

type overflowing struct{ games.Game }

func (overflowing) FeatureCount() int              { return 3 }
func (overflowing) Features(buf []uint32) []uint32 { return append(buf, 3) }

func TestGamesThatCannotBeLearnedAreRefused(t *testing.T) {
	for want, start := range map[string]func() games.Game{
		"needs a board":       nim.Spec().Start,
		"a Turn method":       func() games.Game { return hidden{smallGame(t).Start().(rulesAlone)} },
		"feature 3 is beyond": func() games.Game { return overflowing{nim.Spec().Start()} },
	} {
		if _, err := subjectOf(games.Spec{Name: "odd", Start: start}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestABoardsSymmetriesAreFound(t *testing.T) {
	for name, want := range map[string]int{"connect4": 2, "connect4:5x5": 2, "tictactoe": 8, "tictactoe:5x4x3": 4} {
		spec, _ := games.Catalog{connect4.Spec(), tictactoe.Spec()}.Find(name)
		bare := games.Spec{Name: name, Start: func() games.Game { return stripped(spec.Start()) }}
		if got := len(mustSubject(t, bare).symmetries); got != want {
			t.Errorf("%s: got %d, want %d", name, got, want)
		}
	}
}

func TestOneFitReadsShardsOfBothVersions(t *testing.T) {
	spec, shard := chess.Spec(), filepath.Join(t.TempDir(), "1.games")
	for _, want := range []int{3, 8, 8} {
		if held, err := Play(t.Context(), shard, SelfPlay{Spec: spec, Games: want, Nodes: 20, Threads: 2, Seed: 1}); err != nil || held != want {
			t.Fatalf("the shard holds %d games, not %d: %v", held, want, err)
		}
	}
	paths, openings := []string{"testdata/version1.jsonl", shard}, map[string]bool{}
	for _, path := range paths {
		if err := readGames(path, spec, func(r record) error { openings[strings.Join(r.Opening, " ")] = true; return nil }); err != nil {
			t.Fatal(err)
		}
	}
	fitted, err := Fit(t.Context(), paths, Fitting{Spec: spec, Epochs: 1, ImitationEpochs: 1, Threads: 2, Seed: 1})
	if err != nil || fitted.Games != 12 || len(openings) != 12 || fitted.Positions < 200 {
		t.Fatalf("got %+v from %d openings, %v", fitted, len(openings), err)
	}
	if _, err := Fit(t.Context(), paths, Fitting{Spec: connect4.Spec()}); err == nil || !strings.Contains(err.Error(), `games of "chess"`) {
		t.Errorf("another game: got %v", err)
	}
}

func TestAFitNamesTheLineOfABadGame(t *testing.T) {
	const good, bad = `{"opening":["e2e4"],"moves":["e7e5"],"scores":[10],"points":1}` + "\n", `{"opening":["e2e5"],"points":1}` + "\n"
	for _, after := range []int{0, 200} {
		path := filepath.Join(t.TempDir(), "games")
		text := `{"format":"boyi-selfplay","version":1,"settings":{"game":"chess"}}` + "\n" + strings.Repeat(good, 70) + bad + strings.Repeat(good, after)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Fit(t.Context(), []string{path}, Fitting{Spec: chess.Spec(), Threads: 2}); err == nil || !strings.Contains(err.Error(), "line 72: move 1") {
			t.Errorf("before %d more games: got %v", after, err)
		}
	}
}

func TestAFitLearnsItsGames(t *testing.T) {
	if testing.Short() {
		t.Skip("this takes seconds")
	}
	spec, path := connect4.Spec(), filepath.Join(t.TempDir(), "games")
	if _, err := Play(t.Context(), path, SelfPlay{Spec: spec, Games: 4000, Nodes: 10, Threads: 1, Seed: 1}); err != nil {
		t.Fatal(err)
	}
	var errs [2]float64
	for i, epochs := range []float64{0.01, 6} {
		fitted, err := Fit(t.Context(), []string{path}, Fitting{Spec: spec, Epochs: epochs, Threads: 1, Seed: 1})
		if errs[i] = fitted.Error; err != nil {
			t.Fatal(err)
		}
	}
	if errs[1] > 0.96*errs[0] {
		t.Errorf("the error in unseen games went from %.3f to %.3f", errs[0], errs[1])
	}
}

func TestTargetsLookAheadByLambda(t *testing.T) {
	game := record{Opening: []string{"f2f3"}, Moves: []string{"e7e5", "g2g4", "d8h4"}, Scores: []games.Score{0, 0, games.LossIn(1)}}
	labelled, err := game.label(chess.Spec(), 0.5)
	var got []float32
	for _, ply := range labelled.plies {
		got = append(got, ply.target)
	}
	if want := []float32{noLesson, 0.625, 0.25, noTarget}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add([]byte("0\t\tf2f3\te7e5 g2g4 d8h4\n\x00\x01\x02\x03"))
	f.Add([]byte("0.5\t4k3/8/8/8/8/8/8/R3K3 w - -\t\ta1a2\n1\t\t\t\n\x00\x7f"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var packed bytes.Buffer
		w, _ := flate.NewWriter(&packed, flate.NoCompression)
		_, _ = w.Write(data)
		_ = w.Close()
		text, _, _ := bytes.Cut(data, []byte{0})
		records, err := block{bytes.Count(text, []byte("\n")), packed.Bytes()}.unpack()
		if err != nil {
			return
		}
		again, err := pack(records).unpack()
		for i, r := range records {
			if err != nil || !slices.Equal(again[i].Moves, r.Moves) || !slices.Equal(again[i].Scores, r.Scores) {
				t.Fatalf("%+v comes back as %+v, %v", r, again, err)
			}
			_, _ = r.label(chess.Spec(), 0.5) // It may refuse, but not panic.
		}
	})
}

func TestACurveIsFoundAgainFromItsResults(t *testing.T) {
	want := eval.Curve{Margin: 140, Spread: 95}
	var counts outcomeCounts
	for bin := range counts {
		win, loss := want.Chances(games.Score(bin*scoreBin - widestScore))
		counts[bin] = [3]float64{loss, 1 - win - loss, win}
	}
	if got := counts.likeliest(); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestARandomMoveCutsTheTargetsAndIsStored(t *testing.T) {
	game := record{Moves: []string{"e2e4", "f7f6", "d2d4"}, Scores: []games.Score{0, 0, 400}, Strays: []int{1}, Points: 1}
	stored, err := pack([]record{game}).unpack()
	if err != nil {
		t.Fatal(err)
	}
	labelled, err := stored[0].label(chess.Spec(), 0.5)
	if plies := labelled.plies; err != nil || plies[0].target != 0.5 || plies[1].target != noLesson || plies[2].target < 0.9 {
		t.Errorf("got %v, %v", plies, err)
	}
}

func TestAFitLearnsTheOrderOfSelfPlay(t *testing.T) {
	spec, path := tictactoe.GomokuFreestyle(), filepath.Join(t.TempDir(), "games")
	if _, err := Play(t.Context(), path, SelfPlay{Spec: spec, Games: 150, Nodes: 20, Exploration: 0.05, Seed: 1, Threads: 1}); err != nil {
		t.Fatal(err)
	}
	fitted, err := Fit(t.Context(), []string{path}, Fitting{Spec: spec, Hidden: nnue.Block, Epochs: 10, Seed: 1, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	var e nnue.Evaluator
	var early, all, choices int
	err = readGames(path, spec, func(r record) error {
		labelled, err := r.label(spec, 1)
		g := spec.Start()
		for _, ply := range labelled.plies {
			if moves := rankedMoves(g, nil); ply.target >= 0 && slices.Contains(moves, ply.move) && e.Attach(fitted.Network, g) && e.Orders() {
				ranks := make([]int32, len(moves))
				e.Rank(moves, ranks)
				played := ranks[slices.Index(moves, ply.move)]
				slices.Sort(ranks)
				if all, choices = all+1, choices+len(moves); played >= ranks[max(len(ranks)-3, 0)] {
					early++
				}
			}
			g.Play(ply.move)
		}
		return err
	})
	if err != nil || all < 500 || choices < 20*all || early < all/3 {
		t.Errorf("%d of %d moves, out of %d, are among the first three (%v)", early, all, choices, err)
	}
}
