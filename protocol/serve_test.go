package protocol_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/protocol"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/hanoi"
	"github.com/boyi-engine/boyi/puzzles/maze"
)

var protocolLine = regexp.MustCompile(`^((id|option|info|bestmove|response|\||\S+:|Nodes searched:) .*\S|uciok|ugiok|readyok|\|)\n$`)

func ExampleServe() {
	commands := strings.NewReader("position fen 7 moves 7=4+3\nquery p1turn\ngo perft 1\n")
	config := protocol.Config{Games: games.Catalog{nim.Grundy()}}
	if err := protocol.Serve(context.Background(), commands, os.Stdout, config); err != nil {
		fmt.Println(err)
	}
	// Unordered output:
	// response false
	// 4=3+1: 1
	// 3=2+1: 1
	// Nodes searched: 2
}

func TestHandshakeOffersOnlyWhatWorks(t *testing.T) {
	script(t, "uci").want(t, "id name Boyi", "id author .+", "option name Game type string default chess",
		"option name UCI_Variant type combo default chess var chess var cfour var tictactoe var gomoku var gomokufreestyle",
		"option name Hash type spin default 4 min 1 max 4", "option name UCI_Chess960 type check default false", "uciok")
	lines := scriptWith(t, protocol.Config{Games: games.Catalog{nim.Spec()}}, "ugi")
	lines.want(t, "ugiok")
	lines.wantCount(t, "option name UCI_", 0)
	scriptWith(t, protocol.Config{Games: games.Catalog{nim.Spec()}, Puzzles: puzzles.Catalog{hanoi.Spec()}}, "help").
		want(t, `.*choose one of nim\[:misere\], hanoi`)
}

func TestAnEngineMayHaveOnlyPuzzles(t *testing.T) {
	lines := scriptWith(t, protocol.Config{Puzzles: puzzles.Catalog{hanoi.Spec()}}, "uci\nposition fen 1\ngo\nsetoption name Game value chess\n")
	lines.want(t, "option name Game type string default hanoi", "uciok", "bestmove 1>3", "info string error: .*the puzzles are hanoi")
}

func TestEveryOptionAcceptsItsDefault(t *testing.T) {
	declared := regexp.MustCompile(`^option (name .*) type \w+(?: default (\S+))?`)
	commands := []string{"position " + mateInOne}
	for _, line := range script(t, "uci").with("option") {
		m := declared.FindStringSubmatch(line)
		commands = append(commands, "setoption "+m[1]+" value "+m[2])
	}
	lines := script(t, append(commands, "go depth 2")...)
	lines.wantCount(t, "info string error", 0)
	lines.want(t, "bestmove a1a8")
}

func TestGameAndVariant(t *testing.T) {
	const game, variant = "setoption name Game value ", "setoption name UCI_Variant value "
	for want, commands := range map[string][]string{
		"P@[a-g]1":     {variant + "cfour", game + "chess"},
		"[1-7]":        {game + "connect4", variant + "chess"},
		"[abc][123]":   {variant + "cfour", game + "TicTacToe"},
		"P@[abc][123]": {game + "nim", variant + "tictactoe", game + "nim"},
		`\w{4}`:        {variant + "cfour", variant + "chess"},
	} {
		script(t, append(commands, "go depth 1")...).want(t, "bestmove "+want)
	}
	withoutChess := protocol.Config{Games: games.Catalog{connect4.Spec()}}
	scriptWith(t, withoutChess, "go depth 1\n"+variant+"cfour\ngo depth 1\n"+variant+"none\ngo depth 1").
		want(t, "bestmove [1-7]", "bestmove P@[a-g]1", "bestmove [1-7]")
}

// race is a heap from which up to most coins are taken. It declares no Traits.
type race struct{ coins, most int }

func (r *race) Moves(buf []games.Move) []games.Move {
	for take := range min(r.most, r.coins) {
		buf = append(buf, games.Move(take+1))
	}
	return buf
}

func (r *race) Outcome() games.Outcome {
	if r.coins == 0 {
		return games.Loss
	}
	return games.Ongoing
}

func (r *race) Play(m games.Move) { r.coins -= int(m) }
func (r *race) Undo(m games.Move) { r.coins += int(m) }
func (r *race) Key() uint64       { return uint64(r.coins) }
func (r *race) Clone() games.Game { return new(*r) }

