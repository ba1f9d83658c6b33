package protocol_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/protocol"
)

func TestState(t *testing.T) {
	got := script(t, "setoption name Game value grundy", "position fen 5 p2 moves 5=4+1", "state").String()
	for _, want := range []string{
		`info string state {"game":"grundy",`, `"over":false`, `"moves":[{"move":"4=3+1","name":"4=3+1","turn":0}]`,
		`"start":"5 p2"`, `"history":[{"move":"5=4+1","name":"5=4+1","turn":1}]`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
	script(t, "position "+checkmated, "state").
		want(t, `.*"over":true,"result":"p2win","moves":\[\].*"ending":"checkmate".*"move":"d8h4","name":"Qh4#".*`)
	script(t, "setoption name Game value nim", "position fen 5000", "state").want(t, `.*"moreMoves":904,.*`)
	script(t, "position fen ?", "state", "shuffle", "position startpos", "shuffle").
		want(t, anyError, anyError, "info string state null", "info string shuffle null", ".*cannot be shuffled", "info string shuffle null")
}

func TestStateNamesTheWinningCells(t *testing.T) {
	for _, c := range []struct{ game, moves, want string }{
		{"tictactoe", "b2 a1", ""},
		{"tictactoe", "a1 b2 a2 c2 b3 b1 c3 c1 a3", `"a1","a2","a3","b3","c3"`},
		{"connect4", "1 2 2 3 3 4 3 4 4 7 4", `"a1","b2","c3","d4"`},
		{"connect4:10x9", "1 10 1 10 1 10 2 10", `"j1","j2","j3","j4"`},
		{"gomoku", "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1 k9 a2 m9 a3 o9 a4 a11 a5", `"a1","a2","a3","a4","a5"`},
	} {
		script(t, "setoption name Game value "+c.game, "position startpos moves "+c.moves, "state").want(t, `.*"winningCells":\[`+c.want+`\].*`)
	}
}

func TestNotationAndDebug(t *testing.T) {
	lines := script(t, "position "+mateInOne, "notation algebraic", "debug on", "go mate 1", "notation plain", "debug off", "go mate 1", "notation x")
	lines.want(t, "info string move Ra8# win plies 1", "bestmove Ra8#", "bestmove a1a8", anyError)
	lines.wantCount(t, "info string move a1a8", 0)
}

func TestExtraCommands(t *testing.T) {
	config := testConfig()
	config.Commands = map[string]protocol.Command{
		"echo": func(_ context.Context, text string) (any, error) { return []string{text, "\n"}, nil },
		"wait": func(ctx context.Context, _ string) (any, error) {
			<-ctx.Done()
			return 1, errors.New("gave\nup")
		},
	}
	scriptWith(t, config, "wait\nstop\nEcho a  b").
		want(t, "info string error: gave; up", "info string wait null", `info string echo \["a  b","\\n"\]`)
}
