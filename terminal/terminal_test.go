package terminal_test

import (
	"context"
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/builtin"
	"github.com/boyi-engine/boyi/terminal"
)

var first, second, both, nobody = [2]bool{true, false}, [2]bool{false, true}, [2]bool{true, true}, [2]bool{}

func configOf(t testing.TB, game, position string, human [2]bool) terminal.Config {
	t.Helper()
	spec, err := builtin.Games().Find(game)
	if err != nil {
		t.Fatal(err)
	}
	setup, err := spec.Setup(position)
	if err != nil {
		t.Fatal(err)
	}
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engine.Close)
	return terminal.Config{Setup: setup, Engine: engine, Human: human, Request: alphabeta.Request{Limits: alphabeta.Limits{Nodes: 3000}}}
}

func played(t testing.TB, config terminal.Config, typed string) string {
	t.Helper()
	var out strings.Builder
	if err := terminal.Play(t.Context(), strings.NewReader(typed), &out, config); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTypedGames(t *testing.T) {
	for _, c := range []struct {
		name, game, position string
		human                [2]bool
		typed, want          string
	}{
		{"the engine wins", "nim", "1,2,3", first, "3-3\n1-1\n", `Player 2 \(engine\) wins: who takes the last coin wins`},
		{"engine against engine", "tictactoe", "", nobody, "", `Draw: full board`},
		{"the engine begins, and the board faces Black", "chess", "", second, "", `White plays .*\n1  R .*   h  g  f`},
		{"a file as saved", "chess", "", both, "\ufeffE2E4\r\n\r\n e7  e5 \r\nQUIT\r\nNf3\r\n", `moves e2e4 e7e5\n$`},
		{"two numbers are not one", "connect4:12x6", "", both, "1 2\n", `Refused: illegal move "1 2"`},
		{"a refusal gives its reason", "grundy", "8", first, "8=4+4\n", `the parts must be unequal`},
		{"undo takes back the reply too", "tictactoe", "", first, "a1\nundo\nb2\n", `x moves b2 \w+\n$`},
		{"undo keeps the engine's opening", "tictactoe", "", second, "undo\n", `no move to undo.*x moves \w+\n$`},
		{"undo after the end", "tictactoe", "a1 b1 a2 b2", first, "a3\nc3\nundo\n", `The game is over.*moves a1 b1 a2 b2\n$`},
		{"a draw by rule ends the game", "chess", "k7/8/8/8/8/8/8/KB6 w - -", both, "Kb2\n", `Draw: insufficient material.*The game is over.*quit\.\n$`},
		{"new returns to the position given", "connect4", "moves 4 4", both, "undo\n1\n2\nnew\n", `moves 4 4\n$`},
		{"go changes sides", "tictactoe", "a1 b1 a2 b2", first, "go\n", `X plays a3.*X \(engine\) wins`},
		{"levels", "nim", "", first, "level 21\nlevel 3\n", `from 0 to 20.*plays at level 3`},
		{"heaps keep their places", "nim", "", both, "5-4\n3-3\n", `\n\* 0\n  4 o o o o\n  1 o\n`},
		{"a split adds a heap", "grundy", "7,5", both, "5=3+2\n", `\n\* 3 o o o\n  7 [o ]+\n\* 2 o o\n`},
		{"many moves", "nim", "1000000", both, "moves\n", `1000000-400 and 999600 more`},
		{"control codes are not echoed", "nim", "", both, "\x1b[2J\n", `> \?\[2J\n`},
	} {
		if got := played(t, configOf(t, c.game, c.position, c.human), c.typed); !regexp.MustCompile("(?s)" + c.want).MatchString(got) {
			t.Errorf("%s: no %s in\n%s", c.name, c.want, got)
		}
	}
}

func TestAHintIgnoresTheLevel(t *testing.T) {
	for seed := range uint64(10) {
		config := configOf(t, "nim", "", first)
		config.Request.Skill = &alphabeta.Skill{Seed: seed}
		if got := played(t, config, "hint\n"); !strings.Contains(got, "Hint: 3-2, which wins.") {
			t.Fatal(got)
		}
	}
}

// bare hides every capability of a game.
type bare struct{ games.Game }

func (b bare) Clone() games.Game { return bare{b.Game.Clone()} }

func TestAGameWithoutABoardListsItsMoves(t *testing.T) {
	config := configOf(t, "tictactoe:5x5x2", "", both)
	config.Setup.Game = bare{config.Setup.Game}
	if got := played(t, config, "0\n24\n1\n"); !strings.Contains(got, "Moves: 0 1 2 3") || !strings.Contains(got, "Player 1 wins.") {
		t.Error(got)
	}
}

func TestColouredRowsLineUp(t *testing.T) {
	codes := regexp.MustCompile("\x1b\\[[0-9;]+m|\ufe0e")
	for _, game := range []string{"chess", "connect4:10x4", "tictactoe", "gomoku"} {
		config := configOf(t, game, "", both)
		if plain := played(t, config, ""); strings.Contains(plain, "\x1b") {
			t.Errorf("%s has colour unasked", game)
		}
		config.Color = true
		board := config.Setup.Game.(games.Boarder).Board()
		widths := map[int]int{}
		for line := range strings.Lines(played(t, config, "")) {
			if strings.HasSuffix(line, "\x1b[0m\n") {
				widths[len([]rune(codes.ReplaceAllString(line, "")))]++
			}
		}
		for _, rows := range widths {
			if rows != board.Rows {
				t.Errorf("%s has rows of the widths %v", game, widths)
			}
		}
		if len(widths) == 0 {
			t.Errorf("%s has no colour", game)
		}
	}
}

func TestFailuresEndTheGame(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := terminal.Play(ended, strings.NewReader(""), io.Discard, configOf(t, "chess", "", nobody)); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	reader, closed := io.Pipe()
	reader.Close()
	if err := terminal.Play(t.Context(), strings.NewReader(""), closed, configOf(t, "chess", "", nobody)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("closed output: %v", err)
	}
	endless := strings.NewReader(strings.Repeat("x", 1<<17))
	if err := terminal.Play(t.Context(), endless, io.Discard, configOf(t, "nim", "", both)); err == nil {
		t.Error("an endless line is no error")
	}
}

func FuzzTypedLines(f *testing.F) {
	f.Add("b2\nhint\nundo\ngo\nnew\nlevel 0\nflip\nmoves\na1")
	f.Fuzz(func(t *testing.T, typed string) {
		got := played(t, configOf(t, "tictactoe", "", first), typed[:min(len(typed), 200)])
		if _, record, ok := strings.Cut(got, "\nPosition: "); ok {
			configOf(t, "tictactoe", record, both)
		}
	})
}
