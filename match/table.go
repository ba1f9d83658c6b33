package match

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strconv"
	"sync"

	"github.com/boyi-engine/boyi/internal/searchkit/tablemem"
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

// warnOfCrowding says if the machine is too small for as many tables as are
// planned, each like t. It cannot refuse, since an engine may run elsewhere.
func (t *table) warnOfCrowding() {
	tables, hashMB := max(1, t.Concurrency), 0.0
	for player, p := range t.Players {
		c := newClock(t.limitsOf(p))
		if _, timed := c.allowance(); timed && tables > runtime.NumCPU() {
			t.warn("%d timed games at once on %d processors: engines will get less time than their clocks say", tables, runtime.NumCPU())
		}
		if s := t.seats[player]; s != nil {
			offer, _ := s.Option(hashOption)
			given, _ := p.option(hashOption)
			mb, _ := strconv.ParseFloat(cmp.Or(given, offer.Default), 64)
			hashMB += float64(tables) * mb
		}
	}
	if have := tablemem.MachineBytes() >> 20; hashMB > float64(have) {
		t.warn("the engines of %d games at once ask for %.0f MB of hash, and this machine has %d MB", tables, hashMB, have)
	}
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
