package main

import (
	"fmt"

	"github.com/boyi-engine/boyi/games"
)

// columns are the second player's store, the pits, and the first player's store.
const columns = pits + 2

// cellOf puts the first player's holes along the bottom, and the second's back along the top.
func cellOf(player games.Player, hole int) int {
	return [2]int{columns + 1 + hole, pits - hole}[player]
}

// Board has a piece for each number of seeds that a hole can hold.
func (k *kalah) Board() games.Board {
	board := games.Board{
		Columns: columns, Rows: 2, Surface: games.Pits, Facing: true, Sides: [2]string{"South", "North"},
		Gaps:  []int{columns - 1, columns},
		Names: []string{"store", "6", "5", "4", "3", "2", "1", "", "", "1", "2", "3", "4", "5", "6", "store"},
	}
	for seeds := 1; seeds <= k.total; seeds++ {
		board.Pieces = append(board.Pieces, games.Piece{Name: fmt.Sprint("pile of ", seeds), Symbol: 'o', Count: seeds})
	}
	return board
}

func (k *kalah) Cells(buf []games.Cell) []games.Cell {
	var cells [2 * columns]games.Cell
	for player, holes := range k.holes {
		for hole, seeds := range holes {
			cells[cellOf(games.Player(player), hole)] = games.Cell(seeds)
		}
	}
	return append(buf, cells[:]...)
}

func (k *kalah) Touches(m games.Move, buf []int) []int { return append(buf, cellOf(k.turn, int(m))) }
