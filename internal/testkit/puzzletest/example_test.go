package puzzletest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/boyi-engine/boyi/internal/testkit/puzzletest"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/hanoi"
)

// standIn takes the place of a test's T.
type standIn struct{ testing.TB }

func (standIn) Helper()                  {}
func (standIn) Context() context.Context { return context.Background() }

func ExampleOptimum() {
	var t standIn
	towers := puzzletest.Setup(t, hanoi.Spec(), "2")
	fmt.Println(puzzletest.Optimum(t, towers, puzzles.Request{}, 3).Moves)
	// Output: [1>2 1>3 2>3]
}
