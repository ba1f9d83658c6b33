package perft_test

import (
	"context"
	"fmt"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/internal/measure/perft"
)

func ExampleReport() {
	total, _ := perft.Report(context.Background(), connect4.Spec().Start(), 2, games.Plain, func(line string) { fmt.Print(line) })
	fmt.Print(total)
	// Unordered output:
	// 1: 7
	// 2: 7
	// 3: 7
	// 4: 7
	// 5: 7
	// 6: 7
	// 7: 7
	// Nodes searched: 49
}
