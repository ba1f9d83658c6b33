package protocol_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/protocol"
)

const (
	mateInOne  = "fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
	oneMove    = "fen 7k/8/8/8/8/8/6q1/7K w - - 0 1"
	checkmated = "startpos moves f2f3 e7e5 g2g4 d8h4"
	// endless is bounded, but no test lives to see it end.
	endless  = "go depth 100"
	anyMove  = "bestmove [a-h][1-8][a-h][1-8]"
	anyError = "info string error: .+"
)

func TestRule1IsreadyLeavesTheSearchRunning(t *testing.T) {
	for _, command := range []string{"go infinite", endless, "go perft 20"} {
		d := converse(t, testConfig())
		d.send(command, "isready")
		seen := d.until("readyok")
		d.send("isready")
		seen = append(seen, d.until("readyok")...)
		if command != "go perft 20" && len(seen.with("info depth 6 ")) == 0 {
			seen = append(seen, d.until("info depth 6 ")...)
		}
		seen.wantCount(t, "bestmove", 0)
		seen.wantCount(t, "info string error", 0)
		d.send("quit")
	}
}

// synctest.Wait returns only once every goroutine is blocked, so it shows both
// that bestmove is held and that holding it burns no CPU.
func TestRule2BestmoveIsHeld(t *testing.T) {
	for position, want := range map[string]string{mateInOne: "a1a8", oneMove: "h1g2", checkmated: "0000"} {
		for command, release := range map[string]string{
			"go infinite depth 3": "stop", "go ponder depth 3": "stop", "go ponder depth 3 wtime 5000": "ponderhit",
		} {
			synctest.Test(t, func(t *testing.T) {
				d := converse(t, testConfig())
				d.send("position "+position, command)
				if release == "stop" && strings.Contains(command, "infinite") {
					d.send("ponderhit")
				}
				time.Sleep(time.Hour)
				synctest.Wait()
				d.send("isready")
				d.until("readyok").wantCount(t, "bestmove", 0)
				d.send(release)
				d.until("bestmove").want(t, "bestmove "+want)
				d.in.Close()
			})
		}
	}
}

func TestRule2PonderhitStartsTheClock(t *testing.T) {
	d := converse(t, testConfig())
	d.send("go ponder wtime 1 btime 1")
	d.until("info depth 7 ").wantCount(t, "bestmove", 0)
	d.send("ponderhit")
	d.until("bestmove").want(t, anyMove)
}

func TestRule3OneLegalBestmoveAfterAScore(t *testing.T) {
	limits := []string{
		"movetime 0", "movetime -5", "wtime -100 btime -100", "wtime 0 btime 0", "wtime 30", "btime 30", "p1time 30 p2time 30",
		"winc 5", "depth 0", "nodes 0", "nodes 1", "mate 1", "solve nodes 1", "depth x", "dept 3", "depth", "movetime NaN",
	}
	for _, spec := range testConfig().Games {
		d := converse(t, testConfig())
		d.send("setoption name Game value " + spec.Name)
		for _, limit := range limits {
			d.send("go " + limit)
			lines := d.until("bestmove")
			lines.want(t, `info depth \d+ .*score (cp|mate) -?\d+ .*`, "bestmove .*")
			wantLegal(t, spec.Name, "startpos", strings.Fields(lines.last())[1])
		}
		d.in.Close()
		d.until("").wantCount(t, "bestmove", 0)
	}
	script(t, "position "+checkmated, "go depth 3").want(t, "info depth 0 .*score mate 0 .*", "bestmove 0000")
	script(t, "go perft 1", "go perft x", "go perft 99999", "go perft").wantCount(t, "bestmove", 0)
}

func TestRule4StopEndsEarlierSearchesOnly(t *testing.T) {
	lines := script(t, "stop", endless, endless, "go solve", "go perft 20", "go infinite", "stop", "go depth 5")
	lines.wantCount(t, "bestmove", 5)
	lines.want(t, anyMove, anyMove, anyMove, "info string error: perft: stopped.*", anyMove, "info depth 5 .*", anyMove)
	lines.wantCount(t, "Nodes searched", 0)
}

func TestRule4QuitDropsTheQueue(t *testing.T) {
	lines := script(t, endless, endless, "d", "quit", "go depth 1")
	lines.wantCount(t, "bestmove", 1)
	lines.wantCount(t, "Fen", 0)
}

func TestRule5PonderMove(t *testing.T) {
	const on = "setoption name Ponder value true"
	script(t, "uci", "go depth 4").want(t, anyMove)
	script(t, "uci", on, "go depth 4").want(t, anyMove+` ponder \w{4}`)
	script(t, "ugi", on, "go depth 4").want(t, anyMove)
	script(t, "uci", on, "position "+mateInOne, "go depth 4").want(t, "bestmove a1a8")
}

