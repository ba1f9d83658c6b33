package adjudicate_test

import (
	"fmt"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/playkit/adjudicate"
)

func Example() {
	judge := adjudicate.Judge{Rules: adjudicate.Rules{ResignMoves: 2, ResignScore: 500}}
	for ply, score := range []int{-600, 400, -700, 650, -900, 800} {
		judge.Note(games.Player(ply%2), score)
		outcome, _ := judge.Verdict()
		fmt.Print(outcome, " ")
	}
	// Output: ongoing ongoing ongoing ongoing ongoing loss
}
