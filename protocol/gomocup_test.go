package protocol_test

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/protocol"
)

const (
	anySquare = `\d+,\d+`
	brief     = "INFO max_node 2000"
)

// brainSays returns the answers but for messages, and fails unless they match
// the patterns one for one.
func brainSays(tb testing.TB, commands string, patterns ...string) (answers transcript) {
	tb.Helper()
	for _, line := range scriptWith(tb, testConfig(), strings.ReplaceAll(commands, "; ", "\r\n")) {
		if !strings.HasPrefix(line, "MESSAGE ") {
			answers = append(answers, line)
		}
	}
	answers.want(tb, patterns...)
	answers.wantCount(tb, "", len(patterns))
	return answers
}

func TestTheFirstCommandChoosesGomocup(t *testing.T) {
	brainSays(t, "ABOUT; uci; isready", `name="Boyi", author=".+"`, "UNKNOWN .*", "UNKNOWN .*")
	brainSays(t, "\ufeff; info timeout_turn 0; INFO folder C:\\a b; INFO evaluate 1,1; start 20; begin", "OK", anySquare)
	brainSays(t, "RECTSTART 20, 6; "+brief+"; TURN 19,5; TURN 5,19", "OK", `\d+,[0-5]`, "ERROR 5,19 is off the board")
	config := testConfig()
	config.Commands = map[string]protocol.Command{"about": func(context.Context, string) (any, error) { return 1, nil }}
	scriptWith(t, config, "about").want(t, "info string about 1")
	script(t, "isready", "START 15").want(t, "readyok", `info string error: unknown command "start".*`)
	scriptWith(t, protocol.Config{Name: "My Engine v1.2", Author: `A "B"`, Games: games.Catalog{nim.Spec()}}, "ABOUT\nSTART 15").
		want(t, `name="My Engine", version="v1.2", author="A 'B'"`, "ERROR .*does not play gomoku.*")
}

func TestTheRuleDecidesWhetherSixWin(t *testing.T) {
	// 3,19 makes six for the brain, and 19,4 is five for the opponent. The order is not that of play.
	const stones = "BOARD; 0,19,1; 1,19,1; 2,19,1; 4,19,1; 5,19,1; 19,0,2; 19,1,2; 19,2,2; 19,3,2; 9,9,2; DONE"
	brainSays(t, brief+"; START 20; "+stones+"; RESTART; INFO rule 1; "+stones+"; INFO rule 0; "+stones, "OK", "3,19", "OK", "19,4", "3,19")
}

func TestOrdersThatCannotBeMetAreRefusedAtTheNextMove(t *testing.T) {
	for orders, cause := range map[string]string{
		"rule 4": "renju", "rule 5": "renju", "rule 2": "continuous", "rule 9": "caro", "rule 16": "such a rule", "rule x": "not a whole number",
		"max_memory 1000000": "needs 34 MB",
	} {
		key, _, _ := strings.Cut(orders, " ")
		refusal := "ERROR INFO " + key + ".*" + cause + ".*"
		brainSays(t, brief+"; INFO "+orders+"; START 15; BEGIN; TURN 7,7; BOARD; DONE; SWAP2BOARD; DONE; INFO "+key+" 0; TURN 7,7",
			"OK", refusal, refusal, refusal, refusal, anySquare)
	}
}

func TestBadGomocupCommandsNameTheCause(t *testing.T) {
	brainSays(t, brief+"; BEGIN; RESTART; START 21; START 4; START x; RECTSTART 9; TURN 1,1; START 9; TURN 1; TURN -1,2; TAKEBACK 1,1; "+
		"BOARD; 1,1,2; 1,1,1; DONE; BOARD; 1,1,3; DONE; BOARD; 1,1; DONE; BOARD; 1,1,1; DONE; SWAP2BOARD; 1,1; DONE; "+
		"BOARD; 0,0,2; 1,0,2; 2,0,2; 3,0,2; 4,0,2; 0,2,1; 1,2,1; 2,2,1; 3,2,1; DONE",
		"ERROR .*START comes first", "ERROR .*START comes first", "ERROR .*1 to 20", "ERROR .*fit on the board", "ERROR expected SIZE.*",
		"ERROR expected WIDTH,HEIGHT.*", "ERROR .*START comes first", "OK", "ERROR expected X,Y.*", "ERROR expected X,Y.*", "ERROR .*no stone on 1,1",
		"ERROR 1,1 is taken", "ERROR .*field 3.*", "ERROR expected X,Y,FIELD.*", "ERROR .*not the brain's turn", "ERROR .*not 1", "ERROR the game is over")
}

func TestASpaceDoesNotJoinTwoNumbersOfAStone(t *testing.T) {
	brainSays(t, brief+"; START 15; BOARD; 1 2,3,2; DONE; YXBOARD; 1 , 3, 2; DONE; TAKEBACK 1,3", "OK", `ERROR expected X,Y,FIELD, not "1 2,3,2"`, "OK")
}

