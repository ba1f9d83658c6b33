package bench_test

import (
	"context"
	"fmt"

	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/internal/measure/bench"
)

func ExampleRun() {
	total, err := bench.Run(context.Background(), connect4.Spec(), nil, 2, 100, func() { fmt.Println("searched") })
	fmt.Println(total.Nodes >= 200, err)
	// Output:
	// searched
	// searched
	// true <nil>
}
