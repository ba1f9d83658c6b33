// Command bridge solves a puzzle of its own: four people must cross a bridge at
// night, two at a time and at the slower one's pace, and they have one torch.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/boyi-engine/boyi/statespace"
)

// state says who has crossed, a bit each, and whether the torch has.
type state struct {
	across uint
	torch  bool
}

// bridge holds the minutes that each person takes, the quickest first.
type bridge []float64

func (b bridge) Successors(s state, buf []statespace.Step[state]) []statespace.Step[state] {
	withTorch := func(person int) bool { return (s.across>>person&1 == 1) == s.torch }
	for slow, minutes := range b {
		for quick := range slow + 1 {
			if withTorch(slow) && withTorch(quick) {
				next := state{s.across ^ (1<<slow | 1<<quick), !s.torch}
				buf = append(buf, statespace.Step[state]{To: next, Cost: minutes})
			}
		}
	}
	return buf
}

func (b bridge) IsGoal(s state) bool { return s.across == 1<<len(b)-1 }

// slowestLeft never overestimates, as that person still has to cross.
func (b bridge) slowestLeft(s state) (minutes float64) {
	for person := range b {
		if s.across>>person&1 == 0 {
			minutes = b[person]
		}
	}
	return minutes
}

func main() {
	b := bridge{1, 2, 5, 10}
	result, err := statespace.Search(context.Background(), b, state{}, statespace.Options[state]{
		Algorithm: statespace.AStar,
		Heuristic: statespace.Heuristic[state]{Estimate: b.slowestLeft, Admissible: true},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range result.Path {
		fmt.Printf("%2v min, and across are %04b\n", step.Cost, step.To.across)
	}
	fmt.Printf("%v minutes in all; optimal: %v\n", result.Cost, result.Optimal)
}
