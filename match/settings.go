package match

import (
	"errors"
	"fmt"
	"time"

	"github.com/boyi-engine/boyi/match/stats"
)

// Limits on the size of a match.
const (
	MaxPlayers = 256
	// MaxGames is over all pairings.
	MaxGames = 100_000_000
	// MaxPlies is the length at which any game is drawn.
	MaxPlies = 20_000
)

var errTwoEngines = errors.New("an SPRT needs exactly two engines")

// Settings are all that decides a match's games. They head its journal.
type Settings struct {
	// Game is filled in from Config.Spec, if there is one.
	Game    string   `json:"game"`
	Players []Player `json:"engines"`
	// Gauntlet, unless 0, is how many players, from the first, meet each of
	// the rest and not each other. Otherwise all meet all.
	Gauntlet int `json:"gauntlet,omitzero"`
	// Games is how often two players meet. They play each opening twice,
	// swapping sides, so an odd number leaves one game unpaired.
	Games int `json:"games"`
	// Limits are for players that have none of their own.
	Limits Limits `json:"limits,omitzero"`
	// Margin is how far a player may overrun its clock or move time.
	Margin time.Duration `json:"margin_ns,omitzero"`
	// Timeout is how long a player may be silent when no clock runs. If 0, it
	// is 10 seconds, and a minute in a search. Ten timeouts end any such search.
	Timeout time.Duration `json:"timeout_ns,omitzero"`
	// Seed picks generated openings, and the order that Shuffle gives others.
	Seed    uint64 `json:"seed"`
	Shuffle bool   `json:"shuffle,omitzero"`
	// OpeningPlies is the length of generated openings; 0 suits it to the game.
	OpeningPlies int          `json:"opening_plies,omitzero"`
	Adjudication Adjudication `json:"adjudication,omitzero"`
	// SPRT, unless nil, tests the first of two players, and ends the match
	// once it is decided.
	SPRT *stats.SPRT `json:"sprt,omitempty"`
	// Referee, unless nil, is a UGI engine that judges a game without rules
	// here, in place of the players themselves.
	Referee *Player `json:"referee,omitempty"`
}

func (s Settings) validate() error {
	switch {
	case s.Game == "":
		return errors.New("the match has no game")
	case len(s.Players) < 2 || len(s.Players) > MaxPlayers:
		return fmt.Errorf("a match takes 2 to %d engines, not %d", MaxPlayers, len(s.Players))
	case s.Gauntlet < 0 || s.Gauntlet >= len(s.Players):
		return fmt.Errorf("a gauntlet for %d of %d engines leaves no opponents", s.Gauntlet, len(s.Players))
	case s.Games < 1 || s.Games > MaxGames/len(newSchedule(s).pairings):
		return fmt.Errorf("%d games for each pairing: there must be at least 1, and at most %d in all", s.Games, MaxGames)
	case s.Margin < 0 || s.Timeout < 0 || max(s.Margin, s.Timeout) > maxTime:
		return errors.New("margin and timeout must be from 0 to a year")
	case s.OpeningPlies < 0 || s.OpeningPlies > MaxPlies:
		return fmt.Errorf("an opening takes up to %d plies, not %d", MaxPlies, s.OpeningPlies)
	case s.SPRT != nil && len(s.Players) != 2:
		return errTwoEngines
	}
	names := map[string]bool{}
	for _, p := range s.Players {
		if names[p.Name] {
			return fmt.Errorf("two engines are named %q", p.Name)
		}
		names[p.Name] = true
		if err := errors.Join(p.validate(), s.limitsOf(p).validate()); err != nil {
			return fmt.Errorf("engine %q: %w", p.Name, err)
		}
	}
	if s.Referee != nil {
		if err := s.Referee.validate(); err != nil {
			return fmt.Errorf("the referee: %w", err)
		}
	}
	if s.SPRT != nil {
		if err := s.SPRT.Validate(); err != nil {
			return err
		}
	}
	return s.Adjudication.Validate()
}

func (s Settings) limitsOf(p Player) Limits {
	if p.Limits != (Limits{}) {
		return p.Limits
	}
	return s.Limits
}
