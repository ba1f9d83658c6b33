package match

import (
	"context"
	"slices"
	"sync"
)

// maxSeats bounds the processes that one table keeps alive between games.
const maxSeats = 6

// table plays one game at a time, with engine processes of its own.
type table struct {
	*runner
	ctx context.Context
	// seats holds the running engines by player, and then the referee.
	seats []*seat
}

func (r *runner) newTable(ctx context.Context) *table {
	return &table{runner: r, ctx: ctx, seats: make([]*seat, len(r.entrants()))}
}

// entrants returns the players, and then the referee if there is one.
func (s *Settings) entrants() []Player {
	if s.Referee == nil {
		return s.Players
	}
	return append(slices.Clip(s.Players), named([]Player{*s.Referee})...)
}

// tryAll starts each engine once.
func (t *table) tryAll() error {
	for player := range t.seats {
		if _, err := t.seat(player, player); err != nil {
			return err
		}
	}
	return nil
}

// seat returns a player's engine, and starts it if need be. To make room it may
// close any other player but opponent.
func (t *table) seat(player, opponent int) (_ *seat, err error) {
	if t.seats[player] != nil {
		return t.seats[player], nil
	}
	running := 0
	for other, s := range t.seats[:len(t.Players)] {
		if s != nil && other != opponent {
			if running++; running > maxSeats-2 {
				t.dismiss(other)
			}
		}
	}
	t.seats[player], err = t.start(t.ctx, t.entrants()[player])
	return t.seats[player], err
}

func (t *table) dismiss(player int) {
	if s := t.seats[player]; s != nil {
		s.Close()
		t.seats[player] = nil
	}
}

func (t *table) close() {
	var closing sync.WaitGroup
	for player := range t.seats {
		closing.Go(func() { t.dismiss(player) })
	}
	closing.Wait()
}
