package web

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

var internalWords = regexp.MustCompile(`(?i)\b(aostar|astar|idastar|smastar|dls|backtrack|capacity)\b|--\w|raise`)

// Every field is filled in, as when the algorithm is changed and they stay.
func TestWhateverIsOfferedRuns(t *testing.T) {
	config := testConfig().Engine
	config.MaxHashMB = 16
	small := map[string]string{"sliding": "1,2/0,3", "hanoi": "2", "queens": "5", "maze": "octile ../.. from 0,0 to 1,1", "tsp": "0,3,4/3,0,5/4,5,0"}
	for _, spec := range config.Puzzles {
		start, err := spec.Setup(small[spec.Name], puzzles.Env{})
		if err != nil {
			t.Fatal(err)
		}
		paths := [][]string{nil}
		if playable, ok := start.(puzzles.Playable); ok {
			paths = append(paths, playable.Moves()[:1])
		}
		for _, moves := range paths {
			d, on := newDesk(config), task{spec.Name, start.Text(), moves}
			shown, err := d.frame(t.Context(), frameArguments{task: on})
			if err != nil {
				t.Fatal(err)
			}
			m := method{Heuristic: "zero", Weight: 2, Order: "reverse", TieBreak: statespace.Newer, GoalTest: statespace.AtGeneration, Root: "min"}
			var said []string
			for _, a := range shown.(frame).Choices.Algorithms {
				m.Algorithm = a.Name
				found, err := d.solve(t.Context(), solveArguments{task: on, method: m})
				if err != nil || found.(outcome).Algorithm != a.Name {
					t.Fatalf("%+v by %s: %v, %v", on, a.Name, found, err)
				}
				said = append(said, found.(outcome).Notes...)
			}
			q := question{Subject: spec.Name, Instance: start.Text()}
			if moves != nil {
				q.Instance += " moves " + moves[0]
			}
			offered, _, _ := d.explainable(q)
			for _, a := range offered.Algorithms {
				m.Algorithm = a.Name
				q.method = m
				drawn, err := d.picture(t.Context(), pictureArguments{Question: &q})
				if err != nil {
					t.Fatalf("%+v: %v", q, err)
				}
				said = append(said, drawn.(map[string]any)["lines"].([]string)...)
			}
			if word := internalWords.FindString(strings.Join(said, "\n")); word != "" {
				t.Errorf("%+v: a message says %q", on, word)
			}
		}
	}
}

func TestALargeTourCostsWhatItsLegsDo(t *testing.T) {
	var cities []string
	for i := range 200 {
		cities = append(cities, fmt.Sprint(10*i, ",0"))
	}
	on := task{"tsp", "EUC_2D " + strings.Join(cities, "/"), []string{"8", "3"}}
	if got, err := newDesk(testConfig().Engine).frame(t.Context(), frameArguments{task: on}); err != nil || got.(frame).Cost != "120" {
		t.Errorf("got %.80v, %v", got, err)
	}
}

func TestAFrameNeedsTheSolutionThatItIsOf(t *testing.T) {
	d, on := newDesk(testConfig().Engine), task{"hanoi", "2", nil}
	if _, err := d.frame(t.Context(), frameArguments{on, 1}); err == nil || !strings.Contains(err.Error(), "press Solve again") {
		t.Errorf("before any search: %v", err)
	}
	if _, err := d.solve(t.Context(), solveArguments{task: on}); err != nil {
		t.Fatal(err)
	}
	for _, solved := range []int{3, 1, 2} {
		want := []string{1: "(2,1)", 2: "(2,3)", 3: "(3,3)"}[solved]
		if got, err := d.frame(t.Context(), frameArguments{on, solved}); err != nil || got.(frame).Label != want {
			t.Errorf("after %d moves: %v, %v; want %s", solved, got, err, want)
		}
	}
	on.Moves = []string{"1>3"}
	if _, err := d.frame(t.Context(), frameArguments{on, 1}); err == nil {
		t.Error("a solution was followed from another state")
	}
}
