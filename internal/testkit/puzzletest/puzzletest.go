// Package puzzletest holds the checks that the tests of all puzzles share.
package puzzletest

import (
	"math"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// Setup returns the instance in text, which may name a file. It uses no stored tables.
func Setup(tb testing.TB, spec puzzles.Spec, text string) puzzles.Playable {
	tb.Helper()
	instance, err := spec.Setup(text, puzzles.Env{Open: puzzles.LocalEnv().Open})
	if err != nil {
		tb.Fatalf("%s %.80s: %v", spec.Name, text, err)
	}
	return instance.(puzzles.Playable)
}

// Solve solves an instance, and checks that the moves are legal and reach a
// goal exactly if the status says so.
func Solve(tb testing.TB, instance puzzles.Instance, r puzzles.Request) puzzles.Solution {
	tb.Helper()
	solution, err := instance.Solve(tb.Context(), r)
	if err != nil {
		tb.Fatalf("%.80s with %q: %v", instance.Text(), r.Algorithm, err)
	}
	end, err := instance.(puzzles.Playable).Play(solution.Moves...)
	if err != nil {
		tb.Fatalf("%.80s with %s: %v", instance.Text(), solution.Algorithm, err)
	}
	if solution.Status == statespace.Solved && !end.Solved() {
		tb.Fatalf("%.80s with %s: the moves reach no goal", instance.Text(), solution.Algorithm)
	}
	return solution
}

// NoSolution is the cost that [Optimum] takes for an unsolvable instance.
const NoSolution = -1

// Optimum checks that r proves the least cost to be want.
func Optimum(tb testing.TB, instance puzzles.Instance, r puzzles.Request, want float64) puzzles.Solution {
	tb.Helper()
	s := Solve(tb, instance, r)
	right := s.Optimal && math.Abs(s.Cost-want) <= 1e-8*want
	if want == NoSolution {
		right = s.Status == statespace.Unsolvable
	}
	if !right {
		tb.Fatalf("%.200s with %s and %q: %s at cost %v (optimal %v), want %v", instance.Text(), s.Algorithm, s.Heuristic, s.Status, s.Cost, s.Optimal, want)
	}
	return s
}

// Refuses checks that each text is refused with an error that holds its cause.
func Refuses(tb testing.TB, spec puzzles.Spec, causes map[string]string) {
	tb.Helper()
	for text, cause := range causes {
		if _, err := spec.Setup(text, puzzles.Env{}); err == nil || !strings.Contains(err.Error(), cause) {
			tb.Errorf("%s %q: error %v, want one with %q", spec.Name, text, err, cause)
		}
	}
}

// Fuzz feeds text to spec as an instance and as a file. Whatever it accepts
// must be drawn, searched and read back from its own text.
func Fuzz(f *testing.F, spec puzzles.Spec, seeds ...string) {
	f.Helper()
	for _, seed := range append(seeds, spec.Example) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if instance, err := spec.Setup(text, puzzles.Env{}); err == nil {
			exercise(t, spec, instance)
		}
		for entry := range spec.Entries("fuzz", text, puzzles.Env{}) {
			if entry.Err == nil {
				exercise(t, spec, entry.Instance)
			}
		}
	})
}

func exercise(t *testing.T, spec puzzles.Spec, instance puzzles.Instance) {
	t.Helper()
	again, err := spec.Setup(instance.Text(), puzzles.Env{})
	if err != nil || again.Diagram() != instance.Diagram() {
		t.Fatalf("%q is not read back as it was: %v", instance.Text(), err)
	}
	Solve(t, instance, puzzles.Request{Heuristic: "zero", Limits: statespace.Limits{Nodes: 20}}).Draw()
}
