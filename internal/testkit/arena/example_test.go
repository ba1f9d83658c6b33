package arena_test

import (
	"context"
	"fmt"

	"github.com/boyi-engine/boyi/games/tictactoe"
	"github.com/boyi-engine/boyi/internal/testkit/arena"
)

// Players who see to the end of tic-tac-toe draw from any first move.
func ExamplePlay() {
	r, err := arena.Play(context.Background(), tictactoe.Spec(), arena.Settings{A: "boyi", B: "bare", Games: 4, Plies: 1, Depth: 9})
	fmt.Println(r.Wins, r.Draws, r.Losses, err)
	// Output: 0 4 0 <nil>
}