// Just the multiples of most + 1 are lost.
func TestAnotherGameForgetsTheLast(t *testing.T) {
	config := protocol.Config{MaxHashMB: 1, Games: games.Catalog{
		{Name: "two", Start: func() games.Game { return &race{300, 2} }},
		{Name: "six", Start: func() games.Game { return &race{294, 6} }},
	}}
	scriptWith(t, config, "go solve\nsetoption name Game value six\ngo solve").want(t, ".*proved loss", ".*mate -42 .*", ".*proved loss")
}

func TestChess960Castling(t *testing.T) {
	const position = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1"
	script(t, position, "go perft 1", "setoption name UCI_Chess960 value true", "go perft 1").want(t, "e1g1: 1", "e1h1: 1")
}

func TestQueries(t *testing.T) {
	for moves, want := range map[string]string{
		"b2":                         "false false none",
		"a1 b1 a2 b2 a3":             "false true p1win",
		"a1 b1 a2 b2 c3 b3":          "true true p2win",
		"b2 a1 a2 c2 b1 b3 c1 a3 c3": "false true draw",
	} {
		lines := script(t, "setoption name Game value tictactoe", "position startpos moves "+moves, "query p1turn", "query gameover", "query result")
		if got := strings.ReplaceAll(strings.Join(lines, " "), "response ", ""); got != want {
			t.Errorf("after %s: %s, want %s", moves, got, want)
		}
	}
}

func TestScores(t *testing.T) {
	for _, c := range []struct {
		game, position, command string
		want                    []string
	}{
		{"tictactoe", "startpos moves b2 a1", "eval", []string{`info string e\(p\) = e\(\+p\) - e\(-p\) = 5 - 4 = 1`}},
		{"grundy", "fen 7", "go solve", []string{".* score mate -2 .*", "info string proved loss"}},
		{"grundy", "fen 8", "go solve", []string{".* score mate 3 .*", "info string proved win", `bestmove 8=7\+1`}},
		{"nim", "fen 100000,200000,300001", "go depth 1", []string{".* score cp 20000 .*"}},
		{"nim:misere", "fen 1 moves 1-1", "go depth 1", []string{".* score cp 20000 .*", "bestmove 0000"}},
		{"chess", mateInOne, "go mate 1", []string{".* score mate 1 .*", "bestmove a1a8"}},
	} {
		script(t, "setoption name Game value "+c.game, "position "+c.position, c.command).want(t, c.want...)
	}
	script(t, "go solve nodes 100").wantCount(t, "info string proved", 0)
	script(t, "setoption name Game value grundy", "setoption name MultiPV value 9", "position fen 8", "go solve").
		want(t, `info string move 8=7\+1 win plies 5`, `info string move \S+ loss plies \d`, "info string proved win")
}

func TestPositionsThatExtendTheLast(t *testing.T) {
	checkPositionsInTurn(t, "connect4",
		"startpos moves 4", "startpos moves 4 4", "startpos moves 4 4 3 5", "startpos moves 4 4 3 5", "startpos moves 4 4 3 55",
		"startpos moves 4 4", "startpos moves 4 4 2 9", "startpos moves 4 4 2", "fen 44", "fen 44 3", "fen 44 moves 3", "fen 44 moves 3 moves 1",
	)
	checkPositionsInTurn(t, "hanoi",
		"fen 3", "fen 3 moves", "fen 3 moves 1>2", "fen 3 moves 1>2 1>3", "fen 3 moves 1>2", "fen 3", "fen 3 1>2", "fen 3", "fen 3 moves 1>2 1>2",
		"fen 3", "fen 3,4", "fen 3,4 moves 1>4", "fen 3,4 moves 1>44", "fen 2", "fen 2 moves 1>2", "fen 2 moves 1>2 moves 1>3", "fen 2 moves 1>3",
	)
}

func TestAPuzzlesFileIsReadAgain(t *testing.T) {
	versions := []string{"S.G\n", "S..G\n"}
	config := protocol.Config{Puzzles: puzzles.Catalog{maze.Spec()}}
	config.PuzzleEnv.Open = func(string) (file io.ReadCloser, _ error) {
		file, versions = io.NopCloser(strings.NewReader(versions[0])), versions[1:]
		return file, nil
	}
	scriptWith(t, config, strings.Repeat("position fen maze.txt\ngo\n", 2)).want(t, ".* pv E E", ".* pv E E E")
}

// checkPositionsInTurn fails unless each position means after the others what it means alone.
func checkPositionsInTurn(t *testing.T, game string, positions ...string) {
	config := testConfig()
	config.Puzzles = puzzles.Catalog{hanoi.Spec()}
	script := func(t *testing.T, commands ...string) transcript {
		return scriptWith(t, config, strings.Join(commands, "\n"))
	}
	choose := "setoption name Game value " + game
	together, apart := []string{choose}, transcript{}
	for _, position := range positions {
		together = append(together, "position "+position, "d")
		apart = append(apart, script(t, choose, "position "+position, "d")...)
	}
	if got := script(t, together...); !slices.Equal(got, apart) {
		t.Errorf("in one session:\n%s\neach on its own:\n%s", got, apart)
	}
}

