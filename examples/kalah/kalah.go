package main

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/boyi-engine/boyi/games"
)

const (
	pits = 6
	// store is the index of a side's store, after its pits.
	store = pits
	// ring is the number of holes that a side sows into: all but the other store.
	ring = 2*pits + 1
)

// board is small enough to be copied for each move, which makes Undo trivial.
type board struct {
	holes [2][pits + 1]uint8
	turn  games.Player
}

// kalah is a game in progress. A move is the index of a pit.
type kalah struct {
	board
	past  []board
	total int
}

func newKalah(seeds uint8) *kalah {
	row := [pits + 1]uint8{seeds, seeds, seeds, seeds, seeds, seeds}
	return &kalah{board: board{holes: [2][pits + 1]uint8{row, row}}, total: 2 * pits * int(seeds)}
}

func (k *kalah) Moves(buf []games.Move) []games.Move {
	for pit, seeds := range k.holes[k.turn][:pits] {
		if seeds > 0 {
			buf = append(buf, games.Move(pit))
		}
	}
	return buf
}

// Play sows a pit. A last seed in the store earns another turn, and one in an
// empty pit of the mover's captures the seeds opposite, if there are any.
func (k *kalah) Play(m games.Move) {
	k.past = append(k.past, k.board)
	own, other := &k.holes[k.turn], &k.holes[k.turn.Other()]
	at, seeds := int(m), own[m]
	for own[m] = 0; seeds > 0; seeds-- {
		if at++; at == ring {
			at = 0
		}
		if at <= store {
			own[at]++
		} else {
			other[at-store-1]++
		}
	}
	if opposite := pits - 1 - at; at < store && own[at] == 1 && other[opposite] > 0 {
		own[store] += 1 + other[opposite]
		own[at], other[opposite] = 0, 0
	}
	if at != store {
		k.turn = k.turn.Other()
	}
	// Once either row is empty, each side stores what is left in its own.
	if empty := [pits]uint8{}; [pits]uint8(own[:]) == empty || [pits]uint8(other[:]) == empty {
		for pit := range pits {
			own[store], other[store] = own[store]+own[pit], other[store]+other[pit]
			own[pit], other[pit] = 0, 0
		}
	}
}

func (k *kalah) Undo(games.Move) {
	k.board, k.past = k.past[len(k.past)-1], k.past[:len(k.past)-1]
}

func (k *kalah) stores() (own, other int) {
	return int(k.holes[k.turn][store]), int(k.holes[k.turn.Other()][store])
}

func (k *kalah) Outcome() games.Outcome {
	switch own, other := k.stores(); {
	case own+other < k.total:
		return games.Ongoing
	case own > other:
		return games.Win
	case own < other:
		return games.Loss
	default:
		return games.Draw
	}
}

// Key hashes the mover's row first, so a position shares it with the one in
// which the players have changed places.
func (k *kalah) Key() uint64 {
	var own, other uint64
	for i := range pits + 1 {
		own = own<<8 | uint64(k.holes[k.turn][i])
		other = other<<8 | uint64(k.holes[k.turn.Other()][i])
	}
	own *= 0x9e3779b97f4a7c15
	return (own^own>>29)*0xbf58476d1ce4e5b9 + other
}

func (k *kalah) Clone() games.Game {
	return &kalah{board: k.board, past: slices.Clone(k.past), total: k.total}
}

// Turn is all that a search needs to handle extra turns.
func (k *kalah) Turn() games.Player { return k.turn }

// Evaluate counts a stored seed as 100.
func (k *kalah) Evaluate() games.Score {
	own, other := k.stores()
	return games.Score(min(max(100*(own-other), -int(games.MaxEval)), int(games.MaxEval)))
}

// Rank tries extra turns first, and then the pits nearest to the store.
func (k *kalah) Rank(moves []games.Move, ranks []int32) {
	for i, m := range moves {
		ranks[i] = int32(m)
		if (int(m)+int(k.holes[k.turn][m]))%ring == store {
			ranks[i] += pits
		}
	}
}

// Bounds knows that more than half of the seeds win, long before the game ends.
func (k *kalah) Bounds() (lo, hi games.Score) {
	switch own, other := k.stores(); {
	case own+other == k.total:
		return k.Outcome().Score(), k.Outcome().Score()
	case 2*own > k.total:
		return games.Winning, games.WinIn(1)
	case 2*other > k.total:
		return games.LossIn(1), -games.Winning
	default:
		return games.LossIn(1), games.WinIn(1)
	}
}

// MoveText numbers the mover's pits from 1, towards the store.
func (k *kalah) MoveText(m games.Move) string { return strconv.Itoa(int(m) + 1) }

func (k *kalah) Diagram() string {
	first, second := k.holes[games.First], k.holes[games.Second]
	slices.Reverse(second[:pits])
	return fmt.Sprintf("p2 %2d store %d\np1 %2d store %d\n", second[:pits], second[store], first[:pits], first[store])
}
