package tsp_test

import (
	"context"
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/internal/testkit/puzzletest"
	"github.com/boyi-engine/boyi/internal/testkit/suites"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/tsp"
	"github.com/boyi-engine/boyi/statespace"
)

func optima() map[string]float64 {
	return map[string]float64{"burma14": 3323, "ulysses16": 6859, "gr17": 2085, "ulysses22": 7013, "gr24": 1272, "fri26": 937}
}

func solveSuite(tb testing.TB, name string) {
	puzzletest.Optimum(tb, puzzletest.Setup(tb, tsp.Spec(), suites.Path(tb, "puzzles/tsp/"+name+".tsp")), puzzles.Request{}, optima()[name])
}

func TestTSPLIBOptima(t *testing.T) {
	for name := range optima() {
		solveSuite(t, name)
	}
}

// BenchmarkTSPLIB reads and solves each instance. The target is 5 s for each.
func BenchmarkTSPLIB(b *testing.B) {
	for name := range optima() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				solveSuite(b, name)
			}
		})
	}
}

// shortest tries every way to finish a tour.
func shortest(distance [][]float64, tour []int) float64 {
	last, best := tour[len(tour)-1], math.Inf(1)
	if len(tour) == len(distance) {
		return distance[last][0]
	}
	for city := range distance {
		if !slices.Contains(tour, city) {
			best = min(best, distance[last][city]+shortest(distance, append(tour, city)))
		}
	}
	return best
}

func TestBoundsAgreeWithBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for trial := range 300 {
		distance, unit := make([][]float64, 2+rng.IntN(7)), []float64{1, 0.1, 1e9}[trial%3]
		rows := make([]string, len(distance))
		for i := range distance {
			for j := range distance {
				d := float64(rng.IntN(3+trial)) * unit
				if j < i && trial%2 == 0 {
					d = distance[j][i]
				}
				distance[i] = append(distance[i], d)
			}
			rows[i] = strings.Trim(fmt.Sprint(distance[i]), "[]")
		}
		instance, want := puzzletest.Setup(t, tsp.Spec(), strings.Join(rows, "/")), shortest(distance, []int{0})
		for _, r := range []puzzles.Request{{}, {Algorithm: "astar"}, {Heuristic: "mst"}, {Algorithm: "idastar"}} {
			puzzletest.Optimum(t, instance, r, want)
		}
		for tour := []int{0}; len(tour) < len(distance); {
			move := instance.Moves()[rng.IntN(len(distance)-len(tour))]
			instance, _ = instance.Play(move)
			tour = append(tour, int(move[0]-'1'))
			puzzletest.Optimum(t, instance, puzzles.Request{}, shortest(distance, tour))
		}
	}
}

// randomCities returns an instance of one of four kinds: points in a plane,
// random distances, and both with a random detour in each direction.
func randomCities(tb testing.TB, rng *rand.Rand, size, kind int, unit float64) puzzles.Playable {
	points, rows := make([]complex128, size), make([]string, size)
	for i := range points {
		points[i] = complex(rng.Float64()*1000, rng.Float64()*1000)
	}
	distance := make([][]float64, size)
	for i := range distance {
		for j := range distance {
			d := cmplx.Abs(points[i] - points[j])
			switch {
			case kind == 1 && j < i:
				distance[i] = append(distance[i], distance[j][i])
				continue
			case kind == 1, kind == 3:
				d = rng.Float64() * 1000
			case kind == 2:
				d += rng.Float64() * 100
			}
			if unit > 0 {
				d = math.Round(d / unit)
			}
			distance[i] = append(distance[i], d)
		}
		rows[i] = strings.Trim(fmt.Sprint(distance[i]), "[]")
	}
	return puzzletest.Setup(tb, tsp.Spec(), strings.Join(rows, "/"))
}

