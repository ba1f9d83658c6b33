package rounding_test

import (
	"fmt"

	"github.com/boyi-engine/boyi/internal/searchkit/rounding"
)

func Example() {
	a, b := 0.1, 0.2
	fmt.Println(a+b <= 0.3, a+b <= rounding.Up(0.3), 1e15+1 <= rounding.Up(1e15))
	// Output: false true false
}
