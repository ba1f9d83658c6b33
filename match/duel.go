package match

import (
	"context"
	"errors"
	"fmt"

	"github.com/boyi-engine/boyi/protocol/client"
)

// Duel keeps two players running, and plays a pair of games whenever it is
// asked. It serves callers that change options between pairs, as a tuner does.
// It is used by one goroutine at a time, and must be closed.
type Duel struct {
	table  *table
	cancel context.CancelFunc
}

// NewDuel starts the two players of config, whose Games says how many of its
// openings may be needed. It keeps no journal and no results. The players are
// killed when ctx ends.
func NewDuel(ctx context.Context, config Config) (*Duel, error) {
	if len(config.Players) != 2 {
		return nil, errors.New("a duel takes two engines")
	}
	ctx, cancel := context.WithCancel(ctx)
	r, err := newRunner(ctx, config)
	if err != nil {
		cancel()
		return nil, err
	}
	d := &Duel{r.newTable(ctx), cancel}
	if err := d.table.tryAll(); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// Play plays a round's opening from both sides, with player 0 first in the first
// game. Each player gets its options before each game. Faults and errors are as in [Run].
func (d *Duel) Play(round int, options [2][]client.Setting) (pair [2]*Record, err error) {
	opening := d.table.openingOf(round)
	for i := range pair {
		a := assignment{slot: 2*round + i, players: [2]int{i, 1 - i}, opening: opening, options: [2][]client.Setting{options[i], options[1-i]}}
		if pair[i], err = d.table.play(a); err != nil {
			return pair, fmt.Errorf("game %d: %w", a.slot+1, err)
		}
	}
	return pair, nil
}

// Close ends the players.
func (d *Duel) Close() {
	d.table.close()
	d.table.source.close()
	d.cancel()
}
