package client_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/internal/testkit/scripted"
	"github.com/boyi-engine/boyi/protocol/client"
)

func startBrain(t *testing.T, game client.Gomoku, flags ...string) (*client.Engine, error) {
	program, args := scripted.Command(append(flags, "-speaks", "gomocup")...)
	return client.Start(t.Context(), client.Config{Command: program, Args: args, Protocol: client.Gomocup, Gomoku: game, Timeout: time.Minute})
}

func TestGomocupConversation(t *testing.T) {
	const rules = "INFO rule 1|INFO game_type 1|INFO timeout_turn %|INFO thread_num 2|"
	onClock := strings.Replace(rules, "%", "9000|INFO timeout_match 9000", 1)
	byNodes := strings.Replace(rules, "%", "30000|INFO timeout_match 0|INFO max_node 7", 1) + "INFO time_left 2147483647|"
	for flag, restart := range map[string]string{"-lacks=none": "RESTART|", "-lacks=RESTART": "RESTART|END|RECTSTART 9,6|"} {
		transcript := filepath.Join(t.TempDir(), "transcript")
		engine, err := startBrain(t, client.Gomoku{Width: 9, Height: 6, ExactlyFive: true}, flag, "-transcript", transcript)
		if err != nil {
			t.Fatal(err)
		}
		var moves []string
		search := func(position string, limits client.Limits) error {
			answer, err := engine.Search(position, limits)
			moves = append(moves, answer.Move)
			return err
		}
		clocks := func(left time.Duration) client.Limits {
			return client.Limits{Clocks: [2]client.Clock{{Left: time.Hour}, {Left: left}}}
		}
		err = errors.Join(engine.Set(client.Setting{Name: "thread_num", Value: "2"}), engine.NewGame(),
			search("startpos moves a1 i6 c2", clocks(9*time.Second)), search("startpos moves a1 i6 c2 a2 a3", clocks(8*time.Second)),
			engine.NewGame(), search("startpos", client.Limits{Nodes: 7}), search("fen 9/9/9/9/o8/xx7 o", client.Limits{Nodes: 7}))
		engine.Close()
		want := "RECTSTART 9,6|" + onClock + "INFO time_left 9000|BOARD|0,0,2|8,5,1|2,1,2|DONE|INFO time_left 8000|TURN 0,2|" +
			restart + byNodes + "BEGIN|" + restart + byNodes + "BOARD|0,0,2|0,1,1|1,0,2|DONE|END|"
		sent, _ := os.ReadFile(transcript)
		if got := strings.ReplaceAll(string(sent), "\n", "|"); err != nil || got != want || strings.Join(moves, " ") != "a2 a4 a1 a3" {
			t.Errorf("%s: %v, moves %v\n got %s\nwant %s", flag, err, moves, got, want)
		}
	}
}

func TestGomocupAnswers(t *testing.T) {
	for _, c := range []struct {
		flags []string
		move  string
		score client.Score
		depth int
	}{
		{[]string{"-suggests", "-info", "I will win"}, "a1", client.Score{}, 0},
		{[]string{"-info", "Depth 12-20 | Eval -35 | Time 9ms | H8 I9"}, "a1", client.Score{Known: true, Value: -35}, 12},
		{[]string{"-info", "Speed 1M | Depth 3-5 | Eval +M5"}, "a1", client.Score{Known: true, Mate: true, Value: 3}, 3},
		{[]string{"-info", "depth 2-4 ev -M4 n 1K"}, "a1", client.Score{Known: true, Mate: true, Value: -2}, 2},
		{[]string{"-info", "depth 6 score cp 20 pv h8"}, "a1", client.Score{Known: true, Value: 20}, 6},
		{[]string{"-on", "BEGIN", "-fault", "15,0"}, "15,0", client.Score{}, 0},
		{[]string{"-on", "BEGIN", "-fault", "ERROR too little memory"}, "", client.Score{}, 0},
	} {
		engine, err := startBrain(t, client.Gomoku{Width: 15, Height: 15}, c.flags...)
		if err != nil {
			t.Fatal(err)
		}
		got, err := engine.Search("startpos", client.Limits{Depth: 1})
		if engine.Close(); err != nil || got.Move != c.move || got.Score != c.score || got.Depth != c.depth || (got.Refusal != nil) != (c.move == "") {
			t.Errorf("%q gave %+v, %v", c.flags, got, err)
		}
	}
	_, err := startBrain(t, client.Gomoku{Width: 7, Height: 7}, "-on", "START", "-fault", "ERROR unsupported size")
	if !errors.Is(err, client.ErrRefused) || !strings.Contains(err.Error(), `"START 7", it refused: "unsupported size"`) {
		t.Errorf("a refused size gave %v", err)
	}
}

func TestABrainGetsAMomentAfterItsMove(t *testing.T) {
	engine, err := startBrain(t, client.Gomoku{Width: 15, Height: 15})
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	began, searched := time.Now(), time.Duration(0)
	for _, position := range []string{"startpos", "startpos moves a1 h8", "startpos moves a1 h8 a2 h9", "startpos"} {
		answer, err := engine.Search(position, client.Limits{Nodes: 1})
		if err != nil {
			t.Fatal(err)
		}
		searched += answer.Elapsed
	}
	if offTheClock := time.Since(began) - searched; offTheClock < 25*time.Millisecond {
		t.Errorf("three pauses took %v", offTheClock)
	}
}
