package alphabeta

import "github.com/boyi-engine/boyi/games"

// position is a game with its capabilities, each nil if it lacks it.
type position struct {
	game        games.Game
	evaluator   games.Evaluator
	ranker      games.Ranker
	goalRanker  games.GoalRanker
	forecaster  games.Forecaster
	bounder     games.Bounder
	goalBounder games.GoalBounder
	selector    games.Selector
	finite      games.Finite
	drawRules   games.DrawRules
	tactical    games.Tactical
	shortlister games.Shortlister
	threatener  games.Threatener
	exchanger   games.Exchanger
	capturer    games.Capturer
	exposer     games.Exposer
	structured  games.Structured
	spotter     games.CheckSpotter
	nullMover   games.NullMover
	// turner is set only if turns may not alternate.
	turner games.Turner
	// distinctKeys is set if no mirror image shares a key.
	distinctKeys bool
}

func positionOf(g games.Game, traits games.Traits) position {
	p := position{game: g, distinctKeys: traits.DistinctKeys}
	p.evaluator, _ = g.(games.Evaluator)
	p.ranker, _ = g.(games.Ranker)
	p.goalRanker, _ = g.(games.GoalRanker)
	p.capturer, _ = g.(games.Capturer)
	p.exposer, _ = g.(games.Exposer)
	p.structured, _ = g.(games.Structured)
	p.forecaster, _ = g.(games.Forecaster)
	p.bounder, _ = g.(games.Bounder)
	p.goalBounder, _ = g.(games.GoalBounder)
	p.selector, _ = g.(games.Selector)
	p.finite, _ = g.(games.Finite)
	p.drawRules, _ = g.(games.DrawRules)
	p.tactical, _ = g.(games.Tactical)
	p.shortlister, _ = g.(games.Shortlister)
	if p.tactical != nil {
		p.threatener, _ = g.(games.Threatener)
	}
	p.exchanger, _ = g.(games.Exchanger)
	p.spotter, _ = g.(games.CheckSpotter)
	p.nullMover, _ = g.(games.NullMover)
	if !traits.Alternating {
		p.turner, _ = g.(games.Turner)
	}
	return p
}

// bounds returns what is known without searching. They are equal if the game
// is over. Draws by rule are the caller's to ask about first.
func (p *position) bounds(goal games.Score) (lo, hi games.Score) {
	if p.goalBounder != nil {
		return p.goalBounder.BoundsFor(goal)
	}
	return p.plainBounds()
}

func (p *position) plainBounds() (lo, hi games.Score) {
	if p.bounder != nil {
		return p.bounder.Bounds()
	}
	if outcome := p.game.Outcome(); outcome != games.Ongoing {
		return outcome.Score(), outcome.Score()
	}
	return -games.Won + 1, games.Won - 1
}

func (p *position) candidates(buf []games.Move) []games.Move {
	if p.selector != nil {
		return p.selector.Candidates(buf)
	}
	return p.game.Moves(buf)
}

// checksOutcome reports whether each node is asked if the game is over. A
// tactical game's end shows as a lack of moves, which is cheaper, but a
// finished game must not be asked for candidates.
func (p *position) checksOutcome() bool {
	return p.tactical == nil || p.bounder != nil || p.selector != nil
}

func (p *position) noisy(m games.Move) bool { return p.tactical != nil && p.tactical.Noisy(m) }

func (p *position) gains(m games.Move, threshold games.Score) bool {
	return p.exchanger == nil || p.exchanger.Gains(m, threshold)
}

func (p *position) givesCheck(m games.Move) bool { return p.spotter != nil && p.spotter.GivesCheck(m) }

// unknownLength is pliesLeft in a game that does not say.
const unknownLength = 1 << 30

func (p *position) pliesLeft() int {
	if p.finite == nil {
		return unknownLength
	}
	return p.finite.PliesLeft()
}

func clamp(s, lo, hi games.Score) games.Score { return min(max(s, lo), hi) }
