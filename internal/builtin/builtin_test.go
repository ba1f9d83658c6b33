package builtin_test

import (
	"fmt"

	"github.com/boyi-engine/boyi/internal/builtin"
)

func ExampleGames() {
	spec, err := builtin.Games().Find("")
	fmt.Println(spec.Name, err)
	// Output: chess <nil>
}
