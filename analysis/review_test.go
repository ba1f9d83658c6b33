package analysis_test

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

// bruteForce returns the result of g for the side to move, as 1, 0 or -1.
func bruteForce(g games.Game, known map[uint64]int) int {
	best, ok := known[g.Key()]
	if ok {
		return best
	}
	if best = -1; g.Outcome() != games.Ongoing {
		best = cmp.Compare(g.Outcome().Score(), 0)
	}
	for _, m := range g.Moves(nil) {
		g.Play(m)
		best = max(best, -bruteForce(g, known))
		g.Undo(m)
	}
	known[g.Key()] = best
	return best
}

func TestReviewOfSolvedGamesIsExact(t *testing.T) {
	for _, spec := range (games.Catalog{tictactoe.Spec(), nim.Spec(), nim.Grundy()}) {
		options, known := optionsFor(spec, solve), map[uint64]int{}
		options.Scope, options.Jobs = analysis.EveryMove, 2
		for _, r := range records(t, randomGames(spec, 40, 20), options) {
			g := spec.Start()
			var decider *analysis.Step
			for i := range r.Review.Steps[1:] {
				s, before := &r.Review.Steps[i], bruteForce(g, known)
				g.Play(s.Played.Moves[0])
				lost := before + bruteForce(g, known)
				if s.Loss() != float64(50*lost) || s.Threw() != (lost > 0) || (s.Judgement() == analysis.Blunder) != (lost > 0) {
					t.Fatalf("%s line %d, ply %d: loss %v, want %d", spec.Name, r.Line, i, s.Loss(), 50*lost)
				}
				if lost > 0 {
					decider = s
				}
			}
			if r.Review.Decider() != decider {
				t.Errorf("%s line %d names the wrong move", spec.Name, r.Line)
			}
		}
	}
}

func TestJudgements(t *testing.T) {
	line := func(score games.Score) analysis.Line { return analysis.Line{Line: alphabeta.Line{Score: score}} }
	for _, c := range []struct {
		best, played games.Score
		want         analysis.Judgement
	}{
		{0, 30, analysis.Sound}, {0, -34, analysis.Sound}, {0, -36, analysis.Inaccuracy}, {0, -72, analysis.Mistake},
		{0, -110, analysis.Blunder}, {1500, 1000, analysis.Sound}, {games.WinIn(3), games.WinIn(9), analysis.Sound},
		{games.WinIn(3), 700, analysis.Blunder}, {games.WinIn(3), 701, analysis.Mistake}, {games.WinIn(3), 1000, analysis.Inaccuracy},
		{-700, games.LossIn(4), analysis.Blunder}, {-999, games.LossIn(4), analysis.Mistake}, {-1000, games.LossIn(4), analysis.Inaccuracy},
		{games.LossIn(8), games.LossIn(2), analysis.Sound}, {games.WinIn(9), games.MaxEval - 3, analysis.Sound},
	} {
		played := line(c.played)
		s := analysis.Step{Result: analysis.Result{Lines: []analysis.Line{line(c.best)}}, Played: &played}
		if s.Judgement() != c.want || s.Threw() {
			t.Errorf("%d for %d is %q, want %q and no proof", c.played, c.best, s.Judgement(), c.want)
		}
	}
}

const scholarsMate = `[White "A <b> & \"c\""]
[Result "1-0"]

{start} 1. e4 e5 2. Bc4 $1 (2. Nf3 {sound} Nc6) Nc6 3. Qh5 {[%eval 9.99]} Nf6 4. Qxf7# 1-0`

func TestAnnotationsAreAddedToWhatWasThere(t *testing.T) {
	got := strings.Join(strings.Fields(write(t, analysis.PGN, scholarsMate, optionsFor(chess.Spec(), analysis.Request{Depth: 4}))), " ")
	for _, want := range []string{
		`[White "A <b> & \"c\""] [Result "1-0"] [WhiteAccuracy "`, `[Annotator "Boyi"] {start} 1. e4 `, "2. Bc4 $1 ", "(2. Nf3 {sound} 2... Nc6)",
		" {[%eval 9.99]} {Boyi: ", "3... Nf6 $4 {[%eval #1]} {Blunder: ", " was best.} (3... ", "4. Qxf7# 1-0",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in\n%s", want, got)
		}
	}
}

func TestAnEndlessGameIsRefused(t *testing.T) {
	shuffle := strings.Repeat("Nf3 Nf6 Ng1 Ng8\n", analysis.MaxReviewPlies/4)
	r := records(t, "1. "+shuffle+"e4 *", optionsFor(chess.Spec(), analysis.Request{Depth: 1}))[0]
	if r.Err == nil || !strings.Contains(r.Err.Error(), "limit of 20000") {
		t.Errorf("got %v", r.Err)
	}
}

func TestGraphIsXMLWithNamesAsText(t *testing.T) {
	review := records(t, scholarsMate, optionsFor(chess.Spec(), analysis.Request{Depth: 4}))[0].Review
	var text strings.Builder
	for decoder := xml.NewDecoder(bytes.NewReader(review.SVG())); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if data, ok := token.(xml.CharData); ok {
			text.Write(data)
		}
	}
	for _, want := range []string{`A <b> & "c" - second player`, "3... Nf6?? blunder"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("%q is not in %q", want, text.String())
		}
	}
}

// eachAnnotated reviews each real PGN file, and passes on both files' paths.
func eachAnnotated(t *testing.T, visit func(original, annotated string, games int64)) {
	originals, _ := filepath.Glob(suites.Path(t, "chess/pgn/*.pgn"))
	if len(originals) == 0 {
		t.Fatal("the suites hold no PGN")
	}
	for _, original := range originals {
		if testing.Short() && strings.Contains(original, "100") {
			continue
		}
		annotated := filepath.Join(t.TempDir(), "annotated.pgn")
		s, err := analysis.WriteFile(t.Context(), annotated, analysis.PGN, []analysis.Input{{Name: original}}, optionsFor(chess.Spec(), analysis.Request{Depth: 2}))
		if err != nil || s.Errors > 0 {
			t.Fatalf("%s: %v, %v", original, s, err)
		}
		visit(original, annotated, s.Games)
	}
}

func TestPythonChessReadsAnnotatedGames(t *testing.T) {
	python := os.Getenv("BOYI_PYTHON")
	if python == "" {
		t.Skip("BOYI_PYTHON does not name a Python with python-chess")
	}
	eachAnnotated(t, func(original, annotated string, games int64) {
		// It takes games that have only tags for one game, so there it can judge only the output.
		if strings.Contains(original, "uzchess") {
			original = annotated
		}
		output, err := exec.CommandContext(t.Context(), python, "testdata/keeps_all.py", original, annotated).CombinedOutput()
		if err != nil || int64(bytes.Count(output, []byte("kept\n"))) != games {
			t.Errorf("%s: %v\n%s", original, err, output)
		}
	})
}

func TestPGNExtractReadsAnnotatedGames(t *testing.T) {
	program, err := exec.LookPath("pgn-extract")
	if err != nil {
		t.Skip("pgn-extract is not on the PATH")
	}
	eachAnnotated(t, func(original, annotated string, games int64) {
		var complaints bytes.Buffer
		cmd := exec.CommandContext(t.Context(), program, "--quiet", "-s", "--allownullmoves", "-w10000", annotated)
		cmd.Stderr = &complaints
		output, err := cmd.Output()
		if err != nil || complaints.Len() > 0 || int64(bytes.Count(output, []byte("[Result "))) != games {
			t.Errorf("%s: %v\n%s", original, err, &complaints)
		}
	})
}
