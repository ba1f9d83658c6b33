package puzzles_test

import (
	"testing"

	"github.com/boyi-engine/boyi/internal/builtin"
	"github.com/boyi-engine/boyi/internal/testkit/workloads"
	"github.com/boyi-engine/boyi/puzzles"
)

// BenchmarkEach reads and solves a tiny and a large instance of each puzzle,
// with no table kept from before.
func BenchmarkEach(b *testing.B) {
	for _, w := range workloads.Puzzles() {
		b.Run(w.Name+"/"+w.Size, func(b *testing.B) {
			for b.Loop() {
				spec, _ := builtin.Puzzles().Find(w.Name)
				instance, err := spec.Setup(w.From, puzzles.Env{})
				if err != nil {
					b.Fatal(err)
				}
				if s, err := instance.Solve(b.Context(), puzzles.Request{}); err != nil || !s.Optimal && w.Size != "local" {
					b.Fatalf("%+v, %v", s.Summary, err)
				}
			}
		})
	}
}