func TestSeedPicksTheMistakes(t *testing.T) {
	moves := func(seed string) string {
		commands := []string{"setoption name Skill Level value 0", "setoption name Seed value " + seed}
		for range 12 {
			commands = append(commands, "ucinewgame", "go depth 2", "position startpos moves e2e4", "go depth 2")
		}
		return script(t, commands...).with("bestmove").String()
	}
	if first, again := moves("7"), moves("7"); first != again {
		t.Errorf("one seed played\n%s\nand then\n%s", first, again)
	}
	if first, again := moves("0"), moves("0"); first == again {
		t.Errorf("seed 0 played the same twice:\n%s", first)
	}
}

// A script must not cost a clone of the game for each waiting search.
func TestWaitingSearchesHoldNoGame(t *testing.T) {
	var clones atomic.Int64
	config := testConfig()
	config.Games = games.Catalog{{Name: "counted", Start: func() games.Game { return countedGame{nim.Spec().Start(), &clones} }}}
	config.Commands = map[string]protocol.Command{"wait": func(ctx context.Context, _ string) (any, error) {
		<-ctx.Done()
		return nil, nil
	}}
	d := converse(t, config)
	d.send("wait", strings.Repeat("go depth 1\n", 5000), "isready")
	if d.until("readyok"); clones.Load() > 0 {
		t.Errorf("%d clones wait", clones.Load())
	}
	d.send("stop")
	d.in.Close()
	d.until("").wantCount(t, "bestmove", 5000)
}

type countedGame struct {
	games.Game
	clones *atomic.Int64
}

func (g countedGame) Clone() games.Game {
	g.clones.Add(1)
	return countedGame{g.Game.Clone(), g.clones}
}

func TestLongScriptBehindASearch(t *testing.T) {
	script(t, "go depth 7\n"+strings.Repeat("query p1turn\n", 10_000)).wantCount(t, "response true", 10_000)
}

func TestWhatEndsTheLoop(t *testing.T) {
	commands, in := io.Pipe()
	defer in.Close()
	answers, out := io.Pipe()
	answers.Close()
	searching := func() io.Reader { return io.MultiReader(strings.NewReader("go infinite\n"), commands) }
	if err := protocol.Serve(t.Context(), searching(), out, testConfig()); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("closed output: %v", err)
	}
	if err := protocol.Serve(t.Context(), iotest.ErrReader(os.ErrClosed), io.Discard, testConfig()); !errors.Is(err, os.ErrClosed) {
		t.Errorf("failed input: %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if err := protocol.Serve(ctx, searching(), io.Discard, testConfig()); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("ended context: %v", err)
	}
	if err := protocol.Serve(t.Context(), commands, io.Discard, protocol.Config{}); err == nil {
		t.Error("an engine without games was accepted")
	}
}

func FuzzServe(f *testing.F) {
	f.Add("uci\nposition startpos moves e2e4\ngo wtime 10 btime -1 movestogo 0 searchmoves e7e5\nd\neval")
	f.Add("ugi\nsetoption name Game value connect4:5x4\nposition fen 331\ngo solve\nquery result\ngo perft 2")
	f.Add("setoption name UCI_Variant value gomoku\nposition startpos moves P@h8\ngo ponder\nponderhit\ngo mate 2")
	f.Add("setoption name Game value nim:misere\nposition fen 1,2 p2 moves 2-1\nsetoption name MultiPV value 9\ngo nodes 1e99")
	f.Fuzz(func(t *testing.T, input string) {
		owed := 0
		for line := range strings.Lines(strings.ToLower(strings.ReplaceAll(input, "\r", "\n"))) {
			words := strings.Fields(strings.TrimPrefix(line, "\ufeff"))
			if len(words) > 0 && words[0] == "quit" {
				t.Skip("quit drops answers")
			}
			if len(words) > 0 && words[0] == "go" && !slices.Contains(words, "perft") {
				owed++
			}
		}
		lines := scriptWith(t, testConfig(), input+"\nstop\n")
		lines.wantCount(t, "bestmove", owed)
		for _, line := range lines {
			if !protocolLine.MatchString(line + "\n") {
				t.Errorf("%q is no protocol line", line)
			}
		}
	})
}
