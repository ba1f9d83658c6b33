package match_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/match"
	"github.com/boyi-engine/boyi/protocol/client"
)

// wantAllGone fails if a process listed in the file lives on. It can tell only on Linux.
func wantAllGone(t *testing.T, pids string) {
	t.Helper()
	list := strings.Fields(readFile(t, pids))
	if len(list) == 0 {
		t.Error("no engine ran")
	}
	for began := time.Now(); len(list) > 0 && runtime.GOOS == "linux"; {
		// A zombie has no command line.
		if command, _ := os.ReadFile("/proc/" + list[0] + "/cmdline"); !strings.Contains(string(command), pids) {
			list = list[1:]
		} else if time.Sleep(10 * time.Millisecond); time.Since(began) > 30*time.Second {
			t.Fatalf("process %s lives on", list[0])
		}
	}
}

func TestFaultLosesOneGame(t *testing.T) {
	t.Parallel()
	ample := match.Limits{MoveTime: time.Minute}
	for name, c := range map[string]struct {
		flags  []string
		limits match.Limits
		reason match.Reason
		detail string
	}{
		"crash":              {[]string{"-fault", "crash"}, ample, match.ByCrash, `exit status 3) after writing "out of cheese"`},
		"crash with a child": {[]string{"-fault", "crash", "-child"}, ample, match.ByCrash, "exit status 3"},
		"crash at new game":  {[]string{"-fault", "crash", "-on", "uginewgame"}, ample, match.ByCrash, "exit status 3"},
		"flood":              {[]string{"-fault", "flood"}, match.Limits{Nodes: 1}, match.ByFlood, "flooded"},
		"endless line":       {[]string{"-fault", "endless-line"}, match.Limits{Nodes: 1}, match.ByFlood, "flooded"},
		"illegal move":       {[]string{"-fault", "bestmove 9"}, ample, match.ByIllegalMove, `illegal move "9"`},
		"refusal":            {[]string{"-fault", "info string error: too hard\nbestmove 0000"}, ample, match.ByIllegalMove, `having refused: "too hard"`},
		"no move":            {[]string{"-fault", "bestmove"}, ample, match.ByIllegalMove, `illegal move ""`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			spec, dir := connect4.Spec(), t.TempDir()
			pids := filepath.Join(dir, "pids")
			bad := player(spec, "bad", append(c.flags, "-after", "1", "-once", filepath.Join(dir, "done"), "-pids", pids)...)
			bad.Limits = c.limits
			config := journaled(t, newConfig(spec, 6, player(spec, "good"), bad))
			config.OpeningPlies = 1
			results := mustRun(t, config)
			summary := results.Summary()
			if summary.Endings[match.ByRules] != 5 || summary.Engines[0].Faults != 0 || summary.Engines[1].FaultsBy[c.reason] != 1 {
				t.Fatalf("want one %s and five games, got\n%v", c.reason, summary)
			}
			for _, game := range recordsOf(t, results) {
				lost := (game.Result == match.FirstWins) == (game.Second == "bad") && game.Result != match.Drawn
				if game.Reason != match.ByRules && (!lost || !strings.Contains(game.Detail, c.detail)) {
					t.Errorf("recorded as %+v", game.Outcome)
				}
			}
			if started := len(strings.Fields(readFile(t, pids))); started < 2 {
				t.Error("the engine was not restarted")
			}
			wantAllGone(t, pids)
		})
	}
}

// Only the engine that never moves is on a short clock, so no load changes the result.
func TestAProgramThatNeverMovesLosesOnTimeAndIsKilled(t *testing.T) {
	t.Parallel()
	for fault, limits := range map[string]match.Limits{
		"hang":    {Clock: match.TimeControl{Time: 20 * time.Millisecond}},
		"chatter": {MoveTime: 20 * time.Millisecond},
	} {
		spec, pids := connect4.Spec(), filepath.Join(t.TempDir(), "pids")
		bad := player(spec, "bad", "-fault", fault, "-child", "-pids", pids)
		bad.Limits = limits
		config := newConfig(spec, 2, bot("good", false), bad)
		config.Openings = []string{"startpos"}
		if summary := mustRun(t, config).Summary(); summary.Engines[0].Wins != 2 || summary.Engines[1].FaultsBy[match.ByTime] != 2 {
			t.Errorf("%s gave\n%v", fault, summary)
		}
		wantAllGone(t, pids)
	}
}

