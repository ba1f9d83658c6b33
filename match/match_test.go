package match_test

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/internal/testkit/scripted"
	"github.com/boyi-engine/boyi/match"
	"github.com/boyi-engine/boyi/protocol/client"
	"github.com/rs/zerolog"
)

func Example() {
	program, args := scripted.Command("-game", "connect4", "-greedy") // Any UCI or UGI program will do.
	results, err := match.Run(context.Background(), match.Config{
		Spec:     connect4.Spec(),
		Openings: []string{"startpos moves 4 1 4 1 4 2"},
		Settings: match.Settings{
			Players: []match.Player{{Name: "A", Command: program, Args: args}, {Name: "B", Command: program, Args: args}},
			Games:   2,
			Limits:  match.Limits{Depth: 1},
		},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	summary := results.Summary()
	fmt.Println(summary.Engines[0].Name, summary.Engines[0].Count, "first player", summary.FirstPlayer)
	// Output: A +1 =0 -1 first player +2 =0 -0
}

func TestPairingsPlayEachOpeningFromBothSides(t *testing.T) {
	t.Parallel()
	spec := connect4.Spec()
	for gauntlet, want := range []string{"AB AC AD BC BD CD", "AB AC AD", "AC AD BC BD"} {
		config := journaled(t, newConfig(spec, 4, player(spec, "A"), player(spec, "B", "-greedy"), player(spec, "C", "-salt", "1"), player(spec, "D", "-salt", "2")))
		config.Gauntlet = gauntlet
		results := mustRun(t, config)
		records, counts := recordsOf(t, results), map[string]match.Count{}
		var pairs []string
		for i, game := range records {
			if twin := records[i^1]; game.Opening != twin.Opening || game.First != twin.Second || game.Second != twin.First {
				t.Errorf("%+v is paired with %+v", game.Outcome, twin.Outcome)
			}
			if i%2 == 0 {
				pairs = append(pairs, game.First+game.Second)
			}
			first, second := counts[game.First], counts[game.Second]
			switch end, _ := spec.Setup(game.Opening + " " + game.Moves); {
			case end.Game.Outcome() == games.Draw:
				first.Draws, second.Draws = first.Draws+1, second.Draws+1
			case end.Turn() == games.Second:
				first.Wins, second.Losses = first.Wins+1, second.Losses+1
			default:
				first.Losses, second.Wins = first.Losses+1, second.Wins+1
			}
			counts[game.First], counts[game.Second] = first, second
		}
		if got := strings.Join(pairs, " "); got != want+" "+want {
			t.Errorf("gauntlet %d paired %s", gauntlet, got)
		}
		for _, engine := range results.Summary().Engines {
			p := engine.Pairs
			if engine.Count != counts[engine.Name] || float64(p[1]+2*p[2]+3*p[3]+4*p[4])/2 != engine.Points {
				t.Errorf("%+v, but its games replay as %v", engine, counts[engine.Name])
			}
		}
	}
}

func TestManyEnginesShareFewProcesses(t *testing.T) {
	t.Parallel()
	spec, pids := connect4.Spec(), filepath.Join(t.TempDir(), "pids")
	config := newConfig(spec, 1)
	for i := range 8 {
		config.Players = append(config.Players, player(spec, fmt.Sprint(i), "-pids", pids))
	}
	if summary := mustRun(t, config).Summary(); summary.Endings[match.ByRules] != 28 || len(strings.Fields(readFile(t, pids))) <= 8 {
		t.Errorf("no engine made room, or\n%v", summary)
	}
	wantAllGone(t, pids)
}

// transcriptOf plays one short game, and returns what its first player was sent.
func transcriptOf(t *testing.T, spec games.Spec, opening string, change func(*match.Config), flags ...string) string {
	path := filepath.Join(t.TempDir(), "transcript")
	config := newConfig(spec, 1, player(spec, "A", append(flags, "-transcript", path)...), player(spec, "B", "-options", "UCI_Chess960 type check default false"))
	config.Openings, config.Adjudication.MaxMoves = []string{opening}, 3
	change(&config)
	if summary := mustRun(t, config).Summary(); summary.Endings[match.ByLength] != 1 {
		t.Fatal(summary)
	}
	return readFile(t, path)
}

func wantLines(t *testing.T, text string, patterns ...string) {
	t.Helper()
	if pattern := "(?m)^" + strings.Join(patterns, "$(?s:.*)^") + "$"; !regexp.MustCompile(pattern).MatchString(text) {
		t.Errorf("want %q in order, got\n%s", patterns, text)
	}
}

func TestEachEngineGetsItsNotation(t *testing.T) {
	t.Parallel()
	withPath := func(c *match.Config) {
		c.Players[0].Options = []client.Setting{{Name: "UCI_Variant", Value: "cfour"}, {Name: "VariantPath", Value: "v.ini"}}
	}
	asIs := func(*match.Config) {}
	const variants = "UCI_Variant type combo default chess var chess var cfour"
	wantLines(t, transcriptOf(t, connect4.Spec(), "startpos moves 4 4", withPath, "-speaks", "uci", "-options", variants),
		"setoption name VariantPath value v.ini", "setoption name UCI_Variant value cfour", `position startpos moves P@d1 P@d2 P@.\d P@.\d`)
	wantLines(t, transcriptOf(t, connect4.Spec(), "fen 7/7/7/7/3o3/3x3 x", asIs, "-options", variants),
		`position fen 7/7/7/7/3p3/3P3\[P+p+\] w - - 0 \d`)
	wantLines(t, transcriptOf(t, connect4.Spec(), "startpos moves 4 4", asIs, "-options", variants+";Game type string default chess"),
		"setoption name Game value connect4", `position startpos moves 4 4 \d \d`)
	wantLines(t, transcriptOf(t, chess.Spec(), "fen rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq - 0 1 moves O-O O-O", asIs, "-options", "UCI_Chess960 type check default false"),
		"uci", "setoption name UCI_Chess960 value true", `position fen \S+ w HAha - 0 1 moves b1h1 b8h8`)
}

func TestWarnsOfMoreHashThanTheMachineHas(t *testing.T) {
	spec := connect4.Spec()
	for hash, want := range map[string]bool{"16": false, "100000000": true} {
		config := newConfig(spec, 2, player(spec, "A"), player(spec, "B", "-options", "Hash type spin default "+hash))
		var log strings.Builder
		config.Log = zerolog.New(&log).Level(zerolog.WarnLevel)
		if mustRun(t, config); strings.Contains(log.String(), "MB of hash") != want {
			t.Errorf("%s MB: the log is %q", hash, &log)
		}
	}
}

func TestClocksRunAndRefill(t *testing.T) {
	t.Parallel()
	sent := transcriptOf(t, chess.Spec(), "startpos", func(c *match.Config) {
		c.Limits = match.Limits{Clock: match.TimeControl{Moves: 2, Time: 1000 * time.Second, Increment: 100 * time.Second}}
		c.Players[1].Limits.Clock.Time = 500 * time.Second
	}, "-think", "1ms")
	wantLines(t, sent,
		"go wtime 1000000 btime 500000 winc 100000 binc 0 movestogo 2",
		`go wtime 109\d{4} btime 49\d{4} winc 100000 binc 0 movestogo 1`,
		`go wtime 219\d{4} btime 49\d{4} winc 100000 binc 0 movestogo 2`)
}

func TestAdjudication(t *testing.T) {
	t.Parallel()
	rules := match.Adjudication{ResignMoves: 2, ResignScore: 500, DrawMoves: 2, DrawScore: 10, DrawAfter: 4, MaxMoves: 6}
	for _, c := range []struct {
		first, second string
		want          match.Result
		reason        match.Reason
		plies         int
	}{
		{"score cp 500", "score mate -9", match.FirstWins, match.ByScore, 4},
		{"score cp -600", "score mate 9", match.SecondWins, match.ByScore, 4},
		{"score cp 10", "score cp -3", match.Drawn, match.ByScore, 8},
		{"score cp 900", "score cp -499", match.Drawn, match.ByLength, 12},
		{"score cp 900", "score cp 900", match.Drawn, match.ByLength, 12},
		{"score cp 0", "depth 1", match.Drawn, match.ByLength, 12},
	} {
		spec := chess.Spec()
		config := journaled(t, newConfig(spec, 1, player(spec, "A", "-info", c.first), player(spec, "B", "-info", c.second)))
		config.Adjudication, config.Openings = rules, []string{"startpos moves e2e4 e7e5"}
		if game := recordsOf(t, mustRun(t, config))[0]; game.Result != c.want || game.Reason != c.reason || len(game.Scores) != c.plies {
			t.Errorf("%+v: got %+v", c, game.Outcome)
		}
	}
}

func unknown(config match.Config) match.Config {
	config.Spec, config.Game = games.Spec{}, "mystery"
	return config
}

func TestQueriesRefereeAsTheRulesDo(t *testing.T) {
	t.Parallel()
	config := duel(8)
	config.Openings = []string{"startpos", "startpos moves 1", "fen 7/7/7/7/7/3x3 o", "fen 7/7/7/7/7/3x3 o moves 2"}
	want := outcomesOf(t, mustRun(t, journaled(t, config)))
	for i := range want {
		want[i].Detail = "" // No query asks for it.
	}
	neutral := player(config.Spec, "")
	for _, config.Referee = range []*match.Player{nil, &neutral} {
		if got := outcomesOf(t, mustRun(t, journaled(t, unknown(config)))); !slices.Equal(got, want) {
			t.Errorf("got\n%+v\nwant\n%+v", got, want)
		}
	}
}

func TestFaultsInAnUnknownGame(t *testing.T) {
	t.Parallel()
	for reason, flags := range map[match.Reason][]string{
		match.ByIllegalMove: {"-fault", "bestmove 9"},
		match.ByCrash:       {"-fault", "crash", "-on", "query"},
		match.ByDispute:     {"-claims", "p1win"},
	} {
		config := unknown(duel(2))
		config.Players[0] = player(connect4.Spec(), "A", flags...)
		if summary := mustRun(t, config).Summary(); summary.Endings[reason] != 2 || summary.Engines[0].Wins != 0 || summary.Engines[1].Faults != 0 {
			t.Errorf("want %s twice, got\n%v", reason, summary)
		}
	}
	config := unknown(duel(2, "-speaks", "uci"))
	_, err := match.Run(t.Context(), config)
	wantError(t, err, "must speak UGI")
}
