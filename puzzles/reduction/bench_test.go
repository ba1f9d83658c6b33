package reduction_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/reduction"
)

// BenchmarkChain reads and solves a chain written as JSON.
func BenchmarkChain(b *testing.B) {
	for _, length := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			connectors := make([]string, length)
			for i := range connectors {
				connectors[i] = fmt.Sprintf(`{"from":"n%d","to":["n%d"]}`, i, i+1)
			}
			text := fmt.Sprintf(`{"root":"n0","terminals":["n%d"],"connectors":[%s]}`, length, strings.Join(connectors, ",\n"))
			for b.Loop() {
				instance, err := reduction.Spec().Setup(text, puzzles.Env{})
				if err != nil {
					b.Fatal(err)
				}
				if s, err := instance.Solve(b.Context(), puzzles.Request{}); err != nil || s.Cost != float64(length) {
					b.Fatalf("%+v, %v", s.Summary, err)
				}
			}
		})
	}
}
