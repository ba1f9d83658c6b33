package river_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/internal/testkit/puzzletest"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/river"
	"github.com/boyi-engine/boyi/statespace"
)

func TestMissionariesStateSpace(t *testing.T) {
	p, legal := river.Missionaries{Pairs: 3, Seats: 2}, 0
	for n := range int32(32) {
		if p.Legal(river.Bank{Missionaries: n / 8, Cannibals: n / 2 % 4, Boat: n%2 == 1}) {
			legal++
		}
	}
	instance := puzzletest.Setup(t, river.MissionariesSpec(), "3,2")
	g := instance.Explore(t.Context(), 100)
	operators := slices.Compact(slices.Sorted(slices.Values(g.MoveTexts)))
	if legal != 20 || len(g.States) != 16 || len(operators) != 10 {
		t.Errorf("%d legal, %d reachable, operators %v; want 20, 16 and 10", legal, len(g.States), operators)
	}
	if s := puzzletest.Optimum(t, instance, puzzles.Request{Count: true}, 11); s.Solutions != 4 {
		t.Errorf("%d shortest solutions, want 4", s.Solutions)
	}
}

func TestOtherMissionaries(t *testing.T) {
	for text, want := range map[string]float64{
		"4,2": puzzletest.NoSolution, "6,3": puzzletest.NoSolution, "1,1": puzzletest.NoSolution,
		"4,3": 9, "5,3": 11, "6,4": 9, "100,4": 197,
	} {
		for _, algorithm := range []string{"", "bfs"} {
			puzzletest.Optimum(t, puzzletest.Setup(t, river.MissionariesSpec(), text), puzzles.Request{Algorithm: algorithm}, want)
		}
	}
}

// everyLoad tries each load against the rules as they are stated.
func everyLoad(p river.Missionaries, b river.Bank) (next []river.Bank) {
	safe := func(m, c int32) bool { return m >= 0 && c >= 0 && (m == 0 || m >= c) }
	n, sign := int32(p.Pairs), map[bool]int32{true: -1, false: 1}[b.Boat]
	for x := range n + 1 {
		for y := range n + 1 {
			m, c := b.Missionaries+sign*x, b.Cannibals+sign*y
			if x+y > 0 && int(x+y) <= p.Seats && safe(x, y) && safe(m, c) && safe(n-m, n-c) {
				next = append(next, river.Bank{Missionaries: m, Cannibals: c, Boat: !b.Boat})
			}
		}
	}
	return next
}

func TestMissionariesAgainstBruteForce(t *testing.T) {
	for n := range 64 {
		p := river.Missionaries{Pairs: 1 + n/8, Seats: 1 + n%8}
		for _, b := range statespace.Explore(t.Context(), p, p.Start(), 1000).States {
			var got []river.Bank
			for _, step := range p.Successors(b, nil) {
				got = append(got, step.To)
			}
			if want := everyLoad(p, b); !slices.Equal(got, want) {
				t.Fatalf("%+v at %+v: %v, want %v", p, b, got, want)
			}
			r, err := statespace.Search(t.Context(), p, b, statespace.Options[river.Bank]{Algorithm: statespace.BreadthFirst})
			if err != nil || r.Optimal && p.Crossings(b) > r.Cost {
				t.Fatalf("%+v at %+v: h is %v, the cost %v; %v", p, b, p.Crossings(b), r.Cost, err)
			}
		}
	}
}

func TestFarmer(t *testing.T) {
	legal := 0
	for party := range river.All + 1 {
		if (river.Farmer{}).Legal(party) {
			legal++
		}
	}
	s := puzzletest.Optimum(t, puzzletest.Setup(t, river.FarmerSpec(), ""), puzzles.Request{Count: true}, 7)
	if river.All+1 != 16 || legal != 10 || s.Solutions != 2 {
		t.Errorf("%d legal states and %d shortest solutions, want 10 and 2", legal, s.Solutions)
	}
}

func TestRefusals(t *testing.T) {
	puzzletest.Refuses(t, river.MissionariesSpec(), map[string]string{"3": "pairs and of seats", "0,2": "pairs", "3,x": "seats", "3,2 moves L(2,0)": "illegal"})
	puzzletest.Refuses(t, river.FarmerSpec(), map[string]string{"3": "no instance text", "moves Lf": "a legal one is Ls"})
}

func FuzzMissionaries(f *testing.F) { puzzletest.Fuzz(f, river.MissionariesSpec(), "5 3 moves l(0,2)") }

func FuzzFarmer(f *testing.F) { puzzletest.Fuzz(f, river.FarmerSpec(), "startpos moves Ls Rm") }

func Example() {
	p := river.Missionaries{Pairs: 5, Seats: 3}
	result, _ := statespace.Search(context.Background(), p, p.Start(), statespace.Options[river.Bank]{})
	fmt.Println(result.Length, "crossings")
	// Output: 11 crossings
}
