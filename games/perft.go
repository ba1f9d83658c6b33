package games

import "context"

// Perft counts the sequences of exactly depth legal moves from g, the usual
// check of a move generator. It leaves g as it was. If ctx ends first, it
// returns the count so far and ctx's error.
func Perft(ctx context.Context, g Game, depth int) (uint64, error) {
	if depth <= 0 {
		return 1, nil
	}
	c := counter{done: ctx.Done(), game: g, stack: make([]Move, 0, 4096)}
	count := c.count(depth)
	if c.stopped {
		return count, ctx.Err()
	}
	return count, nil
}

// movesPerPoll keeps a cancelled count from running on for long, even where
// one position has a great many moves.
const movesPerPoll = 1 << 14

type counter struct {
	done     <-chan struct{}
	game     Game
	stack    []Move
	unpolled int
	stopped  bool
}

func (c *counter) count(depth int) uint64 {
	base := len(c.stack)
	c.stack = c.game.Moves(c.stack)
	moves := c.stack[base:]
	if c.unpolled += len(moves) + 1; c.unpolled > movesPerPoll {
		c.poll()
	}
	total := uint64(len(moves))
	if depth > 1 {
		total = 0
		for i := 0; i < len(moves) && !c.stopped; i++ {
			c.game.Play(moves[i])
			total += c.count(depth - 1)
			c.game.Undo(moves[i])
		}
	}
	c.stack = c.stack[:base]
	return total
}

func (c *counter) poll() {
	c.unpolled = 0
	select {
	case <-c.done:
		c.stopped = true
	default:
	}
}