func TestAProgramThatNeverAnswersCannotStart(t *testing.T) {
	t.Parallel()
	mute := player(connect4.Spec(), "mute", "-speaks", "")
	mute.Protocol = client.UCI
	config := newConfig(connect4.Spec(), 2, mute, bot("good", false))
	config.Timeout = 20 * time.Millisecond
	_, err := match.Run(t.Context(), config)
	wantError(t, err, `engine "mute" cannot start: asked "uci", it gave no answer`)
}

func TestOverrunIsAFaultOnlyBeyondTheMargin(t *testing.T) {
	t.Parallel()
	spec := connect4.Spec()
	slow := player(spec, "slow", "-think", "20ms")
	for _, c := range []struct {
		limits match.Limits
		margin time.Duration
		faults int
	}{
		{match.Limits{MoveTime: 10 * time.Millisecond}, 0, 2},
		{match.Limits{MoveTime: 10 * time.Millisecond}, time.Minute, 0},
		{match.Limits{Clock: match.TimeControl{Time: 50 * time.Millisecond}}, 0, 2},
		// The margin is lent once, and not at each move.
		{match.Limits{Clock: match.TimeControl{Time: time.Millisecond}}, 50 * time.Millisecond, 2},
	} {
		slow.Limits = c.limits
		config := newConfig(spec, 2, slow, player(spec, "quick"))
		config.Margin, config.Openings, config.Adjudication.MaxMoves = c.margin, []string{"startpos"}, 3
		if summary := mustRun(t, config).Summary(); summary.Engines[0].FaultsBy[match.ByTime] != c.faults {
			t.Errorf("%+v: got\n%v", c, summary)
		}
	}
}

func TestEngineThatCannotStartStopsTheMatch(t *testing.T) {
	t.Parallel()
	spec := connect4.Spec()
	with := func(p match.Player, option, value string) match.Player {
		p.Options = []client.Setting{{Name: option, Value: value}}
		return p
	}
	for cause, bad := range map[string]match.Player{
		"not found":                  {Name: "bad", Command: "no-such-engine; true"},
		"out of cheese":              player(spec, "bad", "-fault", "crash", "-on", "ugi"),
		"takes a number from 1 to 8": with(player(spec, "bad", "-options", "Hash type spin default 1 min 1 max 8"), "hash", "9"),
		"holds a line break":         with(player(spec, "bad"), "Book", "a\nquit"),
		`refused: "no such file"`:    with(player(spec, "bad", "-fault", "info string error: no such file", "-on", "setoption"), "Book", "a"),
		`it has no variant "cfour"`:  player(spec, "bad", "-options", "UCI_Variant type combo default chess var chess var shogi"),
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			pids := filepath.Join(t.TempDir(), "pids")
			config := journaled(t, newConfig(spec, 2, player(spec, "good", "-pids", pids), bad))
			_, err := match.Run(t.Context(), config)
			wantError(t, err, `engine "bad" cannot start`)
			wantError(t, err, cause)
			if _, err := os.Stat(config.Journal); err == nil {
				t.Error("a journal was begun")
			}
			wantAllGone(t, pids)
		})
	}
}

func TestFailedRestartStopsTheMatchAndKeepsItsGames(t *testing.T) {
	t.Parallel()
	spec := connect4.Spec()
	bad := player(spec, "bad", "-fault", "crash")
	bad.Dir = t.TempDir()
	config := journaled(t, newConfig(spec, 4, player(spec, "good"), bad))
	config.Progress = func(*match.Results) { os.Remove(bad.Dir) }
	results, err := match.Run(t.Context(), config)
	wantError(t, err, `engine "bad" cannot start`)
	if got := len(recordsOf(t, results)); got != 1 {
		t.Errorf("%d games were kept", got)
	}
}

func TestInterruptionLeavesNoProcessAndNoFault(t *testing.T) {
	t.Parallel()
	pids := filepath.Join(t.TempDir(), "pids")
	config := journaled(t, duel(1000, "-child", "-pids", pids, "-fault", "hang", "-after", "40"))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	config.Concurrency = 2
	config.Progress = func(r *match.Results) {
		if r.Played() == 2 {
			time.AfterFunc(100*time.Millisecond, cancel)
		}
	}
	results, err := match.Run(ctx, config)
	if summary := results.Summary(); !errors.Is(err, context.Canceled) || summary.Endings[match.ByRules] != summary.Games {
		t.Errorf("%v after\n%v", err, summary)
	}
	wantAllGone(t, pids)
}
