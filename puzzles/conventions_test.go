package puzzles_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/internal/builtin"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

func solveBuiltin(t *testing.T, name, text string, r puzzles.Request) (puzzles.Solution, error) {
	t.Helper()
	spec, _ := builtin.Puzzles().Find(name)
	instance, err := spec.Setup(text, puzzles.Env{})
	if err != nil {
		t.Fatal(err)
	}
	return instance.Solve(t.Context(), r)
}

// plainBreadthFirst lists what a student writes down, moving the blank left, up,
// right and down.
func plainBreadthFirst(start, goal string, testsEarly bool) (steps []string) {
	seen := map[string]bool{start: true}
	for queue := []string{start}; ; queue = queue[1:] {
		if queue[0] == goal {
			return append(steps, "goal "+goal)
		}
		steps = append(steps, "expand "+queue[0])
		blank := strings.IndexByte(queue[0], '0')
		for _, d := range [][2]int{{-1, 0}, {0, -1}, {1, 0}, {0, 1}} {
			x, y, tiles := blank%3+d[0], blank/3+d[1], []byte(queue[0])
			if x < 0 || x > 2 || y < 0 || y > 2 {
				continue
			}
			tiles[blank], tiles[3*y+x] = tiles[3*y+x], '0'
			if next := string(tiles); !seen[next] {
				seen[next], queue, steps = true, append(queue, next), append(steps, "generate "+next)
				if testsEarly && next == goal {
					return append(steps, "goal "+goal)
				}
			}
		}
	}
}

func TestBreadthFirstFollowsACoursesConventions(t *testing.T) {
	for _, order := range []string{"left,up,right,down", "LURD", "l u r d", "Left， Up、Right"} {
		for _, test := range []statespace.GoalTest{statespace.AtExpansion, statespace.AtGeneration} {
			var steps []string
			s, err := solveBuiltin(t, "sliding", "283/104/765 to 123/804/765", puzzles.Request{
				Algorithm: "BFS", Conventions: puzzles.Conventions{Order: order, GoalTest: test},
				Listen: func(e puzzles.Event) bool {
					if e.Kind != statespace.Duplicate {
						steps = append(steps, string(e.Kind)+" "+strings.NewReplacer(",", "", "/", "").Replace(e.State.Label))
					}
					return true
				},
			})
			want := plainBreadthFirst("283104765", "123804765", test == statespace.AtGeneration)
			if err != nil || !s.Optimal || !slices.Equal(steps[1:], want) {
				t.Errorf("%s, at %s: %v, optimal %v\n got %v\nwant %v", order, test, err, s.Optimal, steps, want)
			}
		}
	}
}

func TestConventionsAreFollowedAndStated(t *testing.T) {
	const diamond = `{"start":"S","goals":["G"],"edges":[["S","New York"],["S","B"],["S","C"],["New York","G"],["B","G"],["C","G"],["Far","G"]]}`
	for _, c := range []struct {
		puzzle, text, algorithm string
		puzzles.Conventions
		moves, stated string
	}{
		{"sliding", "", "IDA*", puzzles.Conventions{}, "U U L D R", "operators in the order L, D, U, R; goal test at expansion."},
		{"graph", diamond, "A*", puzzles.Conventions{}, "New_York G", "in the order of the edges; ties to the deeper node, then the older;"},
		{"graph", diamond, "dfs", puzzles.Conventions{Order: "name"}, "B G", "in alphabetical order; ties to the older node"},
		{"graph", diamond, "dfs", puzzles.Conventions{Order: "reverse"}, "C G", "reversed"},
		{"graph", diamond, "dfs", puzzles.Conventions{Order: "far, c, New York"}, "C G", "Far, C, New_York, then the rest"},
		{"graph", diamond, "ucs", puzzles.Conventions{TieBreak: statespace.ByName}, "B G", "ties to the first state by name"},
		{"graph", diamond, "dfs", puzzles.Conventions{TieBreak: statespace.Newer}, "C G", "ties to the newer node"},
		{"maze", "S./.G", "", puzzles.Conventions{Order: "down,up,left,right"}, "S E", "in the order S, N, W, E;"},
		{"maze", "octile ../.. from 0,0 to 1,1", "", puzzles.Conventions{Order: "SE N"}, "SE", "SE, N, then the rest"},
		{"missionaries", "1,2", "bfs", puzzles.Conventions{Order: "L(1, 1),R(1,1)"}, "L(1,1)", "L(1,1), R(1,1), then"},
		{"queens", "4", "", puzzles.Conventions{Order: "reverse"}, "c1 a2 d3 b4", "(at the start: a1, b1, c1, d1), reversed"},
		{"hanoi", "1", "", puzzles.Conventions{GoalTest: statespace.AtGeneration}, "1>3", "goal test at generation."},
	} {
		s, err := solveBuiltin(t, c.puzzle, c.text, puzzles.Request{Algorithm: c.algorithm, Conventions: c.Conventions})
		if err != nil {
			t.Fatalf("%+v: %v", c, err)
		}
		if strings.Join(s.Moves, " ") != c.moves || !strings.Contains(s.Conventions(), c.stated) {
			t.Errorf("%+v: %v, %s", c, s.Moves, s.Conventions())
		}
	}
}

func TestConventionsThatCannotBeFollowedAreRefused(t *testing.T) {
	for want, r := range map[string]puzzles.Request{
		`unknown operator "1>4"`:         {Conventions: puzzles.Conventions{Order: "1>2 1>4"}},
		`"1>2" twice`:                    {Conventions: puzzles.Conventions{Order: "1>2,1>2"}},
		"names no operator":              {Conventions: puzzles.Conventions{Order: ","}},
		"unknown tie-break":              {Conventions: puzzles.Conventions{TieBreak: "coin"}},
		"idastar takes no tie-break":     {Algorithm: "ida-star", Conventions: puzzles.Conventions{TieBreak: statespace.Older}},
		"only at expansion":              {Algorithm: "SMA*", Conventions: puzzles.Conventions{GoalTest: statespace.AtGeneration}},
		"aostar takes no operator order": {Algorithm: "AO*", Conventions: puzzles.Conventions{Order: "name"}},
	} {
		if _, err := solveBuiltin(t, "hanoi", "3", r); !errors.As(err, new(puzzles.RequestError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzOrder(f *testing.F) {
	for _, seed := range []string{"LURD", "left, up", "L(1,1", "name"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, order string) {
		s, err := solveBuiltin(t, "sliding", "", puzzles.Request{Heuristic: "manhattan", Conventions: puzzles.Conventions{Order: order}})
		if err == nil && s.Cost != 5 {
			t.Errorf("%q changed the optimum to %v", order, s.Cost)
		}
	})
}
