package match_test

import (
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/match"
	"github.com/boyi-engine/boyi/match/stats"
	"github.com/boyi-engine/boyi/protocol/client"
)

func bots(t *testing.T, count int, players ...match.Player) match.Config {
	return journaled(t, newConfig(connect4.Spec(), count, players...))
}

func pgnOf(t *testing.T, results *match.Results) string {
	var text strings.Builder
	if err := results.WritePGN(t.Context(), &text, games.Catalog{connect4.Spec()}); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func mustCombine(t *testing.T, paths ...string) *match.Results {
	t.Helper()
	results, err := match.Combine(t.Context(), games.Catalog{connect4.Spec()}, "", paths...)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func sprt(elo0, elo1 float64) stats.SPRT {
	return stats.SPRT{Elo0: elo0, Elo1: elo1, Alpha: 0.05, Beta: 0.05, Model: stats.Normalised}
}

func TestRepeatsAddNoConfidence(t *testing.T) {
	config := bots(t, 2, bot("A", true), bot("B", false))
	config.Openings, config.SPRT = []string{"startpos moves 4"}, new(sprt(0, 5))
	once := mustRun(t, config).Summary()
	for _, config.Concurrency = range []int{1, 4} {
		config.Games = 1_000_000
		got := mustRun(t, journaled(t, config)).Summary()
		if got.SPRT.Verdict != stats.Undecided || got.SPRT.LLR != once.SPRT.LLR || got.Engines[0].Rating != once.Engines[0].Rating ||
			got.Repeated != got.Games-2 || !got.SPRT.Exhausted || !strings.Contains(got.String(), "gave up") {
			t.Errorf("got\n%vand from one pair\n%v", got, once)
		}
	}
}

func TestOtherBoundsGiveTheVerdictOfAMatchPlayedUnderThem(t *testing.T) {
	config := bots(t, 200, bot("A", true), bot("B", false))
	results := mustRun(t, config)
	config.SPRT = new(sprt(0, 80))
	want := mustRun(t, journaled(t, config)).Summary().SPRT
	fromPGN := mustCombine(t, writeFile(t, t.TempDir(), "games", pgnOf(t, results)))
	for _, r := range []*match.Results{results, fromPGN} {
		if err := r.Retest(*config.SPRT); err != nil || *r.Summary().SPRT != *want || want.Verdict != stats.AcceptH1 {
			t.Errorf("got %+v, %v, want %+v", r.Summary().SPRT, err, want)
		}
	}
	if got, want := fromPGN.Summary(), results.Summary(); !reflect.DeepEqual(got.Engines, want.Engines) {
		t.Errorf("the PGN gives\n%vand the journal\n%v", got, want)
	}
}

func TestDifferentMatchesMakeOneRatingList(t *testing.T) {
	a, b, c, d := bot("A", true), bot("B", false), bot("C", false), bot("D", true)
	ab, bc, cd := bots(t, 60, a, b), bots(t, 40, b, c), bots(t, 2, c, d)
	leadAB, leadBC := mustRun(t, ab).Summary().Engines[0].Elo, mustRun(t, bc).Summary().Engines[0].Elo
	list := mustCombine(t, ab.Journal, bc.Journal)
	// In a chain, the ratings differ by just what each match found.
	s := list.Summary()
	if e := s.Engines; !s.Joint || s.Games != 100 || len(s.Pairings) != 2 || math.Abs(e[0].Elo-e[1].Elo-leadAB)+math.Abs(e[1].Elo-e[2].Elo-leadBC) > 1e-6 {
		t.Errorf("leads of %v and %v gave\n%v", leadAB, leadBC, s)
	}
	if got := strings.Count(pgnOf(t, list), "[Event "); got != 100 {
		t.Errorf("the PGN has %d games", got)
	}
	// The same games again, under another label, add nothing.
	again := bots(t, 20, a, b)
	mustRun(t, again)
	if more := mustCombine(t, ab.Journal, bc.Journal, again.Journal).Summary(); more.Repeated != 20 || more.Engines[0].Rating != s.Engines[0].Rating {
		t.Errorf("with repeats\n%v", more)
	}
	// Another run of a match is another match, and a copy of its journal is not.
	text := readFile(t, again.Journal)
	rerun := writeFile(t, t.TempDir(), "rerun", strings.ReplaceAll(text, `"started":"2`, `"started":"1`))
	if played := mustCombine(t, again.Journal, rerun).Played(); played != 40 {
		t.Errorf("two runs have %d games", played)
	}
	_, err := match.Combine(t.Context(), games.Catalog{connect4.Spec()}, "", again.Journal, writeFile(t, t.TempDir(), "copy", text))
	wantError(t, err, "is there twice")

	program := player(ab.Spec, "A")
	program.Options = []client.Setting{{Name: "Hash", Value: "1"}}
	namesake, otherGame := bots(t, 2, program, c), bots(t, 2, a, c)
	otherGame.Spec = find(t, "tictactoe")
	for cause, config := range map[string]match.Config{"no chain of games links": cd, `"A" stands for two engines`: namesake, "cannot be rated with": otherGame} {
		mustRun(t, config)
		_, err := match.Combine(t.Context(), games.Catalog{connect4.Spec()}, "", ab.Journal, config.Journal)
		wantError(t, err, cause)
	}
}

const clubPGN = `[White "Ann"][Black "Bob"][Result "1-0"] 1-0

[White "Bob"][Black "Cy"][Result "1/2-1/2"] 1/2-1/2

[White "Cy"][Black "Ann"][Result "0-1"][Termination "Time forfeit"] 0-1

[White "Cy"][Black "Ann"][Result "0-1"] 0-1

[White "Cy"][Black "Dee"][Result "*"] *
`

func TestResultsWithoutMovesOrPairsAreRated(t *testing.T) {
	s := mustCombine(t, writeFile(t, t.TempDir(), "club.pgn", clubPGN)).Summary()
	if s.Games != 4 || len(s.Engines) != 3 || s.Repeated != 0 || s.Engines[0].Elo < 100 || s.Engines[2].Faults != 1 {
		t.Errorf("got\n%v", s)
	}
	_, err := match.Combine(t.Context(), games.Catalog{connect4.Spec()}, "", writeFile(t, t.TempDir(), "club.pgn", strings.Replace(clubPGN, `"Cy"`, `"?"`, 1)))
	wantError(t, err, "club.pgn: line 3: the game does not name two players")
	latin1 := writeFile(t, t.TempDir(), "club.pgn", strings.ReplaceAll(clubPGN, "Cy", "\xc5sa"))
	_, err = match.Combine(t.Context(), games.Catalog{connect4.Spec()}, "", latin1)
	wantError(t, err, "--encoding")
	if results, err := match.Combine(t.Context(), games.Catalog{connect4.Spec()}, "latin1", latin1); err != nil || results.Summary().Engines[2].Name != "Åsa" {
		t.Errorf("in its encoding: %v", err)
	}
}

func FuzzCombine(f *testing.F) {
	f.Add(clubPGN)
	f.Fuzz(func(t *testing.T, text string) {
		results, err := match.Combine(t.Context(), games.Catalog{connect4.Spec()}, "", writeFile(t, t.TempDir(), "a.pgn", text))
		if err != nil {
			return
		}
		for _, e := range results.Summary().Engines {
			if sum := e.Elo + e.EloError + e.LOS; math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Error(results.Summary())
			}
		}
	})
}

func TestAnEngineJoinsAFinishedGauntlet(t *testing.T) {
	whole := bots(t, 5, bot("A", true), bot("B", false), bot("C", false), bot("D", true))
	whole.Gauntlet = 1
	grown := whole
	grown.Journal, grown.Players = filepath.Join(t.TempDir(), "journal"), whole.Players[:3]
	earlier := pgnOf(t, mustRun(t, grown))

	grown.Players = whole.Players
	_, err := match.Run(t.Context(), grown)
	wantError(t, err, "--extend")
	grown.Extend, grown.Players = true, slices.Concat(whole.Players[3:], whole.Players[:3])
	_, err = match.Run(t.Context(), grown)
	wantError(t, err, "an engine that joins comes last")

	kept := -1
	grown.Players, grown.Progress = whole.Players, func(r *match.Results) {
		if kept < 0 {
			kept = r.Played()
		}
	}
	results := mustRun(t, grown)
	if wantSameMatch(t, results, mustRun(t, whole)); kept != 10 {
		t.Errorf("%d games were kept", kept)
	}
	if !results.WrotePGN(t.Context(), strings.NewReader(earlier), games.Catalog{whole.Spec}) {
		t.Error("the earlier PGN is no longer the match's own")
	}
}
