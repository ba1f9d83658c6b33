package client_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/internal/testkit/scripted"
	"github.com/boyi-engine/boyi/protocol/client"
)

func TestMain(m *testing.M) {
	// The race detector otherwise sleeps for a second as each engine exits.
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	scripted.Main()
	m.Run()
}

func Example() {
	program, args := scripted.Command("-game", "connect4", "-greedy") // Any UCI or UGI program will do.
	engine, err := client.Start(context.Background(), client.Config{Command: program, Args: args})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer engine.Close()
	answer, err := engine.Search("startpos moves 4 1 4 1 4 2", client.Limits{Depth: 1})
	fmt.Println(engine.Protocol(), answer.Move, err)
	// Output: ugi 4 <nil>
}

func start(t *testing.T, protocol client.Protocol, flags ...string) *client.Engine {
	t.Helper()
	program, args := scripted.Command(flags...)
	engine, err := client.Start(t.Context(), client.Config{Command: program, Args: args, Protocol: protocol, Timeout: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engine.Close)
	return engine
}

func TestSpeaksEachProtocol(t *testing.T) {
	const options = "setoption name Skill Level value 3\nsetoption name Clear Hash\nsetoption name Ponder value true\nisready\n"
	for speaks, want := range map[string]string{
		"uci": "ugi\nisready\nuci\n" + options + "ucinewgame\nisready\nposition startpos\ngo wtime 1500 btime 1 winc 100 binc 0 movestogo 7 movetime 50 nodes 9 depth 2\n",
		"ugi": "ugi\nisready\n" + options + "uginewgame\nisready\nposition startpos\ngo p1time 1500 p2time 1 p1inc 100 p2inc 0 movestogo 7 movetime 50 nodes 9 depth 2\n",
	} {
		transcript := filepath.Join(t.TempDir(), "transcript")
		engine := start(t, client.Detect, "-speaks", speaks, "-transcript", transcript,
			"-options", "Skill Level type spin default 20 min 0 max 20;Clear Hash type button;Ponder type check default false")
		err := errors.Join(engine.Set(client.Setting{Name: "skill level", Value: "3"}, client.Setting{Name: "Clear Hash"}, client.Setting{Name: "Ponder", Value: "True"}), engine.NewGame())
		_, searchErr := engine.Search("startpos", client.Limits{
			Clocks:    [2]client.Clock{{Left: 1500 * time.Millisecond, Increment: 100 * time.Millisecond}, {Left: -time.Second}},
			MovesToGo: 7, MoveTime: 50 * time.Millisecond, Nodes: 9, Depth: 2,
		})
		got, _ := os.ReadFile(transcript)
		if err != nil || searchErr != nil || string(got) != want || engine.Name() != "Scripted" {
			t.Errorf("%s: %v, %v, and it was sent\n%s", speaks, err, searchErr, got)
		}
	}
}

func TestReadsTheBestLine(t *testing.T) {
	for info, want := range map[string]client.Answer{
		"depth 7 seldepth 9 score cp -31\ninfo depth 8 score cp 90 lowerbound nodes 500\r":            {Score: client.Score{Value: -31, Known: true}, Depth: 7, Nodes: 500},
		"multipv 1\tdepth 3  score mate -2\ninfo multipv 2 depth 3 score cp 5 nodes 8":                {Score: client.Score{Value: -2, Mate: true, Known: true}, Depth: 3, Nodes: 8},
		"depth 4 score cp +12\ninfo string score cp 99 nodes 1\ninfo depth 5 currmove e2e4 nodes 900": {Score: client.Score{Value: 12, Known: true}, Depth: 4, Nodes: 900},
		"depth 2 score cp x nodes -1": {Depth: 2},
		"nodes 5000000":               {Nodes: 5000000, Stopped: true},
	} {
		got, err := start(t, client.UCI, "-info", info).Search("startpos", client.Limits{Nodes: 1000})
		if got.Move, got.Elapsed = "", 0; err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v", info, got, err)
		}
	}
}

func TestTheLargestNodeLimitStopsNothing(t *testing.T) {
	if got, err := start(t, client.UCI).Search("startpos", client.Limits{Nodes: math.MaxInt64}); err != nil || got.Stopped {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestSecondBestmoveIsNotTheNextAnswer(t *testing.T) {
	engine := start(t, client.UCI, "-game", "connect4", "-greedy", "-fault", "bestmove 1\nbestmove 2", "-once", filepath.Join(t.TempDir(), "done"))
	for _, want := range []string{"1", "4"} {
		if answer, err := engine.Search("startpos moves 4 1 4 1 4 2", client.Limits{Depth: 1}); err != nil || answer.Move != want {
			t.Errorf("got %q, %v, want %s", answer.Move, err, want)
		}
	}
}

func TestTalkPutsOffSilenceButNotTheTimeout(t *testing.T) {
	limits := client.Limits{Depth: 1, Silence: 500 * time.Millisecond, Timeout: time.Second}
	answer, err := start(t, client.UCI, "-fault", "chatter").Search("startpos", limits)
	if !errors.Is(err, client.ErrTimeout) || answer.Elapsed < limits.Timeout {
		t.Errorf("%v after %v", err, answer.Elapsed)
	}
}

func TestQuery(t *testing.T) {
	engine := start(t, client.UGI, "-game", "connect4")
	if answers, err := engine.Query("startpos moves 4 1 4 1 4 1 4", "gameover", "result"); err != nil || !slices.Equal(answers, []string{"true", "p1win"}) {
		t.Errorf("got %q, %v", answers, err)
	}
	if _, err := engine.Query("startpos moves 8", "p1turn"); !errors.Is(err, client.ErrRefused) {
		t.Errorf("an illegal move gave %v", err)
	}
	if _, err := engine.Query("startpos\nquit", "p1turn"); err == nil {
		t.Error("a line break was sent")
	}
	if answers, err := engine.Query("startpos moves 4", "p1turn"); err != nil || !slices.Equal(answers, []string{"false"}) {
		t.Errorf("after the refusals: %q, %v", answers, err)
	}
}

func FuzzScoreJSON(f *testing.F) {
	for _, seed := range []string{"null", "-25", `"#3"`, `"3"`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var score, again client.Score
		if json.Unmarshal([]byte(text), &score) != nil {
			return
		}
		written, err := json.Marshal(score)
		if err != nil || json.Unmarshal(written, &again) != nil || again != score {
			t.Errorf("%+v came back as %+v, %v", score, again, err)
		}
	})
}

func TestLinesAreTheLastExactOnes(t *testing.T) {
	engine := start(t, client.UCI, "-fault", `info multipv 1 depth 1 score cp 5 pv a b
info multipv 2 depth 1 score cp 1 pv c nodes 9
info multipv 1 depth 2 score mate 2 pv d e f
info multipv 2 depth 2 score cp -70 upperbound pv g
bestmove d ponder e`)
	got, err := engine.Search("startpos", client.Limits{Depth: 2, Lines: true})
	if err != nil || got.Ponder != "e" || fmt.Sprint(got.Lines) != "[{{2 true true} 2 [d e f]} {{1 false true} 1 [c]}]" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestSilenceAndEndlessTalkAreTimeouts(t *testing.T) {
	for fault, limits := range map[string]client.Limits{
		"hang":    {Silence: 20 * time.Millisecond, Timeout: time.Hour},
		"chatter": {Silence: time.Hour, Timeout: 20 * time.Millisecond},
	} {
		if _, err := start(t, client.UCI, "-fault", fault).Search("startpos", limits); !errors.Is(err, client.ErrTimeout) {
			t.Errorf("%s gave %v", fault, err)
		}
	}
}