func TestRule6CommandsWaitForABoundedSearch(t *testing.T) {
	script(t, "go depth 6", "position "+mateInOne, "go depth 2", "setoption name Game value tictactoe", "go solve", "d").
		want(t, "info depth 6 .*", anyMove, "bestmove a1a8", "info string proved draw", "bestmove [abc][123]", "Game: tictactoe")
	script(t, "go ponder depth 6", "ponderhit", "position startpos").want(t, "info depth 6 .*", anyMove)
}

func TestRule6CommandsEndAnUnboundedSearch(t *testing.T) {
	for _, unbounded := range []string{"go", "go infinite", "go ponder wtime 100 btime 100"} {
		script(t, unbounded).want(t, anyMove)
		for _, next := range []string{"position startpos", "setoption name MultiPV value 2", "ucinewgame", "go perft 1"} {
			d := converse(t, testConfig())
			d.send(unbounded, next)
			d.until("bestmove").want(t, anyMove)
		}
	}
}

func TestRule6QuestionsDoNotWaitForAnUnboundedSearch(t *testing.T) {
	d := converse(t, testConfig())
	d.send("go depth 4", "position startpos moves e2e4", "go infinite", "query p1turn")
	d.until("response").want(t, anyMove, "response false")
	d.until("info depth ") // The early depths may have come before the response.
	d.send("d")
	d.until("Result").wantCount(t, "bestmove", 0)
}

func TestRule7RefusedPosition(t *testing.T) {
	for position, cause := range map[string]string{
		"startpos moves e2e4 e7e5 e4e5": "move 3: .*e4e5",
		"fen 8/8/8/8/8/8/8/8 w - - 0 1": "king",
		"startpos e2e4":                 "moves",
		"":                              "startpos",
	} {
		refusal := "info string error: .*" + cause + ".*"
		lines := script(t, "position startpos moves e2e4", "position "+position, "go depth 1", "d", "query gameover",
			"position startpos moves e2e4", "go depth 1", "d")
		lines.want(t, refusal, refusal, "bestmove 0000", refusal, refusal, "response true", anyMove, "Fen: .*/4P3/8/.* b .*")
		lines.wantCount(t, "info string error", 4)
	}
}

func TestRule7RefusedCommands(t *testing.T) {
	for command, cause := range map[string]string{
		"setoption name Hash value 0":             "Hash.* from 1 to 4",
		"setoption name Threads value many":       `Threads: "many"`,
		"setoption name Ponder value perhaps":     "neither true nor false",
		"setoption name Game value go":            `unknown game "go"`,
		"setoption name Game value connect4:0x0":  "Game: ",
		"setoption name UCI_Variant value atomic": `unknown variant "atomic"`,
		"setoption Hash 3":                        "name NAME",
		"\xff\xfeu\x00c\x00i\x00":                 "not UTF-16",
		"query weather":                           "unknown query",
		"go depth -1":                             "negative",
		"go depth 1 searchmoves e2e4 e2e5":        "searchmoves: .*e2e5",
	} {
		script(t, command, "go depth 1").want(t, "info string error: .*"+cause+".*", anyMove)
	}
}

func TestRule8UntidyInput(t *testing.T) {
	long := "position startpos moves" + strings.Repeat(" g1f3 g8f6 f3g1 f6g8", 4000) + " e2e4"
	lines := scriptWith(t, testConfig(), "\ufeffuci\r\n\r\n \t\r\nsetoption\tname  skill LEVEL  value 20\r\n"+
		"position\tstartpos\tmoves\rquery p1turn\r\n"+
		"position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 0 moves \r\ngo\tdepth 2\r\n"+long+"\r\nquery p1turn\r\nd")
	lines.want(t, "uciok", "response true", "bestmove a1a8", "response false", "Fen: .*/4P3/.*")
	lines.wantCount(t, "info string error", 0)

	script(t, "position "+mateInOne, "xyzzy", "setoption name No Such value a b", "debug on", "go depth 2").
		want(t, `info string error: unknown command "xyzzy".*`, `info string error: unknown option "No Such"`, "bestmove a1a8")
}

func TestRule8LineLimit(t *testing.T) {
	padding := strings.Repeat(" ", 8<<20) + "x"
	script(t, "position startpos"+padding, "go depth 1", "position startpos", "go depth 1"+padding, "isready"+padding).
		want(t, ".*longer than.*", ".*longer than.*", "bestmove 0000", ".*longer than.*", anyMove, ".*longer than.*")
}

