// Package eval is the textbook's static evaluation, e(p) = e(+p) − e(−p): the
// ways still open for one side to win, less those open for the other.
//
// A game that can count its ways implements [WayCounter], and returns
// [Difference] of them from its Evaluate method.
package eval

import (
	"fmt"

	"github.com/boyi-engine/boyi/games"
)

// Way is the score of one way to win.
const Way games.Score = 100

// WayCounter is a game that can count the ways to win.
type WayCounter interface {
	// Ways returns e(+p) and e(−p): the ways open to the side to move, and to
	// its opponent. Neither is negative.
	Ways() (own, other int)
}

// Difference returns e(p) as a score, held within ±[games.MaxEval].
func Difference(own, other int) games.Score {
	const most = int(games.MaxEval / Way)
	return Way * games.Score(min(max(own-other, -most), most))
}

// Terms is the evaluation of a position for the side to move, taken apart.
type Terms struct {
	// Own is e(+p), and Other is e(−p).
	Own, Other int
	// Outcome makes e(p) infinite if it is a win or a loss.
	Outcome games.Outcome
}

// TermsOf returns the terms of g's position, or false if g is no [WayCounter].
func TermsOf(g games.Game) (Terms, bool) {
	counter, ok := g.(WayCounter)
	if !ok {
		return Terms{}, false
	}
	own, other := counter.Ways()
	return Terms{Own: own, Other: other, Outcome: g.Outcome()}, true
}

// Score returns e(p) as a score: [games.Won] stands for infinity.
func (t Terms) Score() games.Score {
	if t.Outcome != games.Ongoing {
		return t.Outcome.Score()
	}
	return Difference(t.Own, t.Other)
}

// String returns all three terms, as in "e(p) = e(+p) - e(-p) = 5 - 4 = 1".
func (t Terms) String() string {
	switch t.Outcome {
	case games.Win:
		return "e(p) = +infinity: the game is won"
	case games.Loss:
		return "e(p) = -infinity: the game is lost"
	case games.Draw:
		return "e(p) = 0: the game is drawn"
	default:
		return fmt.Sprintf("e(p) = e(+p) - e(-p) = %d - %d = %d", t.Own, t.Other, t.Own-t.Other)
	}
}
