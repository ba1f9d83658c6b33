// Package builtin lists what the program offers, for it and for tests.
package builtin

import (
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess/polyglot"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/graph"
	"github.com/boyi-engine/boyi/puzzles/hanoi"
	"github.com/boyi-engine/boyi/puzzles/jugs"
	"github.com/boyi-engine/boyi/puzzles/maze"
	"github.com/boyi-engine/boyi/puzzles/queens"
	"github.com/boyi-engine/boyi/puzzles/reduction"
	"github.com/boyi-engine/boyi/puzzles/river"
	"github.com/boyi-engine/boyi/puzzles/sliding"
	"github.com/boyi-engine/boyi/puzzles/tsp"
)

// Games lists the built-in games, the default first.
func Games() games.Catalog {
	return games.Catalog{
		polyglot.Spec(),
		connect4.Spec(),
		tictactoe.Spec(),
		tictactoe.Gomoku(),
		tictactoe.GomokuFreestyle(),
		nim.Spec(),
		nim.Grundy(),
	}
}

// Puzzles lists the puzzles that the program offers.
func Puzzles() puzzles.Catalog {
	return puzzles.Catalog{
		sliding.Spec(),
		river.MissionariesSpec(),
		river.FarmerSpec(),
		jugs.Spec(),
		hanoi.Spec(),
		queens.Spec(),
		maze.Spec(),
		tsp.Spec(),
		graph.Spec(),
		reduction.Spec(),
	}
}
