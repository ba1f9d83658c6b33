package analysis_test

import (
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

func wantAll(t *testing.T, got string, wants ...string) {
	t.Helper()
	got = strings.Join(strings.Fields(got), " ")
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in\n%s", want, got)
		}
	}
}

func TestADistanceThatIsOnlyABoundSaysSo(t *testing.T) {
	bound, exact := scriptedOptions("-info", "depth 9 score mate -15"), optionsFor(connect4.Spec(), solve)
	for format, want := range map[analysis.Format][2]string{
		analysis.Text: {" #-≤15 ", " #-4 loss"},
		analysis.CSV:  {",at most,", ",exact,"},
		analysis.PGN:  {"{[%eval #-15] (at most 15 moves)}", "{[%eval #-4]}"},
	} {
		wantAll(t, write(t, format, "startpos", bound), want[0])
		wantAll(t, write(t, format, "6763525635134453444361412671365712", exact), want[1])
	}
}

func TestAQuickSearchDoesNotPassOffItsDistanceAsExact(t *testing.T) {
	const position, truth = "474362661", -13
	found := records(t, position, optionsFor(connect4.Spec(), analysis.Request{Nodes: 500_000}))[0].Lines[0]
	if found.Score >= 0 || found.HasMate && (found.Mate > truth || found.Mate != truth && !found.Bounded()) {
		t.Errorf("found %+v", found)
	}
	if solved := records(t, position, optionsFor(connect4.Spec(), solve))[0].Lines[0]; solved.Mate != truth || solved.Bounded() {
		t.Errorf("solved as %+v", solved)
	}
}

func TestAMateIsNeverShorterThanTheTruth(t *testing.T) {
	mates := 0
	for _, r := range records(t, randomGames(connect4.Spec(), 200, 20), optionsFor(connect4.Spec(), analysis.Request{Nodes: 1000})) {
		if found := r.Lines[0]; found.HasMate && found.Mate != 0 {
			truth := records(t, r.Position, optionsFor(connect4.Spec(), solve))[0].Lines[0].Mate
			if mates++; truth*found.Mate <= 0 || truth*truth > found.Mate*found.Mate || !found.Bounded() && truth != found.Mate {
				t.Errorf("%s: found %+v, but the truth is %d", r.Position, found, truth)
			}
		}
	}
	if mates < 20 {
		t.Errorf("only %d mates were found", mates)
	}
}

func TestNoMovePlayedScoresAboveTheBest(t *testing.T) {
	options := optionsFor(chess.Spec(), analysis.Request{Nodes: 300, MultiPV: 2})
	options.Scope = analysis.EveryMove
	for _, r := range records(t, randomGames(chess.Spec(), 10, 60), options) {
		for _, s := range r.Review.Steps {
			if s.Played != nil && s.Played.Score > s.Lines[0].Score || len(s.Lines) > 2 || len(s.Lines) == 2 && s.Lines[0].First() == s.Lines[1].First() {
				t.Fatalf("line %d, ply %d: played %v, best %v", r.Line, s.Ply, s.Played, s.Lines)
			}
		}
	}
}

func TestAMovePlayedBecomesTheBestWithoutOverstatingProofs(t *testing.T) {
	line := func(name string, score, least, most games.Score, proved games.Outcome) analysis.Line {
		return analysis.Line{Names: []string{name}, Line: alphabeta.Line{Score: score, AtLeast: least, AtMost: most, Proved: proved, Exact: least == most}}
	}
	const won = games.Won
	draw, open := line("a", 0, 0, 0, games.Draw), line("b", -50, -won, won, games.Ongoing)

	s := analysis.Step{Result: analysis.Result{Lines: []analysis.Line{open}}}
	if s.SetPlayed(draw); s.Lines[0].First() != "a" || s.Lines[0].Proved != games.Ongoing || s.Lines[0].Exact || s.Played.Proved != games.Draw {
		t.Errorf("one drawn move gave the position %+v", s.Lines[0])
	}
	s.Lines, open.Score = []analysis.Line{draw}, 50
	if s.SetPlayed(open); s.Lines[0].First() != "a" || s.Played.Score != 0 || s.Played.Proved != games.Ongoing {
		t.Errorf("a drawn position has the move %+v", s.Played)
	}
}

func TestTextNumbersChessLinesInSAN(t *testing.T) {
	const mateInTwo = "r5k1/r7/8/8/8/8/5PPP/3R2K1 b - - 0 30 moves a7a1 d1a1\nr5k1/r7/8/8/8/8/5PPP/3R2K1 b - - 0 30 moves a7a1 d1c1\n7k/8/8/8/8/8/R7/1R4K1 w - - 0 7 moves a2a7"
	wantAll(t, write(t, analysis.Text, mateInTwo, optionsFor(chess.Spec(), analysis.Request{Depth: 4})), "-> 31... Rxa1#", "2 Rxc1# ", "-> 7... Kg8 8. Rb8#")
}

func TestAReviewIsShownFromTheFirstPlayersSide(t *testing.T) {
	options := optionsFor(tictactoe.Spec(), solve)
	options.Scope = analysis.EveryMove
	wantAll(t, write(t, analysis.Text, "b2 b1 a1", options), "1... b1?? #3 1-0 a1 0.00 draw", "2. a1 #3 1-0", "0 blunders; accuracy 100%, average loss 0", "1 blunder; accuracy 11%, average loss 1000")
	wantAll(t, write(t, analysis.JSONL, "b2 b1 a1", options), `"played":{"move":"b1","score":{"mate":-3}`,
		`"players":[{"name":"first player","accuracy":100.0,"average_loss":0.0},{"name":"second player","accuracy":10.8,"average_loss":1000.0}]`)
	wantAll(t, write(t, analysis.CSV, "b2 b1 a1", options), "blunder,true,,,exact,10.8,1000.0")
}

func TestReviewGame(t *testing.T) {
	options := optionsFor(chess.Spec(), analysis.Request{Depth: 3})
	var done int64
	options.Progress = func(n, _ int64) { done = n }
	review, err := analysis.ReviewGame(t.Context(), "startpos moves f2f3 e7e5 g2g4", options)
	if err != nil || done != 4 || review.Steps[3].Lines[0].First() != "Qh4#" || review.ChancesAfter(3) != 0 || review.Steps[2].Judgement() != analysis.Blunder {
		t.Errorf("got %+v, %v after %d positions", review, err, done)
	}
	if _, err := analysis.ReviewGame(t.Context(), "e4 e4", options); err == nil {
		t.Error("an illegal move was reviewed")
	}
}
