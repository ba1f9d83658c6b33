// Package openings makes seeded openings for any game: purely random ones, and
// ones that leave both sides something to play for.
package openings

import (
	"math/rand/v2"

	"github.com/boyi-engine/boyi/games"
)

// longest is where random play stops adding variety that matters.
const longest = 8

// Random plays up to plies random moves in g, and returns them. It stops before
// a move that would end the game.
func Random(g games.Game, plies int, random *rand.Rand) []games.Move {
	return walk(g, plies, random.IntN)
}

func walk(g games.Game, plies int, choose func(n int) int) []games.Move {
	var legal []games.Move
	moves := make([]games.Move, 0, plies)
	for range plies {
		if legal = g.Moves(legal[:0]); len(legal) == 0 {
			break
		}
		m := legal[choose(len(legal))]
		if g.Play(m); g.Outcome() != games.Ongoing {
			g.Undo(m)
			break
		}
		moves = append(moves, m)
	}
	return moves
}

// Length returns the plies that suit a game's openings: a third of a random
// game, which leaves short games something to play for, and at most 8.
func Length(spec games.Spec) int {
	const samples, share = 32, 3
	random, total := rand.New(rand.NewPCG(0, 0)), 0
	for range samples {
		total += len(Random(spec.Start(), 2*share*longest, random))
	}
	return min(total/samples/share+1, longest)
}
