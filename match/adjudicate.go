package match

import (
	"fmt"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/playkit/adjudicate"
)

// Adjudication ends games early. Moves count for each side, from the end of the
// opening, and scores are centipawns. The zero value ends nothing.
//
// A game is won once both sides have, for ResignMoves moves running, put the
// same side ahead by ResignScore or more. It is drawn once it has lasted
// DrawAfter moves and both sides have, for DrawMoves moves running, scored it
// within ±DrawScore, or at MaxMoves moves.
type Adjudication = adjudicate.Rules

// adjudicate returns how the game ends early, if it does.
func (g *game) adjudicate() (Ending, bool) {
	switch outcome, tooLong := g.judge.Verdict(); {
	case outcome == games.Win:
		return Ending{FirstWins, ByScore, "both engines see a win"}, true
	case outcome == games.Loss:
		return Ending{SecondWins, ByScore, "both engines see a win"}, true
	case outcome == games.Draw && !tooLong:
		return Ending{Drawn, ByScore, "both engines see a draw"}, true
	case tooLong, len(g.moves) >= MaxPlies:
		return Ending{Drawn, ByLength, fmt.Sprintf("no result in %d moves", len(g.moves)/2)}, true
	}
	return Ending{}, false
}
