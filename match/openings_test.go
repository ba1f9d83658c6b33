package match_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/match"
)

// bareGame has no capabilities.
type bareGame struct{ games.Game }

func (g bareGame) Clone() games.Game { return bareGame{g.Game.Clone()} }

func TestReadOpenings(t *testing.T) {
	const sicilian = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -"
	bare := games.Spec{Name: "bare", Start: func() games.Game { return bareGame{connect4.Spec().Start()} }}
	first := games.FormatMove(bare.Start(), bare.Start().Moves(nil)[0], games.Plain)
	for _, c := range []struct {
		spec       games.Spec
		name, text string
		plies      int
		want       []string
	}{
		{chess.Spec(), "a.epd", "\ufeff" + sicilian + " id \"x\";\r\n\r\n" + chess.StartFEN, 0, []string{"fen " + sicilian + " 0 1", "startpos"}},
		{chess.Spec(), "a.pgn", "[White \"x\"]\n\n1. f3 {hm} e5 (1... d5) 2. g4 Qh4# 0-1\n", 3, []string{"startpos moves f2f3 e7e5 g2g4"}},
		{chess.Spec(), "a.txt", "e4 e5 Nf3\nstartpos moves d2d4", 2, []string{"startpos moves e2e4 e7e5", "startpos moves d2d4"}},
		{connect4.Spec(), "a.txt", "4 4 P@e1\n7/7/7/7/7/3x3 o moves d", 0, []string{"startpos moves 4 4 5", "fen 7/7/7/7/7/3x3 o moves 4"}},
		{bare, "a.txt", first + "\nstartpos", 0, []string{"startpos moves " + first, "startpos"}},
		{games.Spec{}, "a.txt", "x5o/7 x 0 1\nSTARTPOS moves a b c\nfen y moves d", 2, []string{"fen x5o/7 x 0 1", "startpos moves a b", "fen y moves d"}},
	} {
		got, err := match.ReadOpenings(t.Context(), writeFile(t, t.TempDir(), c.name, c.text), c.spec, c.plies)
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%q gave %q, %v", c.text, got, err)
		}
	}
	for text, cause := range map[string]string{
		"\n\n":                "holds no openings",
		"e4\ne4 e4":           "line 2",
		"\n\nf3 e5 g4 Qh4#\n": "line 3: the game is over",
	} {
		_, err := match.ReadOpenings(t.Context(), writeFile(t, t.TempDir(), "a.txt", text), chess.Spec(), 0)
		wantError(t, err, cause)
	}
}

func FuzzReadOpenings(f *testing.F) {
	f.Add("4453 2\nstartpos moves 1 2\n7/7/7/7/7/3x3 o")
	f.Add("[Variant \"connect4\"]\n\n1. 4 4 *")
	f.Fuzz(func(t *testing.T, text string) {
		spec := connect4.Spec()
		openings, _ := match.ReadOpenings(t.Context(), writeFile(t, t.TempDir(), "openings", text), spec, 0)
		for _, opening := range openings {
			if setup, err := spec.Setup(opening); err != nil || setup.Game.Outcome() != games.Ongoing {
				t.Errorf("%q cannot be played from: %v", opening, err)
			}
		}
	})
}

func openingsOf(t *testing.T, config match.Config) (openings []string) {
	config.Adjudication.MaxMoves = 1
	for i, game := range recordsOf(t, mustRun(t, journaled(t, config))) {
		if i%2 == 0 {
			openings = append(openings, game.Opening)
		}
	}
	return openings
}

func TestGeneratedOpeningsVary(t *testing.T) {
	t.Parallel()
	for _, spec := range []games.Spec{chess.Spec(), connect4.Spec(), nim.Spec()} {
		config := newConfig(spec, 100, player(spec, "A"), player(spec, "B"))
		openings := openingsOf(t, config)
		if distinct := len(slices.Compact(slices.Sorted(slices.Values(openings)))); distinct < 35 {
			t.Errorf("%s has %d openings in 50 rounds", spec.Name, distinct)
		}
		for _, opening := range openings {
			if setup, err := spec.Setup(opening); err != nil || setup.Game.Outcome() != games.Ongoing {
				t.Errorf("%q cannot be played from: %v", opening, err)
			}
		}
		if config.Seed++; slices.Equal(openingsOf(t, config), openings) {
			t.Errorf("%s ignores the seed", spec.Name)
		}
	}
}

func TestBookIsShuffledAndRepeated(t *testing.T) {
	t.Parallel()
	config := duel(28)
	for _, column := range strings.Fields("1 2 3 4 5 6 7") {
		config.Openings = append(config.Openings, "startpos moves "+column)
	}
	if got := openingsOf(t, config); !slices.Equal(got, slices.Repeat(config.Openings, 2)) {
		t.Errorf("in order: %q", got)
	}
	config.Shuffle = true
	if got := openingsOf(t, config)[:7]; slices.IsSorted(got) || !slices.Equal(slices.Sorted(slices.Values(got)), config.Openings) {
		t.Errorf("shuffled: %q", got)
	}
	if repeated := mustRun(t, config).Summary().Repeated; repeated != 14 {
		t.Errorf("%d games count as repeated", repeated)
	}
}
