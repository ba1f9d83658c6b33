package gametest

import "fmt"

const noChance = "games of chance do not fit, since a search relies on a move doing the same each time"

// playTwins makes the same random moves in two new games. It comes before the
// other checks and needs neither Undo nor Clone, which chance would seem to break.
func (c *checker) playTwins(start string) error {
	c.start, c.steps = start, nil
	setup, err := c.spec.Setup(start)
	if err != nil {
		return err
	}
	twin, err := c.spec.Setup(start)
	if err != nil {
		return err
	}
	for c.game = setup.Game; len(c.steps) <= c.plies; {
		now, other := snap(c.game), snap(twin.Game)
		other.score = now.score
		if change := now.difference(other); change != "" {
			return fmt.Errorf("its Play is not deterministic: the same moves in a new game led elsewhere (%s); %s", change, noChance)
		}
		if len(now.moves) == 0 {
			break
		}
		m := now.moves[c.twinRandom.IntN(len(now.moves))]
		c.steps = append(c.steps, step{now, m, c.name(m)})
		c.game.Play(m)
		twin.Game.Play(m)
	}
	return nil
}
