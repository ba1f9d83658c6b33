package analysis

import (
	"math"

	"github.com/boyi-engine/boyi/games"
)

// The constants of Lichess's formulas, as in its source (AccuracyPercent.scala
// and AccuracyCP.scala in lila, eval.scala in scalachess).
const (
	// maxCentipawns caps every value, and stands for a win.
	maxCentipawns = 1000
	winSlope      = 0.00368208

	accuracyScale  = 103.1668100711649
	accuracyDecay  = 0.04354415386753951
	accuracyOffset = 1 - 3.166924740191411

	// A move weighs as much as the winning chances vary in a window of a tenth
	// of the game.
	windowShare          = 10
	minWindow, maxWindow = 2, 8
	minWeight, maxWeight = 0.5, 12
)

// Accuracy sums up a player's moves by Lichess's formulas.
type Accuracy struct {
	// Moves counts the moves that were valued. If it is 0, so is the rest.
	Moves int
	// Percent is from 0 to 100.
	Percent float64
	// AverageLoss is the mean of what the moves gave away, in hundredths of the
	// game's unit: centipawns in chess. Values count up to ±1000.
	AverageLoss float64
}

// Accuracy returns how well a player played.
func (r *Review) Accuracy(player games.Player) (a Accuracy) {
	wins := make([]float64, len(r.Steps))
	for moves := range wins {
		wins[moves] = winPercent(r.valueAfter(moves))
	}
	window := min(max((len(wins)-1)/windowShare, minWindow), maxWindow)
	var weighted, weights, reciprocals, lost float64
	for i := range r.Steps {
		s := &r.Steps[i]
		if s.Mover != player || s.Played == nil {
			continue
		}
		from := max(i+2-window, 0)
		weight := min(max(deviation(wins[from:from+window]), minWeight), maxWeight)
		accuracy := moveAccuracy(winPercent(s.Lines[0]) - winPercent(*s.Played))
		weighted, weights, reciprocals = weighted+weight*accuracy, weights+weight, reciprocals+1/max(accuracy, 1)
		lost += max(capped(s.Lines[0])-capped(*s.Played), 0)
		a.Moves++
	}
	if n := float64(a.Moves); n > 0 {
		a.Percent, a.AverageLoss = (weighted/weights+n/reciprocals)/2, lost/n
	}
	return a
}

func capped(l Line) float64 { return float64(min(max(l.Score, -maxCentipawns), maxCentipawns)) }

func winPercent(l Line) float64 { return 100 / (1 + math.Exp(-winSlope*capped(l))) }

func moveAccuracy(percentLost float64) float64 {
	return min(max(accuracyScale*math.Exp(-accuracyDecay*percentLost)+accuracyOffset, 0), 100)
}

// deviation is the standard deviation of a whole population.
func deviation(values []float64) float64 {
	var mean, squares float64
	for _, v := range values {
		mean += v / float64(len(values))
	}
	for _, v := range values {
		squares += (v - mean) * (v - mean)
	}
	return math.Sqrt(squares / float64(len(values)))
}
