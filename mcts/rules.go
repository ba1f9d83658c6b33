package mcts

import "github.com/boyi-engine/boyi/games"

// rules is a game with the capabilities that the search uses, each nil if it lacks it.
type rules struct {
	game      games.Game
	bounder   games.Bounder
	selector  games.Selector
	drawRules games.DrawRules
	turner    games.Turner
}

func rulesOf(g games.Game) rules {
	r := rules{game: g}
	r.bounder, _ = g.(games.Bounder)
	r.selector, _ = g.(games.Selector)
	r.drawRules, _ = g.(games.DrawRules)
	r.turner, _ = g.(games.Turner)
	return r
}

// moves returns the moves worth trying in an unfinished game.
func (r *rules) moves(buf []games.Move) []games.Move {
	if r.selector != nil {
		return r.selector.Candidates(buf)
	}
	return r.game.Moves(buf)
}

// play makes a move for side, and returns who is next.
func (r *rules) play(m games.Move, side games.Player) games.Player {
	r.game.Play(m)
	if r.turner != nil {
		return r.turner.Turn()
	}
	return side.Other()
}

// result returns the value for the side to move, if the game is over or its
// bounds tell how it will end. Otherwise the value is 0.
func (r *rules) result() (value games.Score, known bool) {
	if r.bounder == nil {
		outcome := r.game.Outcome()
		return outcome.Score(), outcome != games.Ongoing
	}
	if r.drawRules != nil && r.drawRules.Drawn(0) {
		return 0, true
	}
	lo, hi := r.bounder.Bounds()
	if lo >= games.Winning {
		return lo, true
	}
	if hi <= -games.Winning {
		return hi, true
	}
	return 0, lo == hi
}
