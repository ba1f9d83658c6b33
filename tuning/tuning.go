// Package tuning fits the weights of an evaluation to labelled positions, by
// gradient descent on the cross-entropy of the result that it predicts.
//
// It knows no game: a position that is [Tunable] lists its features, and
// package selfplay supplies positions and labels.
package tuning

import (
	"math"

	"github.com/boyi-engine/boyi/games"
)

// Tunable is a game whose evaluation is a sum of weights times features.
type Tunable interface {
	// Terms describes the weights, which are numbered from 0 across all terms
	// in order. It returns the same in every position.
	Terms() []Term

	// Features calls add for the weights that count in this position, such
	// that the sum of weight × value is its evaluation for the side to move.
	// Where the evaluation is no such sum, it calls nothing and returns false.
	Features(add func(weight int, value float64)) bool
}

// Term is a named run of weights.
type Term struct {
	// Name labels the term in generated source.
	Name string
	// Priors holds a guess at each weight. Fitting starts there, and stays
	// near where the positions say little.
	Priors []float64
	// Spread is roughly how far off a guess may be. It must be positive.
	Spread float64
}

// scoreScale makes a lead of 100 worth 64% of a point, as it is in Elo.
const scoreScale = 400 / math.Ln10

// Expectation returns the share of a point, from 0 to 1, that a score predicts
// for the side to move. Fitting makes evaluations agree with it, which fixes
// their unit.
func Expectation(score games.Score) float64 { return logistic(float64(score)) }

func logistic(score float64) float64 { return 1 / (1 + math.Exp(-score/scoreScale)) }