func TestRule9NothingNeedsPreparing(t *testing.T) {
	script(t, "go depth 2").want(t, anyMove)
	script(t, "query result", "eval", "d", "go perft 3").want(t, "response none", "info string e.*", "Game: chess", "Nodes searched: 8902")
}

func TestRule10Lines(t *testing.T) {
	for game, position := range map[string]string{
		"chess": "startpos moves e2e4", "connect4": "fen 44455554221", "tictactoe": "startpos moves b2 b1", "nim": "startpos", "grundy": "fen 12",
	} {
		lines := script(t, "setoption name Game value "+game, "setoption name MultiPV value 3", "position "+position, "go depth 6")
		infos := lines.with("info depth")
		for i, info := range infos {
			if !strings.Contains(info, fmt.Sprintf(" multipv %d ", i%3+1)) {
				t.Fatalf("%s: the lines are not in threes:\n%s", game, infos)
			}
			end := wantLegal(t, game, position, pvOf(info)...)
			if strings.Contains(info, "score mate") && i >= len(infos)-3 && game == "tictactoe" && end.Outcome() == games.Ongoing {
				t.Errorf("%q stops short of its mate", info)
			}
		}
		lines.want(t, "bestmove "+strings.ReplaceAll(pvOf(infos[len(infos)-3])[0], "+", `\+`))
	}
}

func TestRule10Searchmoves(t *testing.T) {
	lines := script(t, "position "+mateInOne, "setoption name MultiPV value 9", "go searchmoves e1e2 e1d1 depth 3")
	for _, info := range lines.with("info depth") {
		if !slices.Contains([]string{"e1e2", "e1d1"}, pvOf(info)[0]) {
			t.Errorf("%q is outside searchmoves", info)
		}
	}
	lines.want(t, "bestmove e1(e2|d1)")
	lines = script(t, "go depth 3 searchmoves 0000")
	lines.want(t, "bestmove 0000")
	lines.wantCount(t, "info string error", 0)
}

// slowGame spends a microsecond of synctest's clock on each move, which makes
// the time that a search takes exact.
type slowGame struct{ games.Game }

func (g slowGame) Play(m games.Move) {
	time.Sleep(time.Microsecond)
	g.Game.Play(m)
}

func (g slowGame) Clone() games.Game { return slowGame{g.Game.Clone()} }

func TestRule11TimeIsNeverOverrun(t *testing.T) {
	spec, err := testConfig().Games.Find("connect4")
	if err != nil {
		t.Fatal(err)
	}
	config := testConfig()
	config.Games = games.Catalog{{Name: "slow", Start: func() games.Game { return slowGame{spec.Start()} }}}
	spend := func(commands ...string) (spent time.Duration) {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			scriptWith(t, config, strings.Join(commands, "\n")).wantCount(t, "bestmove", 1)
			spent = time.Since(start)
		})
		return spent
	}
	const allowed = 60 * time.Millisecond
	second := "position startpos moves " + games.FormatMove(slowGame{}, spec.Start().Moves(nil)[0], games.Plain)
	for _, commands := range [][]string{
		{"go movetime 60"},
		{"go wtime 60 btime 99999 winc 5000 binc 5000"},
		{"go wtime 60 btime 99999 movestogo 1"},
		{"go solve p1time 60 p2time 99999"},
		{second, "go p1time 99999 p2time 60 p1inc 9999 p2inc 0"},
		{"setoption name Move Overhead value 1000", "go wtime 1050 movestogo 1"},
	} {
		if spent := spend(commands...); spent >= allowed {
			t.Errorf("%q took %v of %v", commands, spent, allowed)
		}
	}
	if last, early := spend("go wtime 150 movestogo 1"), spend("go wtime 150 movestogo 50"); last <= early {
		t.Errorf("the last move before the control took %v, and one of fifty %v", last, early)
	}
}

// wholeLines fails the test for a Write that leaves a line unfinished.
type wholeLines struct {
	t *testing.T
	strings.Builder
}

func (w *wholeLines) Write(p []byte) (int, error) {
	if !strings.HasSuffix(string(p), "\n") {
		w.t.Errorf("wrote %q", p)
	}
	return w.Builder.Write(p)
}

func TestRule12OnlyWholeLinesWithNoLeadingSpace(t *testing.T) {
	input := "uci\nhelp\n"
	for _, spec := range testConfig().Games {
		input += "setoption name Game value " + spec.Name + "\nisready\nd\neval\nquery result\ngo perft 1\ngo depth 2\nposition fen ?\n"
	}
	out := &wholeLines{t: t}
	if err := protocol.Serve(t.Context(), strings.NewReader(input), struct{ io.Writer }{out}, testConfig()); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(out.String()) {
		if !protocolLine.MatchString(line) {
			t.Errorf("%q is no protocol line", line)
		}
	}
}
