package cli_test

import (
	"context"

	"github.com/boyi-engine/boyi/cli"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/nim"
)

// A program's main calls Main with the same Config.
func ExampleRun() {
	cli.Run(context.Background(), cli.Config{Name: "Heaps", Games: games.Catalog{nim.Grundy()}}, []string{"perft", "1"})
	// Output:
	// 7=6+1: 1
	// 7=5+2: 1
	// 7=4+3: 1
	// Nodes searched: 3
}
