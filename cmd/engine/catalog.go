package main

import (
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

// gameCatalog lists the built-in games, the default first.
func gameCatalog() games.Catalog {
	return games.Catalog{
		chess.Spec(),
		connect4.Spec(),
		tictactoe.Spec(),
		tictactoe.Gomoku(),
		tictactoe.GomokuFreestyle(),
		nim.Spec(),
		nim.Grundy(),
	}
}
