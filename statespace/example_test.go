package statespace_test

import (
	"context"
	"fmt"

	"github.com/boyi-engine/boyi/statespace"
)

// doubling is the puzzle of reaching a number by adding 1 and doubling.
type doubling struct{ target int }

func (d doubling) Successors(n int, buf []statespace.Step[int]) []statespace.Step[int] {
	for _, next := range []int{n + 1, 2 * n} {
		if next <= d.target {
			buf = append(buf, statespace.Step[int]{To: next, Cost: 1})
		}
	}
	return buf
}

func (d doubling) IsGoal(n int) bool { return n == d.target }

func Example() {
	result, err := statespace.Search(context.Background(), doubling{100}, 1, statespace.Options[int]{})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, step := range result.Path {
		fmt.Print(step.To, " ")
	}
	fmt.Println(result.Status, result.Optimal)
	// Output: 2 3 6 12 24 25 50 100 solved true
}

func ExampleEvents() {
	options := statespace.Options[int]{Algorithm: statespace.BreadthFirst}
	for e := range statespace.Events(context.Background(), doubling{4}, 2, options, nil) {
		fmt.Println(e.Kind, e.State)
	}
	// Output:
	// generate 2
	// expand 2
	// generate 3
	// generate 4
	// expand 3
	// duplicate 4
	// goal 4
}
