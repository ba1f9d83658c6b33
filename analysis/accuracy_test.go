package analysis_test

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/internal/format/pgn"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
)

// lichessStart is Lichess's value of the start position.
const lichessStart = 15

// reviewOf returns the review of a game with these values for White after each move.
func reviewOf(values []int) *analysis.Review {
	r, before := &analysis.Review{}, lichessStart
	for ply := 0; ply <= len(values); ply++ {
		line := func(value int) *analysis.Line {
			return &analysis.Line{Line: alphabeta.Line{Score: games.Score(value * (1 - 2*(ply%2)))}}
		}
		s := analysis.Step{Result: analysis.Result{Lines: []analysis.Line{*line(before)}}, Mover: games.Player(ply % 2)}
		if ply < len(values) {
			s.Played, before = line(values[ply]), values[ply]
		}
		r.Steps = append(r.Steps, s)
	}
	return r
}

// The ranges are those that Lichess's own tests accept.
func TestAccuracyIsWhereLichessExpectsIt(t *testing.T) {
	for _, c := range []struct {
		values               []int
		white, black, within float64
	}{
		{[]int{15, 15}, 100, 100, 0},
		{[]int{-900, 0}, 10, 10, 5},
		{append(slices.Repeat([]int{15}, 20), -900), 50, 100, 5},
		{slices.Repeat([]int{-50, 15}, 50), 76, 76, 8},
		{slices.Repeat([]int{-135, 15}, 50), 54, 54, 8},
		{slices.Repeat([]int{-435, 15}, 50), 20, 20, 8},
	} {
		r := reviewOf(c.values)
		if white, black := r.Accuracy(games.First), r.Accuracy(games.Second); math.Abs(white.Percent-c.white) > c.within || math.Abs(black.Percent-c.black) > c.within {
			t.Errorf("%v: got %v and %v", c.values, white, black)
		}
	}
	if got := reviewOf([]int{-85, -85, 5000, 900, -5000}).Accuracy(games.First); got.AverageLoss != (100+0+1900)/3.0 || got.Moves != 3 {
		t.Errorf("got %v", got)
	}
	if got := reviewOf([]int{15}).Accuracy(games.Second); got != (analysis.Accuracy{}) {
		t.Errorf("a player with no move has %v", got)
	}
}

// publishedAccuracy takes Lichess's steps one by one: a list of win percentages, a
// list of windows padded at its front, and two means.
func publishedAccuracy(values []int, player int) float64 {
	var wins []float64
	for _, cp := range append([]int{lichessStart}, values...) {
		wins = append(wins, 50+50*(2/(1+math.Exp(-0.00368208*float64(min(max(cp, -1000), 1000))))-1))
	}
	size := min(max(len(values)/10, 2), 8)
	windows := slices.Repeat([][]float64{wins[:size]}, size-2)
	for i := 0; i+size <= len(wins); i++ {
		windows = append(windows, wins[i:i+size])
	}
	var weighted, weights, reciprocals, count float64
	for i := player; i < len(values); i += 2 {
		var sum, squares float64
		for _, w := range windows[i] {
			sum, squares = sum+w, squares+w*w
		}
		n := float64(size)
		weight, accuracy := min(max(math.Sqrt(max(squares/n-sum*sum/n/n, 0)), 0.5), 12), 100.0
		if fall := (wins[i] - wins[i+1]) * float64(1-2*player); fall > 0 {
			accuracy = min(max(103.1668100711649*math.Exp(-0.04354415386753951*fall)-3.166924740191411+1, 0), 100)
		}
		weighted, weights, reciprocals, count = weighted+accuracy*weight, weights+weight, reciprocals+1/max(accuracy, 1), count+1
	}
	return (weighted/weights + count/reciprocals) / 2
}

func lichessGames(tb testing.TB) (all []*pgn.Game) {
	r := pgn.NewReader(strings.NewReader(suites.Read(tb, "chess/pgn/lichess-annotated-100.pgn")))
	for game, err := r.Next(); err == nil; game, err = r.Next() {
		all = append(all, game)
	}
	return all
}

func TestAccuracyOfLichessEvaluationsFollowsItsFormulas(t *testing.T) {
	eval, compared := regexp.MustCompile(`\[%eval (#?)([-.\d]+)`), 0
	for _, game := range lichessGames(t) {
		var values []int
		for _, m := range game.Moves {
			if found := eval.FindStringSubmatch(strings.Join(m.Comments, " ")); found != nil {
				value, _ := strconv.ParseFloat(found[2], 64)
				if found[1] == "#" {
					value = math.Copysign(300, value)
				}
				values = append(values, int(math.Round(100*value)))
			}
		}
		for player := 0; player < 2 && len(values) > 1; player++ {
			compared++
			if got, want := reviewOf(values).Accuracy(games.Player(player)).Percent, publishedAccuracy(values, player); math.Abs(got-want) > 1e-6 {
				t.Errorf("line %d, player %d: got %v, want %v", game.Line, player+1, got, want)
			}
		}
	}
	if compared < 190 {
		t.Errorf("only %d accuracies were compared", compared)
	}
}

// BenchmarkLichessBlunders reports the share of the moves that Lichess calls
// blunders which the default review calls mistakes or worse.
func BenchmarkLichessBlunders(b *testing.B) {
	var blunders, marked float64
	for b.Loop() {
		for _, game := range lichessGames(b) {
			for ply, m := range game.Moves {
				if !slices.Contains(m.NAGs, 4) {
					continue
				}
				step, err := analysis.ReviewStep(b.Context(), game, ply, analysis.Options{Games: games.Catalog{chess.Spec()}})
				if err != nil {
					b.Fatal(err)
				}
				if blunders++; step.Judgement() >= analysis.Mistake {
					marked++
				} else {
					b.Logf("line %d, ply %d: %d for %d", game.Line, ply, step.Played.Score, step.Lines[0].Score)
				}
			}
		}
	}
	b.ReportMetric(blunders/float64(b.N), "blunders")
	b.ReportMetric(100*marked/blunders, "%-marked")
}
