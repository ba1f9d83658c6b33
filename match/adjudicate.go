package match

import (
	"errors"
	"fmt"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/protocol/client"
)

// Adjudication ends games early. Moves count for each side, from the end of
// the opening. Scores are centipawns, and need both engines to agree. The zero
// value ends nothing.
type Adjudication struct {
	// A game is won once both sides have, for ResignMoves moves running, put
	// the same side ahead by ResignScore or more.
	ResignMoves int `json:"resign_moves,omitzero"`
	ResignScore int `json:"resign_score,omitzero"`
	// A game is drawn once it has lasted DrawAfter moves and both sides have,
	// for DrawMoves moves running, scored it within ±DrawScore.
	DrawMoves int `json:"draw_moves,omitzero"`
	DrawScore int `json:"draw_score,omitzero"`
	DrawAfter int `json:"draw_after,omitzero"`
	// MaxMoves is the length at which a game is drawn.
	MaxMoves int `json:"max_moves,omitzero"`
}

func (a Adjudication) validate() error {
	switch {
	case min(a.ResignMoves, a.ResignScore, a.DrawMoves, a.DrawScore, a.DrawAfter, a.MaxMoves) < 0:
		return errors.New("adjudication takes no negative numbers")
	case a.ResignMoves > 0 && a.ResignScore == 0:
		return errors.New("the score for resigning must be above 0")
	}
	return nil
}

// adjudicator follows the scores of one game.
type adjudicator struct {
	Adjudication
	plies int
	// These count each side's latest moves with such a score.
	ahead, behind, level [2]int
}

func (a *adjudicator) note(side games.Player, score client.Score) {
	a.plies++
	count := func(streak *int, holds bool) {
		if *streak++; !holds || !score.Known {
			*streak = 0
		}
	}
	value := score.Centipawns()
	count(&a.ahead[side], value >= a.ResignScore)
	count(&a.behind[side], value <= -a.ResignScore)
	count(&a.level[side], max(value, -value) <= a.DrawScore)
}

func (a *adjudicator) ending() (Ending, bool) {
	for _, side := range []games.Player{games.First, games.Second} {
		if a.ResignMoves > 0 && min(a.ahead[side], a.behind[side.Other()]) >= a.ResignMoves {
			return Ending{winFor(side), ByScore, "both engines see a win"}, true
		}
	}
	switch moves := a.plies / 2; {
	case a.DrawMoves > 0 && moves >= a.DrawAfter && min(a.level[0], a.level[1]) >= a.DrawMoves:
		return Ending{Drawn, ByScore, "both engines see a draw"}, true
	case a.MaxMoves > 0 && moves >= a.MaxMoves, a.plies >= MaxPlies:
		return Ending{Drawn, ByLength, fmt.Sprintf("no result in %d moves", moves)}, true
	}
	return Ending{}, false
}
