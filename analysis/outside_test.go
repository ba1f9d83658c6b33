package analysis_test

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/internal/testkit/scripted"
	"github.com/boyi-engine/boyi/match"
)

func TestMain(m *testing.M) {
	os.Setenv("GORACE", "atexit_sleep_ms=0") // Otherwise each engine takes a second to exit.
	scripted.Main()
	m.Run()
}

func scriptedOptions(flags ...string) analysis.Options {
	program, args := scripted.Command(flags...)
	options := optionsFor(chess.Spec(), analysis.Request{Depth: 5})
	options.HashMB, options.Engine = 0, &analysis.Engine{Player: match.Player{Name: "Other", Command: program, Args: args, Build: "test"}}
	return options
}

func TestAnotherEngineIsToldTheGameAndValuesTheMovePlayed(t *testing.T) {
	transcript := filepath.Join(t.TempDir(), "transcript")
	options := scriptedOptions("-transcript", transcript, "-info", "depth 5 score mate -3 nodes 7")
	r := records(t, "1. e4 h5 *", options)[0]
	if r.Err != nil {
		t.Fatal(r.Err)
	}
	// If the opponent is mated in three after a move, that move mates in four.
	if s := r.Review.Steps[1]; s.Played.Mate != 4 || s.Played.Score != games.WinIn(7) || s.Played.Proved != games.Ongoing || s.Lines[0].First() != "h7h5" || s.Nodes != 14 {
		t.Errorf("got %+v, played %+v", s, s.Played)
	}
	said, _ := os.ReadFile(transcript)
	wantAll(t, string(said), "ucinewgame isready position startpos moves e2e4 go depth 5 position startpos moves e2e4 h7h5 go depth 4")
	wantAll(t, write(t, analysis.PGN, "1. e4 *", options), `[Annotator "Other"]`)
}

func TestAnotherEnginesFaultCostsOneEntry(t *testing.T) {
	for fault, cause := range map[string]string{"crash": "out of cheese", "bestmove e2e5": "illegal move", "bestmove e2e4": "no score"} {
		options := scriptedOptions("-fault", fault, "-once", filepath.Join(t.TempDir(), "once"))
		all := records(t, "1. e4 *\n1. d4 *", options)
		if len(all) != 2 || all[0].Err == nil || !strings.Contains(all[0].Err.Error(), cause) || all[0].Review != nil || all[1].Err != nil {
			t.Errorf("%s: got %+v", fault, all)
		}
	}
}

func TestAnEngineThatCannotDoTheJobEndsTheRun(t *testing.T) {
	options := scriptedOptions()
	options.MultiPV = 2
	if s, err := analysis.Write(t.Context(), io.Discard, analysis.Text, inputOf("e4"), options); err == nil || !strings.Contains(err.Error(), "MultiPV") || s.Errors > 0 {
		t.Errorf("got %v, %v", s, err)
	}
	options.Solve = true
	if _, err := analysis.Write(t.Context(), io.Discard, analysis.Text, inputOf("e4"), options); !errors.Is(err, analysis.ErrOptions) {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheSameEngineResumes(t *testing.T) {
	path, options := filepath.Join(t.TempDir(), "out"), scriptedOptions()
	options.Jobs = 2
	resume := func(text string) (analysis.Summary, error) {
		return analysis.WriteFile(t.Context(), path, analysis.JSONL, inputOf(text), options)
	}
	_, first := resume("e4\nd4\n")
	if s, err := resume("e4\nd4\nc4\n"); errors.Join(first, err) != nil || s.Resumed != 2 || s.Positions != 3 {
		t.Errorf("got %v, %v, %v", s, first, err)
	}
	options.Engine.Build = "rebuilt"
	if _, err := resume("e4\nd4\nc4\nb4\n"); err == nil {
		t.Error("another build went on")
	}
}

func TestStockfishGivesLinesInChessAndChess960(t *testing.T) {
	if _, err := exec.LookPath("stockfish"); err != nil {
		t.Skip("stockfish is not on the PATH")
	}
	options := optionsFor(chess.Spec(), analysis.Request{Depth: 13, MultiPV: 3})
	options.Engine = &analysis.Engine{Player: match.Player{Command: "stockfish"}}
	all := records(t, "7k/8/8/8/8/8/R7/1R4K1 w - -\n4rkr1/4p1p1/8/8/8/8/8/1K5R w H -\nf3 e5 g4 Qh4", options)
	if l := all[0].Lines; len(l) != 3 || l[0].Mate != 2 || len(l[0].Moves) != 3 || !l[0].Bounded() || l[0].First() == l[1].First() {
		t.Errorf("got %+v", l)
	}
	if l := all[1].Lines[0]; l.Mate != 1 || all[2].Lines[0].Proved != games.Loss {
		t.Errorf("got %+v", all[1:])
	}
}

func TestOnlyTheDefaultReviewLooksAgainAtADoubtfulMove(t *testing.T) {
	// Both sides think that they lead by 0.20, so each move seems to lose 0.40.
	options := scriptedOptions("-info", "depth 5 score cp 20 nodes 1")
	for request, searches := range map[analysis.Request]int64{{}: 4, {Nodes: analysis.DefaultNodes}: 2} {
		options.Request = request
		if s := records(t, "1. e4 h5 *", options)[0].Review.Steps[1]; s.Nodes != searches {
			t.Errorf("%+v: %d searches, and a loss of %v", request, s.Nodes, s.Loss())
		}
	}
}
