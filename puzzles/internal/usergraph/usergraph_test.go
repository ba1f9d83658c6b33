package usergraph_test

import (
	"fmt"

	"github.com/boyi-engine/boyi/puzzles/internal/usergraph"
)

func ExampleWords() {
	fmt.Println(usergraph.Words([]string{"New Town", "a b", "a_b"}))
	// Output: [New_Town a_b_1 a_b]
}
