package workloads_test

import (
	"fmt"

	"github.com/boyi-engine/boyi/internal/testkit/workloads"
)

func ExamplePuzzles() {
	for _, w := range workloads.Puzzles() {
		if w.Name == "hanoi" {
			fmt.Printf("%s %q\n", w.Size, w.From)
		}
	}
	// Output:
	// tiny ""
	// large "14"
}
