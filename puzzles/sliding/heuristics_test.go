package sliding

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/boyi-engine/boyi/statespace"
)

// distances returns the moves to the goal from the boards nearest to it, and
// those boards in order.
func distances(p *Puzzle, most int) (map[Board]int, []Board) {
	moves, boards := map[Board]int{p.goal: 0}, []Board{p.goal}
	for i := 0; i < len(boards) && len(boards) < most; i++ {
		for _, step := range p.Successors(boards[i], nil) {
			if _, known := moves[step.To]; !known {
				moves[step.To], boards = moves[boards[i]]+1, append(boards, step.To)
			}
		}
	}
	return moves, boards
}

func randomBoard(rng *rand.Rand, s shape) Board {
	b, _ := NewBoard(int(s.width), rng.Perm(s.cells()))
	return b
}

func idaStar(t *testing.T, p *Puzzle, b Board, h statespace.Heuristic[Board]) statespace.Result[Board] {
	t.Helper()
	r, err := statespace.Search(t.Context(), p, b, statespace.Options[Board]{Algorithm: statespace.IDAStar, Heuristic: h})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// checkWalk follows a random path, on which the walker's h must be Estimate's.
func checkWalk(t *testing.T, rng *rand.Rand, p *Puzzle, b Board, h statespace.Heuristic[Board]) {
	t.Helper()
	walker, slot := h.Walk(b), int32(0)
	for depth := range 100 {
		children, _ := walker.Visit(depth, slot, 1000, nil)
		if len(children) == 0 {
			return
		}
		c := children[rng.IntN(len(children))]
		b.slide(p.next[b.blank][c.Move])
		if slot = c.Slot; c.H != h.Estimate(b) {
			t.Fatalf("%v to %v: the walker says %v, and Estimate %v", b, p.goal, c.H, h.Estimate(b))
		}
	}
}

func TestEveryShapeAndGoalAgainstBreadthFirst(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	shapes := []shape{{2, 1}, {1, 5}, {2, 2}, {3, 2}, {2, 3}, {2, 4}, {3, 3}, {3, 3}, {3, 3}, {5, 2}}
	if !testing.Short() {
		shapes = append(shapes, shape{3, 4}, shape{5, 3}, shape{4, 4}, shape{4, 5}, shape{5, 5})
	}
	for _, s := range shapes {
		p := New(randomBoard(rng, s))
		patterns, err := p.Patterns(t.Context(), &Tables{})
		if err != nil {
			t.Fatal(err)
		}
		moves, boards := distances(p, 25_000)
		for range 30 {
			b, weaker := boards[rng.IntN(len(boards))], 0.0
			for i, h := range []statespace.Heuristic[Board]{p.Misplaced(), p.Manhattan(), p.LinearConflict(), patterns} {
				if got := h.Estimate(b); got < weaker || got > float64(moves[b]) {
					t.Fatalf("%v to %v: heuristic %d says %v, and the distance is %d", b, p.goal, i, got, moves[b])
				} else if i < 2 {
					weaker = got
				}
				if r := idaStar(t, p, b, h); !r.Optimal || r.Length != moves[b] {
					t.Fatalf("%v to %v with heuristic %d: %+v, want %d moves", b, p.goal, i, r.Summary, moves[b])
				}
				checkWalk(t, rng, p, p.Shuffle(rng), h)
			}
		}
	}
}

func TestParityIsExact(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 12))
	for _, s := range []shape{{4, 1}, {1, 3}, {2, 2}, {3, 2}, {2, 3}, {4, 2}, {2, 4}} {
		p := New(randomBoard(rng, s))
		moves, _ := distances(p, 1<<20)
		for range 200 {
			b := randomBoard(rng, s)
			if _, reachable := moves[b]; p.Unsolvable(b) == reachable {
				t.Fatalf("%v to %v: reachable is %v", b, p.goal, reachable)
			}
			if _, reachable := moves[p.Shuffle(rng)]; !reachable {
				t.Fatalf("a shuffle of %v is unsolvable", p.goal)
			}
		}
	}
}

// With all tiles in one group, the database holds the true distances.
func TestOneGroupIsExact(t *testing.T) {
	goal, _ := ParseBoard("0,1,2,3/4,5,6,7")
	d, err := buildDatabase(t.Context(), layout{goal.shape, ".aaaaaaa"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	p, tables := New(goal), &Tables{}
	tables.slot(keyOf(goal)).set.Store(&tableSet{database: d})
	h, _ := p.Patterns(t.Context(), tables)
	moves, _ := distances(p, 1<<20)
	for b, want := range moves {
		if got := int(h.Estimate(b)); got != min(want, p.away.total(&b)+2*maxSurplus) {
			t.Fatalf("%v: %d, want %d", b, got, want)
		}
	}
}

// The routes must reach every board in its fewest moves, and near the start
// by one route only.
func TestRoutesKeepAShortestPath(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 14))
	for _, s := range []shape{{3, 2}, {3, 3}, {4, 4}} {
		const depth = longRouteLength + 3
		all, _ := newRoutes(t.Context(), s, longRouteLength)
		p := New(randomBoard(rng, s))
		moves, _ := distances(p, 120_000)
		arrivals := map[Board]int{}
		var follow func(b Board, state uint32, made int)
		follow = func(b Board, state uint32, made int) {
			if distance, near := moves[b]; near && distance == made {
				arrivals[b]++
			}
			for _, way := range all[state].turns[:all[state].count] {
				if next := b; made < depth {
					next.slide(way.to)
					follow(next, way.route, made+1)
				}
			}
		}
		follow(p.goal, uint32(p.goal.blank), 0)
		for b, distance := range moves {
			if distance <= depth && arrivals[b] == 0 || distance <= longRouteLength && arrivals[b] > 1 {
				t.Fatalf("%d routes of %d moves lead from %v to %v", arrivals[b], distance, p.goal, b)
			}
		}
	}
}

func TestLayoutsAreValid(t *testing.T) {
	for n := range MaxCells * MaxCells {
		s := shape{uint8(1 + n%MaxCells), uint8(1 + n/MaxCells)}
		for blank := 0; blank < s.cells() && 2 <= s.cells() && s.cells() <= MaxCells; blank++ {
			large, stored := largeLayout(s, blank)
			if small := smallLayout(s, blank); !small.valid() || small.blank() != blank || stored && !large.valid() {
				t.Errorf("%v with the blank at %d: %q and %q", s, blank, small.groups, large.groups)
			}
		}
	}
}

func TestACancelledBuildKeepsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	goal, tables := Board{shape: shape{5, 5}}.Solved(), &Tables{}
	if _, err := New(goal).Patterns(ctx, tables); !errors.Is(err, context.Canceled) || tables.ready(goal) != nil {
		t.Errorf("error %v", err)
	}
}
