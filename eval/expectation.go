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

// Curve turns a score into the chances of each result. A win is as likely as not
// at a score of Margin, and each Spread more multiplies its odds by e. A loss is
// the mirror image, and the rest are draws.
type Curve struct{ Margin, Spread float64 }

// Chances returns those of a win and of a loss for the side that has score.
func (c Curve) Chances(score games.Score) (win, loss float64) {
	return 1 / (1 + math.Exp((c.Margin-float64(score))/c.Spread)), 1 / (1 + math.Exp((c.Margin+float64(score))/c.Spread))
}

// Curved is a game that knows how often its scores end in draws.
type Curved interface {
	// OutcomeCurve returns the curve for the position, as "engine train wdl" fits it.
	OutcomeCurve() Curve
}

// WDL returns the thousandths of games that the side to move in g wins, draws and
// loses from score. They add up to 1000. Unless g is [Curved], no draws are expected.
func WDL(g games.Game, score games.Score) (win, draw, loss int) {
	curve := Curve{Spread: LogitScale}
	if curved, ok := g.(Curved); ok {
		curve = curved.OutcomeCurve()
	}
	wins, losses := curve.Chances(score)
	win = int(math.Round(1000 * wins))
	loss = min(int(math.Round(1000*losses)), 1000-win)
	return win, 1000 - win - loss, loss
}
