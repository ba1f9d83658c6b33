// Package adjudicate ends games whose result is plain from the players' scores,
// or that go on too long.
package adjudicate

import (
	"errors"

	"github.com/boyi-engine/boyi/games"
)

// Rules say when a game ends early. Moves count for each side, from the end of
// the opening. Scores are centipawns, and need both players to agree. The zero
// value ends nothing.
type Rules struct {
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

// Validate says what is wrong with r, or returns nil.
func (r Rules) Validate() error {
	switch {
	case min(r.ResignMoves, r.ResignScore, r.DrawMoves, r.DrawScore, r.DrawAfter, r.MaxMoves) < 0:
		return errors.New("adjudication takes no negative numbers")
	case r.ResignMoves > 0 && r.ResignScore == 0:
		return errors.New("the score for resigning must be above 0")
	}
	return nil
}

// Judge follows the scores of one game. It is ready once it has its Rules.
type Judge struct {
	Rules
	plies int
	// These count each side's latest moves with such a score.
	ahead, behind, level [2]int
}

// Note records a move by side, which scored it at so many centipawns for itself.
func (j *Judge) Note(side games.Player, score int) {
	j.plies++
	count := func(streak *int, holds bool) {
		if *streak++; !holds {
			*streak = 0
		}
	}
	count(&j.ahead[side], score >= j.ResignScore)
	count(&j.behind[side], score <= -j.ResignScore)
	count(&j.level[side], max(score, -score) <= j.DrawScore)
}

// NoteUnscored records a move by side that came without a score.
func (j *Judge) NoteUnscored(side games.Player) {
	j.plies++
	j.ahead[side], j.behind[side], j.level[side] = 0, 0, 0
}

// Verdict returns the first player's outcome, or [games.Ongoing] if the game
// goes on. A draw that the scores did not bring about is tooLong.
func (j *Judge) Verdict() (outcome games.Outcome, tooLong bool) {
	wins := func(side games.Player) bool {
		return j.ResignMoves > 0 && min(j.ahead[side], j.behind[side.Other()]) >= j.ResignMoves
	}
	switch moves := j.plies / 2; {
	case wins(games.First):
		return games.Win, false
	case wins(games.Second):
		return games.Loss, false
	case j.DrawMoves > 0 && moves >= j.DrawAfter && min(j.level[0], j.level[1]) >= j.DrawMoves:
		return games.Draw, false
	case j.MaxMoves > 0 && moves >= j.MaxMoves:
		return games.Draw, true
	}
	return games.Ongoing, false
}