func TestTheBrainKeepsItsBoard(t *testing.T) {
	// The opponent's four must be blocked at 4,0, each time that it stands.
	brainSays(t, brief+"; START 15; YXBOARD; 0,0,2; 1,0,2; 2,0,2; 9,9,1; 12,3,1; DONE; PLAY 3,12; TURN 3,0; TURN 4,0; "+
		"TAKEBACK 4,0; TAKEBACK 3,0; TURN 3,0; RESTART; TAKEBACK 4,0",
		"OK", "3,12", "4,0", "ERROR 4,0 is taken", "OK", "OK", "4,0", "OK", "ERROR .*no stone.*")
}

func TestSwap2(t *testing.T) {
	const start = brief + "; START 15; SWAP2BOARD; "
	opening := strings.Fields(brainSays(t, start+"DONE", "OK", anySquare+" "+anySquare+" "+anySquare)[1])
	brainSays(t, start+strings.Join(opening, "; ")+"; DONE", "OK", "SWAP|"+anySquare)
	// The first player has an open three in the centre, or stones in three corners.
	brainSays(t, start+"6,7; 0,0; 7,7; 14,0; 7,8; DONE; TURN 0,14", "OK", "SWAP", anySquare)
	brainSays(t, start+"0,0; 7,7; 14,14; 7,8; 0,14; DONE; TURN 14,0", "OK", anySquare, anySquare)
	brainSays(t, start+"0,0; 7,7; 14,14; DONE", "OK", anySquare)
}

func TestEachLimitOfTimeEndsTheThinking(t *testing.T) {
	for _, orders := range []string{
		"timeout_turn 0", "timeout_turn 40; INFO timeout_match 0; INFO time_left 2147483647",
		"timeout_turn 900000; INFO timeout_match 900000; INFO time_left -5", "timeout_turn 900000; INFO timeout_match 200", "max_depth 2",
	} {
		brainSays(t, "START 15; INFO "+orders+"; TURN 7,7; SWAP2BOARD; DONE", "OK", anySquare, anySquare+" .*")
	}
	// With no limit for the match, a time_left of 0 is no clock.
	scriptWith(t, testConfig(), "START 15\nINFO timeout_match 0\nINFO time_left 0\nINFO max_depth 6\nTURN 7,7").want(t, "MESSAGE depth 6 .*")
}

func TestThinkingCanBeCutShort(t *testing.T) {
	d := converse(t, testConfig())
	d.send("START 20", "INFO timeout_turn 90000000", "TURN 9,9", "YXSTOP")
	d.until("MESSAGE")
	d.send("TURN 0,0", "END")
	if lines := d.until(""); len(lines) != 1 {
		t.Errorf("after the first message came:\n%s", lines)
	}
}

func TestTwoBrainsPlayAWholeGame(t *testing.T) {
	brains := [2]*dialogue{converse(t, testConfig()), converse(t, testConfig())}
	for _, d := range brains {
		d.send("RECTSTART 9,7", "INFO rule 1", "INFO max_node 300")
	}
	game := wantLegal(t, "gomoku:9x7", "startpos")
	for ply, command := 0, "BEGIN"; game.Outcome() == games.Ongoing; ply++ {
		brains[ply%2].send(command)
		brains[ply%2].until("MESSAGE")
		answer := <-brains[ply%2].lines
		var x, y int
		_, _ = fmt.Sscanf(answer, "%d,%d", &x, &y) // The move is checked next.
		m, err := games.ParseMove(game, fmt.Sprintf("%c%d", 'a'+x, y+1))
		if err != nil {
			t.Fatalf("ply %d, %q: %v", ply, answer, err)
		}
		game.Play(m)
		command = "TURN " + answer
	}
}

func FuzzGomocup(f *testing.F) {
	f.Add("RECTSTART 5,1\nSWAP2BOARD\nDONE\nTURN 1,0\nBEGIN\nTAKEBACK 1,0\nPLAY 1,0\nRESTART")
	f.Add("INFO rule 1\nBOARD\n1,1,2\n2,2,1\nDONE\nINFO max_memory 40000000\nSWAP2BOARD\n1,1\n2,2\n3,3\nDONE\nABOUT")
	answer := regexp.MustCompile(`^(OK|SWAP|(ERROR|UNKNOWN|MESSAGE) .+|name=.+|\d+,\d+( \d+,\d+ \d+,\d+)?)$`)
	f.Fuzz(func(t *testing.T, input string) {
		if strings.Contains(strings.ToLower(input), "max_node") {
			t.Skip("the limit keeps the searches short")
		}
		for _, line := range scriptWith(t, testConfig(), "INFO max_node 20\nSTART 7\n"+input) {
			if !answer.MatchString(line) {
				t.Errorf("%q is no answer of the protocol", line)
			}
		}
	})
}
