package maze_test

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/internal/testkit/puzzletest"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/maze"
	"github.com/boyi-engine/boyi/statespace"
)

// flood returns the cost from 0,0 to each cell, relaxing every step until
// nothing changes.
func flood(rows []string, diagonals bool) map[[2]int]float64 {
	open := func(x, y int) bool { return y >= 0 && y < len(rows) && x >= 0 && x < len(rows[y]) && rows[y][x] == '.' }
	cost := map[[2]int]float64{{0, 0}: 0}
	for queue := [][2]int{{0, 0}}; len(queue) > 0; queue = queue[1:] {
		x, y := queue[0][0], queue[0][1]
		for i := range 9 {
			dx, dy := i%3-1, i/3-1
			if !open(x+dx, y+dy) || !open(x+dx, y) || !open(x, y+dy) || dx*dy != 0 && !diagonals {
				continue
			}
			to, via := [2]int{x + dx, y + dy}, cost[queue[0]]+math.Hypot(float64(dx), float64(dy))
			if known, ok := cost[to]; !ok || via < known-1e-9 {
				cost[to], queue = via, append(queue, to)
			}
		}
	}
	return cost
}

func TestRandomGridsAgainstFlooding(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	trials := 900
	if testing.Short() {
		trials = 150
	}
	for trial := range trials {
		width, rows, walls := 1+rng.IntN(16), make([]string, 1+rng.IntN(16)), rng.Float64()*0.45
		if trial%30 == 0 {
			width, rows, walls = 300, rows[:min(len(rows), 4)], walls/100 // Runs too long for a byte.
		}
		goal := [2]int{rng.IntN(width), rng.IntN(len(rows))}
		for y := range rows {
			for x := range width {
				rows[y] += map[bool]string{true: "#", false: "."}[rng.Float64() < walls && x+y > 0 && goal != [2]int{x, y}]
			}
		}
		for _, kind := range []string{"", "octile "} {
			want, reachable := flood(rows, kind != "")[goal]
			if !reachable {
				want = puzzletest.NoSolution
			}
			for _, ends := range []string{"from 0,0 to %d,%d", "from %d,%d to 0,0"} {
				instance := puzzletest.Setup(t, maze.Spec(), kind+strings.Join(rows, "/")+" "+fmt.Sprintf(ends, goal[0], goal[1]))
				puzzletest.Optimum(t, instance, puzzles.Request{}, want)
				puzzletest.Optimum(t, instance, puzzles.Request{Algorithm: "astar", Heuristic: "euclidean"}, want)
			}
		}
	}
}

func TestARingCorridorEnds(t *testing.T) {
	puzzletest.Optimum(t, puzzletest.Setup(t, maze.Spec(), "octile ...#./.#.#./...#. from 0,0 to 4,0"), puzzles.Request{}, puzzletest.NoSolution)
}

func TestPenetranceCountsJumps(t *testing.T) {
	s := puzzletest.Optimum(t, puzzletest.Setup(t, maze.Spec(), "octile ...... from 0,0 to 5,0"), puzzles.Request{}, 5)
	if len(s.Moves) != 5 || s.Penetrance() != 1 {
		t.Errorf("the moves %v with a penetrance of %v", s.Moves, s.Penetrance())
	}
}

func TestADepthLimitCountsSingleSteps(t *testing.T) {
	instance := puzzletest.Setup(t, maze.Spec(), "octile ...... from 0,0 to 5,0")
	if s := puzzletest.Solve(t, instance, puzzles.Request{Limits: statespace.Limits{Depth: 4}}); s.Limit != statespace.DepthLimit {
		t.Errorf("%+v, want the depth limit", s.Summary)
	}
}

const smallMap = "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n..T\r\n...\r\n"

func entries(text string) []puzzles.Entry {
	env := puzzles.Env{Open: func(name string) (io.ReadCloser, error) {
		if name != filepath.Join("here", "a map.map") {
			return nil, fs.ErrNotExist
		}
		return io.NopCloser(strings.NewReader(smallMap)), nil
	}}
	return slices.Collect(maze.Spec().Entries("here/x.scen", text, env))
}

