package protocol_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
	"github.com/boyi-engine/boyi/protocol"
)

// withFiles is script for an engine that may read files.
func withFiles(tb testing.TB, commands ...string) transcript {
	tb.Helper()
	config := testConfig()
	config.BookFiles = true
	return scriptWith(tb, config, strings.Join(commands, "\n"))
}

func set(name string, value any) string { return fmt.Sprint("setoption name ", name, " value ", value) }

func writeFile(tb testing.TB, path string, data []byte) string {
	tb.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

// heap is Nim with one heap, whose size is an option.
func heap(settings games.Settings) (games.Spec, error) {
	coins := max(settings.Int("Coins"), 3)
	if coins == 13 {
		return games.Spec{}, errors.New("unlucky")
	}
	return games.Spec{
		Name: "heap", Options: []games.Option{{Name: "Coins", Default: 3, Min: 3, Max: 20}}, Configure: heap,
		Start: func() games.Game {
			game, _ := nim.Spec().Parse(fmt.Sprint(coins)) // A number is a heap.
			return game
		},
	}, nil
}

func TestAGamesOwnOptions(t *testing.T) {
	spec, _ := heap(nil)
	config := protocol.Config{Games: games.Catalog{nim.Grundy(), spec}}
	scriptWith(t, config, strings.Join([]string{
		"ugi", set("coins", 5), set("Game", "heap"), "go perft 1", "position startpos moves 5-1", set("Coins", 5), "go perft 1",
		set("Coins", 7), "go perft 1", set("Coins", 13), set("Coins", 21), "go perft 1", set("Game", "heap?coins=9"), "go perft 1",
	}, "\n")).want(t, "option name Coins type spin default 3 min 3 max 20", "Nodes searched: 5", "Nodes searched: 4", "Nodes searched: 7",
		"info string error: option Coins: unlucky", "info string error: option Coins: .*from 3 to 20", "Nodes searched: 7", "Nodes searched: 9")
	config.Game = "heap?coins=6"
	scriptWith(t, config, "ugi\ngo perft 1").want(t, "option name Coins type spin default 6 .*", "Nodes searched: 6")
}

func TestAProgramsOwnOptions(t *testing.T) {
	var got []any
	keep := func(value any) error {
		got = append(got, value)
		return nil
	}
	config := testConfig()
	config.Options = []games.Option{
		{Name: "Mood", Default: "Calm", Choices: []string{"Calm", "Wild"}, Set: keep},
		{Name: "Log Folder", Default: "", Set: keep}, {Name: "Chatty", Default: true, Set: keep},
	}
	scriptWith(t, config, strings.Join([]string{"uci", set("mood", "wild"), set("Mood", "x"), set("log folder", "a  b"), set("Chatty", false)}, "\n")).
		want(t, "option name Mood type combo default Calm var Calm var Wild", "option name Log Folder type string default <empty>",
			"option name Chatty type check default true", "uciok", "info string error: option Mood: .*Calm, Wild")
	if want := []any{"Wild", "a  b", false}; !slices.Equal(got, want) {
		t.Errorf("Set received %v, want %v", got, want)
	}
	for cause, o := range map[string]games.Option{"two options are named hash": {Name: "hash", Default: false}, "from 0 to 0": {Name: "N", Default: 1}} {
		config.Options = []games.Option{o}
		if err := config.Check(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

// lastInfo returns the last report of a search of the start position.
func lastInfo(lines transcript) string {
	return timing.ReplaceAllString(lines.with("info depth").last(), "")
}

func TestSearchParametersAreSettableThoughHidden(t *testing.T) {
	const name = "ReductionBase"
	usual := script(t, "uci", "go depth 7")
	usual.wantCount(t, "option name "+name, 0)
	if changed := script(t, set(name, 0), "go depth 7"); lastInfo(changed) == lastInfo(usual) || len(changed.with("info string")) > 0 {
		t.Errorf("%s changed nothing:\n%s", name, changed)
	}
	config := testConfig()
	config.Parameters = true
	listed := scriptWith(t, config, "uci").with("option")
	if extra, want := len(listed)-len(usual.with("option")), len(alphabeta.Parameters(wantLegal(t, "chess", ""))); extra != want {
		t.Errorf("%d parameters are listed, want %d", extra, want)
	}
}

func TestARatingCountsOnlyWithLimitStrength(t *testing.T) {
	play := func(commands ...string) string {
		return lastInfo(script(t, append(commands, set("Seed", 1), "go depth 8")...))
	}
	limit, full := set("UCI_LimitStrength", true), play()
	weakest := play(limit, set("UCI_Elo", alphabeta.MinElo))
	if play(set("UCI_Elo", alphabeta.MinElo)) != full || weakest == full || weakest == play(limit, set("UCI_Elo", alphabeta.MinElo+700)) {
		t.Errorf("full strength gives %q, and the lowest rating %q", full, weakest)
	}
}

func TestShowWDL(t *testing.T) {
	show := set("UCI_ShowWDL", true)
	for _, line := range script(t, show, "position startpos moves e2e4 d7d5 d1g4", "go depth 4").with("info depth") {
		var win, draw, loss int
		_, chances, _ := strings.Cut(line, " wdl ")
		if _, err := fmt.Sscan(chances, &win, &draw, &loss); err != nil || win+draw+loss != 1000 || win < 800 {
			t.Errorf("winning a queen gives %q (%v)", line, err)
		}
	}
	script(t, show, "position "+mateInOne, "go depth 2", "position "+checkmated, "go depth 2", set("Game", "tictactoe"), "go solve").
		want(t, ".* score mate 1 wdl 1000 0 0 .*", ".* score mate 0 wdl 0 0 1000 .*", ".* score cp 0 wdl 0 1000 0 .*")
	if lines := script(t, "go depth 2"); strings.Contains(lines.String(), "wdl") {
		t.Errorf("nobody asked for:\n%s", lines)
	}
}

func TestEvalFile(t *testing.T) {
	spec, _ := testConfig().Games.Find("connect4")
	inputs, err := nnue.InputsOf(spec)
	if err != nil {
		t.Fatal(err)
	}
	// Equal weights give every position of one move the same score.
	network := nnue.Quantise(inputs, nnue.Block, slices.Repeat([]float32{0.1}, inputs.Shape(nnue.Block).Size()))
	path := writeFile(t, filepath.Join(t.TempDir(), "my net"), network.Encode())
	static := fmt.Sprintf(`info string e\(p\) = %.2f`, float64(network.Evaluate(spec.Start()))/100)
	searched := fmt.Sprintf("info depth 1 .* score cp %d .*", -network.Evaluate(wantLegal(t, "connect4", "4")))

	lines := withFiles(t, set("EvalFile", path), "go depth 1", set("Game", "connect4"), "eval", "go depth 1", set("EvalFile", "<empty>"), "eval")
	lines.want(t, "info string error: option EvalFile: .*connect4.*", `bestmove \w{4}`, static, searched)
	if lines.wantCount(t, "info string error", 1); regexp.MustCompile(static).MatchString(lines.last()) {
		t.Errorf("the network outlasts its option: %s", lines.last())
	}
	config := protocol.Config{Games: games.Catalog{spec}, EvalFile: path, BookFiles: true}
	scriptWith(t, config, "uci\ngo depth 1").want(t, "option name EvalFile type string default .*my net", searched)
}

func TestSyzygyPath(t *testing.T) {
	const deadDraw, nearTables = "position fen 7K/8/8/8/7Q/8/2p5/1k6 w - - 0 1", "position fen 8/8/4k3/3rp3/8/8/3R4/4K3 w - - 0 1"
	lines := withFiles(t, set("UCI_ShowWDL", true), set("SyzygyPath", suites.Path(t, "chess/syzygy")), deadDraw, "go depth 6", nearTables, "go depth 6",
		set("Hash", 2), "ucinewgame", deadDraw, "go depth 6", set("SyzygyPath", "<empty>"), "isready")
	draw := `info depth 6 .* score cp 0 wdl 0 1000 0 .* tbhits [1-9].*`
	lines.want(t, draw, "bestmove .*", `.* tbhits [1-9].*`, "bestmove .*", draw)
	lines.wantCount(t, "info string", 0)

	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "KQvK.rtbw"), make([]byte, 80))
	lines = withFiles(t, set("SyzygyPath", folder), "position fen 7K/8/8/8/7Q/8/8/1k6 w - - 0 1", "go depth 2", "go depth 2")
	lines.want(t, "info string error: option SyzygyPath: .*KQvK.rtbw is damaged.*", `bestmove \w{4}`, `bestmove \w{4}`)
	lines.wantCount(t, "info string error", 1)
}

func TestMissingTablesDoNoHarm(t *testing.T) {
	lines := withFiles(t, set("SyzygyPath", filepath.Join(t.TempDir(), "missing")), "go depth 3")
	lines.want(t, "info string SyzygyPath: no tables in .*missing.*")
	if got, want := lastInfo(lines), lastInfo(script(t, "go depth 3")); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	script(t, set("SyzygyPath", "."), set("EvalFile", ".")).wantCount(t, "info string error: unknown option", 2)
}

func TestPolyglotMovesFollowWeightAndSeed(t *testing.T) {
	const start = "\x46\x3b\x96\x18\x16\x91\xfc\x9c"
	// a2a3 weighs 3, and h2h3 1.
	book := set("BookFile", writeFile(t, filepath.Join(t.TempDir(), "book.bin"), []byte(start+"\x02\x10\x00\x03...."+start+"\x03\xd7\x00\x01....")))
	commands := []string{book}
	for seed := range 200 {
		commands = append(commands, set("Seed", seed+1), "go depth 1")
	}
	lines := withFiles(t, commands...)
	heavy := len(lines.with("bestmove a2a3"))
	if lines.wantCount(t, "bestmove h2h3", 200-heavy); heavy < 130 || heavy > 170 {
		t.Errorf("three quarters of the weight got %d of 200 moves", heavy)
	}
	if again := withFiles(t, commands...); !slices.Equal(again.with("bestmove"), lines.with("bestmove")) {
		t.Error("the same seeds chose other moves")
	}
	withFiles(t, book, "go wtime 9000000 searchmoves h2h3 e2e4").want(t, "info string book move", ".* score cp .*", "bestmove h2h3")
	withFiles(t, book, "go infinite", "stop", "go solve nodes 9", "go depth 2 searchmoves e2e4", "position startpos moves a2a3", "go depth 2",
		"ucinewgame", set("MultiPV", 2), "go depth 2", set("MultiPV", 1), set("OwnBook", false), "go depth 2").wantCount(t, "info string", 0)
	withFiles(t, set("BookFile", writeFile(t, filepath.Join(t.TempDir(), "a.pgn"), []byte("1. e4"))), "go depth 1").
		want(t, "info string error: option BookFile: .*not a Polyglot book.*", `bestmove \w{4}`)
}
