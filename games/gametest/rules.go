package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// listed calls a method that appends moves, and checks that it only appends,
// lists no move twice, and lists the same each time.
func listed(method string, list func([]games.Move) []games.Move) ([]games.Move, error) {
	moves := list(nil)
	prefix := append(make([]games.Move, 0, len(moves)+2), games.NoMove)
	switch again := list(prefix); {
	case len(again) == 0 || again[0] != games.NoMove:
		return nil, fmt.Errorf("%s does not append to its buffer", method)
	case !slices.Equal(again[1:], moves):
		return nil, fmt.Errorf("%s lists other moves, or another order, when called again", method)
	case slices.Contains(moves, games.NoMove):
		return nil, fmt.Errorf("%s lists NoMove", method)
	case len(slices.Compact(sorted(moves))) != len(moves):
		return nil, fmt.Errorf("%s lists a move twice", method)
	}
	return moves, nil
}

func sorted[T cmp.Ordered](items []T) []T { return slices.Sorted(slices.Values(items)) }

func (c *checker) checkMoves(now snapshot) error {
	_, recurs := c.game.(games.DrawRules)
	switch moves, err := listed("Moves", c.game.Moves); {
	case err != nil:
		return err
	case now.outcome > games.Draw:
		return fmt.Errorf("unknown Outcome %d", now.outcome)
	case now.outcome == games.Ongoing && len(moves) == 0:
		return errors.New("an Ongoing game has no Moves: a player who must pass needs a move that passes")
	case now.outcome != games.Ongoing && len(moves) > 0 && (now.outcome != games.Draw || !recurs):
		return fmt.Errorf("the Outcome is a %v, but there are still Moves", now.outcome)
	}
	return nil
}

func (c *checker) checkChildren(now snapshot) error {
	moves := c.sample(now.moves)
	forecaster, forecasts := c.game.(games.Forecaster)
	keys := make([]uint64, len(moves))
	if forecasts {
		forecaster.KeysAfter(moves, keys)
	}
	for i, m := range moves {
		name := c.name(m)
		c.game.Play(m)
		key, turn := c.game.Key(), games.TurnOf(c.game, 1)
		c.game.Undo(m)
		switch change := now.difference(snap(c.game)); {
		case change != "":
			return fmt.Errorf("after Play and Undo of %s, %s", name, change)
		case c.keyAfter(m) != key:
			return fmt.Errorf("its Play is not deterministic: %s, undone and played again, gave another Key; %s", name, noChance)
		case forecasts && key != keys[i]:
			return fmt.Errorf("KeysAfter gives %#x for %s, but Key is then %#x", keys[i], name, key)
		case c.traits.Alternating && turn == now.turn:
			return fmt.Errorf("the Traits say Alternating, but %s keeps the Turn", name)
		}
	}
	return nil
}

func (c *checker) keyAfter(m games.Move) uint64 {
	c.game.Play(m)
	defer c.game.Undo(m)
	return c.game.Key()
}

func (c *checker) checkClone(now snapshot) error {
	clone := c.game.Clone()
	if reflect.TypeOf(clone) != reflect.TypeOf(c.game) {
		return fmt.Errorf("the Clone of a %T is a %T", c.game, clone)
	}
	if change := now.difference(snap(clone)); change != "" {
		return fmt.Errorf("in a Clone, %s", change)
	}
	if len(now.moves) == 0 {
		return nil
	}
	// Different moves in each show a shared history as well as a shared board.
	first, last := now.moves[0], now.moves[len(now.moves)-1]
	clone.Play(first)
	change := now.difference(snap(c.game))
	if change == "" {
		c.game.Play(last)
		clone.Undo(first)
		c.game.Undo(last)
		change = now.difference(snap(clone))
	}
	if change != "" {
		return fmt.Errorf("a Clone shares state with its original: %s", change)
	}
	return nil
}

// sighting is what is known of the first position seen with some key.
type sighting struct {
	where   string
	outcome games.Outcome
	score   games.Score
	moves   []games.Move // Only with DistinctKeys.
	value   games.Score
	solved  bool
}

func (c *checker) checkKey(now snapshot) error {
	if _, recurs := c.game.(games.DrawRules); recurs {
		return nil // The path counts too, and keys leave it out.
	}
	if slices.ContainsFunc(c.steps, func(s step) bool { return s.before.key == now.key }) {
		return errors.New("an earlier position of this game had the same Key: a key must cover the whole " +
			"position, and a game whose positions recur needs DrawRules")
	}
	first, seen := c.seen[now.key]
	if !c.traits.DistinctKeys {
		now.moves = nil
	}
	switch {
	case !seen:
		c.seen[now.key] = &sighting{where: c.where(), outcome: now.outcome, score: now.score, moves: now.moves}
	case first.outcome != now.outcome || first.score != now.score && !hasNetwork(c.game):
		return fmt.Errorf("%q has the same Key, but another Outcome or evaluation", first.where)
	case !slices.Equal(sorted(first.moves), sorted(now.moves)):
		return fmt.Errorf("the Traits say DistinctKeys, but %q has the same Key and other Moves", first.where)
	}
	return nil
}

func (c *checker) checkTraits(snapshot) error {
	if traits := games.TraitsOf(c.game); traits != c.traits {
		return fmt.Errorf("the Traits changed from %+v to %+v", c.traits, traits)
	}
	return nil
}