func TestBranchingAgreesWithAStar(t *testing.T) {
	rng, trials, branched, unaided := rand.New(rand.NewPCG(7, 8)), 200, 0, 0
	if testing.Short() {
		trials = 60
	}
	for trial := range trials {
		size, kind := 9+rng.IntN(22), trial%4
		if kind > 1 {
			size = 6 + size/4
		}
		instance := randomCities(t, rng, size, kind, []float64{0, 1, 40}[trial%3])
		for range trial % 5 / 3 {
			instance, _ = instance.Play(instance.Moves()[0])
		}
		want := puzzletest.Solve(t, instance, puzzles.Request{Algorithm: "astar"}).Cost
		if s := puzzletest.Optimum(t, instance, puzzles.Request{Algorithm: "branch"}, want); s.Expanded > 1 {
			branched++
		}
		if cities, err := tsp.ParseMatrix(instance.Text()); err == nil { // It has no moves.
			s, err := cities.BranchUnaided(t.Context())
			if unaided++; err != nil || !s.Optimal || math.Abs(s.Cost-want) > 1e-9*want {
				t.Fatalf("%s: unaided %+v, %v; want %v", instance.Text(), s.Summary, err, want)
			}
		}
	}
	if branched < trials/20 || unaided < trials/2 {
		t.Errorf("only %d instances needed branching, and %d were solved unaided", branched, unaided)
	}
}

func TestALimitLeavesAWholeTour(t *testing.T) {
	instance := randomCities(t, rand.New(rand.NewPCG(1, 2)), 60, 0, 1)
	for _, limits := range []statespace.Limits{{Nodes: 1}, {MoveTime: 1}, {Memory: 1}} {
		s := puzzletest.Solve(t, instance, puzzles.Request{Limits: limits})
		if s.Status != statespace.Limited || s.Optimal || len(s.Moves) != 60 || !strings.Contains(s.Notes[0], fmt.Sprint("costs ", s.Cost)) {
			t.Errorf("%+v: %+v with %q", limits, s.Summary, s.Notes)
		}
	}
}

// BenchmarkRandom proves five random instances of each kind and size, and
// reports the slowest and how many were not proved in five seconds.
func BenchmarkRandom(b *testing.B) {
	for kind, name := range []string{"plane", "symmetric", "detours", "asymmetric"} {
		for _, size := range []int{30, 50, 100} {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				var slowest time.Duration
				unproved := 0.0
				for b.Loop() {
					for seed := range uint64(5) {
						instance := randomCities(b, rand.New(rand.NewPCG(seed, 9)), size, kind, 1)
						s := puzzletest.Solve(b, instance, puzzles.Request{Limits: statespace.Limits{MoveTime: 5 * time.Second}})
						if slowest = max(slowest, s.Elapsed+s.Preparation); !s.Optimal {
							unproved++
						}
					}
				}
				b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
				b.ReportMetric(unproved/float64(b.N), "unproved")
			})
		}
	}
}

func file(text string) puzzles.Entry {
	return slices.Collect(tsp.Spec().Entries("test.tsp", text, puzzles.Env{}))[0]
}

func TestEveryFormat(t *testing.T) {
	const matrix, square = "0,1,2,3/1,0,4,5/2,4,0,6/3,5,6,0", "\nNODE_COORD_SECTION\n1 0 0\n2 30 0\n4 0 10.2\n3 30 10.2\n"
	explicit := func(format, numbers string) string {
		return "EXPLICIT\nEDGE_WEIGHT_FORMAT : " + format + "\nEDGE_WEIGHT_SECTION\n" + numbers + "\nEOF"
	}
	for _, c := range [][2]string{
		{explicit("FULL_MATRIX", "9999 1 2 3 1 9999 4 5 2 4 9999 6 3 5 6 9999"), matrix},
		{explicit("UPPER_ROW", "1 2 3\n4 5\n6"), matrix},
		{explicit("lower_col", "1 2 3 4 5 6"), matrix},
		{explicit("LOWER_ROW", "1 2 4 3 5 6"), matrix},
		{explicit("UPPER_COL", "1 2 4 3 5 6"), matrix},
		{explicit("UPPER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"), matrix},
		{explicit("UPPER_DIAG_COL", "0 1 0 2 4 0 3 5 6 0"), matrix},
		{"EUC_2D" + square, "0,30,32,10/"},
		{"CEIL_2D" + square, "0,30,32,11/"},
		{"MAN_2D" + square, "0,30,40,10/"},
		{"MAX_2D" + square, "0,30,30,10/"},
		{"ATT" + square, "0,10,11,4/"},
		{"EUC_3D\nNODE_COORD_SECTION\n1 0 0 0\n2 2 3 6\n3 0 0 1\n4 0 2 0", "0,7,1,2/"},
	} {
		if e := file("NAME: x\r\nDIMENSION: 4\n\nEDGE_WEIGHT_TYPE: " + c[0]); e.Err != nil || !strings.HasPrefix(e.Instance.Text(), c[1]) {
			t.Errorf("%q: %+v, want %s", c[0], e, c[1])
		}
	}
}

