package mix_test

import (
	"fmt"

	"github.com/boyi-engine/boyi/internal/searchkit/mix"
)

func ExampleHash() {
	fmt.Printf("%x\n", mix.Hash(0))
	// Output: e220a8397b1dcdaf
}
