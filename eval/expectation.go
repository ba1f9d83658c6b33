package eval

import (
	"math"

	"github.com/boyi-engine/boyi/games"
)

// LogitScale is the score that multiplies the odds of winning by e. It makes a
// lead of 100 worth 64% of a point, as 100 Elo are.
const LogitScale = 400 / math.Ln10

// Expectation returns the share of a point, from 0 to 1, that a score predicts
// for the side to move. Training makes networks agree with it, which fixes their unit.
func Expectation(score games.Score) float64 { return 1 / (1 + math.Exp(-float64(score)/LogitScale)) }
