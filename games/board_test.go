package games_test

import (
	"fmt"

	"github.com/boyi-engine/boyi/games"
)

func ExampleBoard_CellName() {
	board := games.Board{Columns: 30, Rows: 8}
	fmt.Println(board.CellName(0), board.CellName(7*30+27))
	board.RowsFromTop = true
	fmt.Println(board.CellName(0), board.Side(games.First))
	// Output:
	// a8 ab1
	// a1 Black
}