func TestFiles(t *testing.T) {
	for text, want := range map[string]float64{
		"#####\n#S# #\n#  G#\n#####\n  \n\n":                     3,
		"S.. \n### \nG.. \n":                                     puzzletest.NoSolution,
		"   \nS#G\n.#.\n   \n":                                   puzzletest.NoSolution,
		"S . .\n# # .\nG . .\n":                                  6,
		"# # #\nS # G\n# # #\n":                                  puzzletest.NoSolution,
		"  S..\n  ##.\n  G..\n":                                  6,
		"\tS.. \t\n\t##.\n\tG..  ":                               6,
		"  ##### \n  S   # \n  ### G \n  ##### \n":               5,
		"Maze 1, hard\n\n  ...\n  ##.\n  ...\nfrom 0,0 to 0,2\n": 6,
		"My mazes\nS. / .G\n":                                    2,
		"A map\n" + smallMap + "from 0,0 to 0,1":                 1,
		"0\ta map.map\t0\t0\t1\t0\t1\n":                          1,
		"0\ta map.map\t3\t2\t0\t0\t1\t0\t1\n":                    1,
		"version 1\n0\ta map.map\t6\t4\t3\t0\t5\t2\t4\n":         4,
		"#S#/#.G\n": 2,
		"version 1\n\n0\tmaps/a map.map\t3\t2\t0\t0\t2\t1\t2.41421\n": 1 + math.Sqrt2,
	} {
		e := entries(text)
		if len(e) != 1 || e[0].Err != nil {
			t.Fatalf("%q: %+v", text, e)
		}
		puzzletest.Optimum(t, e[0].Instance, puzzles.Request{}, want)
	}
}

func TestPastedTextIsReadAsAFile(t *testing.T) {
	for text, want := range map[string]float64{"  S..\r\n  ##.\r\n  G..": 6, "  ...\n  ##.\n  ... from 0,0 to 0,2 moves E": 5} {
		puzzletest.Optimum(t, puzzletest.Setup(t, maze.Spec(), text), puzzles.Request{}, want)
	}
}

func TestWaterConnectsOnlyToWater(t *testing.T) {
	const lake = "type octile\nheight 3\nwidth 5\nmap\n.....\n.WWW.\n..W..\n"
	for ends, want := range map[string]float64{
		"from 1,1 to 3,1": 2, "from 1,1 to 2,2": 2, "from 0,1 to 4,1": 6, "from 0,0 to 2,1": puzzletest.NoSolution, "from 2,1 to 2,0": puzzletest.NoSolution,
	} {
		instance := puzzletest.Setup(t, maze.Spec(), puzzletest.Setup(t, maze.Spec(), lake+ends).Text())
		puzzletest.Optimum(t, instance, puzzles.Request{}, want)
		puzzletest.Optimum(t, instance, puzzles.Request{Algorithm: "astar"}, want)
	}
}

func TestRefusals(t *testing.T) {
	puzzletest.Refuses(t, maze.Spec(), map[string]string{
		"S.G\nS.G/": "neither", "SxG": "such as S.#/..G", "S../.G": "row 2: the map is ragged", "S#x/..G": "'x' is neither", "S.S/..G": "a second S", "S../...": "the goal: it is not given",
		".#. from 1,0 to 0,0": "1,0 is a wall", "... from 0,0 to 3,0": "outside", "a.map from 0,0 to 1,1": "files cannot be read",
	})
	for text, cause := range map[string]string{
		"S..\n\n..G\n": "line 2: a blank row",
		"S..\n.G\n":    "line 2: the map is ragged",
		strings.Replace(smallMap, "..T", "..", 1):              "line 5: the map is ragged",
		strings.Replace(smallMap, "height 2", "height 3", 1):   "has 2 rows",
		strings.Replace(smallMap, "width 3", "width 99999", 1): "line 3: the width",
		"version 1\n0 b.map 3 2 0 0 1 1 1":                     "was not found",
		"version 1\n0\ta map.map\t0\t0\t1\t1\t1":               "9 columns",
		"#S \n## \n#G \n":                                      "could be a margin, or open cells",
		"S#G\n   \n":                                           "could be a margin, or open cells",
		"xxx\nS.G\n":                                           "line 1: 'x' is neither",
		"version 2\n":                                          "version",
		"SG" + strings.Repeat("\n", 70_000):                    "70001 rows",
	} {
		if err := entries(text)[0].Err; err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: error %v, want one with %q", text, err, cause)
		}
	}
}

func FuzzMaze(f *testing.F) {
	puzzletest.Fuzz(f, maze.Spec(), smallMap, "S #\n  G\n", "Title\n  S.\n  .G \nfrom 0,0", "octile WW/W. from 0,0 to 1,0", "octile .@/.. from 0,0 to 1,1 moves S", "version 1\n0 a.map 3 2 0 0 1 1 1.4")
}

func Example() {
	grid, _ := maze.NewGrid(20, 20, true, func(x, y int) bool { return x != 10 || y == 19 })
	start, _ := grid.Cell(0, 0)
	goal, _ := grid.Cell(19, 0)
	jumps := maze.NewJumps(maze.Route{Grid: grid, Goal: goal})
	result, _ := statespace.Search(context.Background(), jumps, start, statespace.Options[maze.Cell]{
		Heuristic: statespace.Heuristic[maze.Cell]{Estimate: jumps.Distance, Admissible: true},
	})
	fmt.Printf("%.3f in %d steps\n", result.Cost, len(jumps.Unfold(start, result.Path)))
	// Output: 47.042 in 40 steps
}
