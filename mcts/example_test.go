package mcts_test

import (
	"fmt"
	"slices"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/mcts"
)

// After a corner, only the centre saves the second player in tic-tac-toe.
func Example() {
	setup, err := tictactoe.Spec().Setup("a1")
	if err != nil {
		panic(err)
	}
	tree, goOn := mcts.New(1<<20, 1), func() bool { return true }
	tree.SetRoot(setup.Game, setup.Game.Moves(nil), goOn)
	tree.Grow(3000, 1, goOn)
	best := slices.MaxFunc(tree.Candidates(nil), mcts.Compare)
	fmt.Println(games.FormatMove(setup.Game, best.Move, games.Plain))
	// Output: b2
}