func TestAMatrixAsPeopleWriteIt(t *testing.T) {
	for _, text := range []string{
		"0 3 4\n3 0 5\n4 5 0\n", "Homework 2\n3\n\n- 3 4\n3 - 5\n4 5 -", ",A,B,C\r\nA,0,3,4\r\nB,3,0,5\r\nC,4,5,inf", "[[0, 3, 4], [3, 0, 5], [4, 5, 0]]",
		"[\n [0, 3, 4],\n [3, 0, 5],\n [4, 5, 0]\n]", "euc_2d 0,0/3,0/0,4", "My tours\n0,3,4/3,0,5/4,5,0",
	} {
		if got := puzzletest.Setup(t, tsp.Spec(), text).Text(); got != "0,3,4/3,0,5/4,5,0" {
			t.Errorf("%q reads as %s", text, got)
		}
	}
}

const header = "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT_SECTION\n"

func TestRefusals(t *testing.T) {
	puzzletest.Refuses(t, tsp.Spec(), map[string]string{"0,-1/1,0": "negative", "0,1/1": "row 2", "0,1/x,0": "such as 0,3,4/", "GEO 1,2/3": "city 2 has 1", "a.tsp": "files cannot be read"})
	for text, cause := range map[string]string{
		header + "1 2\n-3":                     "line 6: the distance -3 is negative",
		header + "1 2":                         "has 2 numbers",
		header + "1 2 x":                       `line 5: "x" is not a number`,
		header + "1 2 3\nFIXED_EDGES_SECTION":  "line 6",
		"TYPE: CVRP\n" + header:                "not TSP",
		"3\n0 1\n1 0":                          "says 3 cities, but 2 rows",
		"0 1 2\n1 0 x\n2 3 0":                  `row 2: "x" is not a number`,
		"DIMENSION: 20001":                     "2 to 20000",
		"DIMENSION: 2\nEDGE_WEIGHT_TYPE: XRAY": "not known",
		"DIMENSION: 2\nEDGE_WEIGHT_TYPE: ATT\nNODE_COORD_SECTION\n1 0 0\n1 1 1": "line 5: city 1 is repeated",
	} {
		if err := file(text).Err; err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: error %v, want one with %q", text, err, cause)
		}
	}
}

func FuzzTSP(f *testing.F) {
	puzzletest.Fuzz(f, tsp.Spec(), header+"1 2 3", "2\n- 1\n1 -", "[[0,1],\n[2,0]]", "ATT 0,0/1,5/9,9", "EUC_2D "+strings.Repeat("1,2/", tsp.MaxCities)+"3,4", "DIMENSION: 2\nEDGE_WEIGHT_TYPE: GEO\nNODE_COORD_SECTION\n1 0 0\n2 1.5 1")
}

func Example() {
	ctx := context.Background()
	cities, _ := tsp.New([][]float64{{0, 1, 5, 2}, {1, 0, 2, 5}, {5, 2, 0, 1}, {2, 5, 1, 0}})
	h, _ := cities.OneTree(ctx)
	result, _ := statespace.Search(ctx, cities, tsp.Tour{}, statespace.Options[tsp.Tour]{Heuristic: h})
	fmt.Println(result.Cost, result.Optimal)
	// Output: 6 true
}
