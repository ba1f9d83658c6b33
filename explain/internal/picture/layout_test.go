package picture

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// randomPicture is a tree or a strip, perhaps with further edges of any kind.
func randomPicture(rng *rand.Rand) *Picture {
	p := New("random")
	p.ByDistance, p.MayTurn = rng.IntN(2) == 0, rng.IntN(2) == 0
	words := func() string { return strings.Repeat("W", rng.IntN(3)*rng.IntN(5)) }
	labelled, reach := rng.IntN(2) == 0, []int{2, 4, 100}[rng.IntN(3)]
	join := func(from, to int) {
		e := Edge{From: from, To: to}
		if labelled {
			e.Label = words()
		}
		p.AddEdge(e)
	}
	for n := range 1 + rng.IntN(30) {
		p.AddNode(Node{Label: words(), Look: Look{Notes: slices.Repeat([]string{words()}, rng.IntN(3))}})
		if n > 0 {
			join(n-1-rng.IntN(min(n, reach)), n)
		}
	}
	for range rng.IntN(2) * rng.IntN(12) {
		join(rng.IntN(len(p.Nodes)), rng.IntN(len(p.Nodes)))
	}
	return p
}

func (b box) overlaps(other box) bool {
	const touch = 0.01
	return math.Abs(b.centre.x-other.centre.x) < (b.size.x+other.size.x)/2-touch &&
		math.Abs(b.centre.y-other.centre.y) < (b.size.y+other.size.y)/2-touch
}

func TestNothingOverlaps(t *testing.T) {
	folded := 0
	for seed := range uint64(400) {
		p := randomPicture(rand.New(rand.NewPCG(seed, 0)))
		l := p.layout()
		boxes := slices.Clone(l.nodes)
		for _, r := range l.routes {
			if r.words.size.y > 0 {
				boxes = append(boxes, r.words)
			}
		}
		for i, b := range boxes {
			if slices.ContainsFunc(boxes[:i], b.overlaps) {
				t.Fatalf("seed %d: box %d overlaps another", seed, i)
			}
			if low, high := b.centre.plus(point{-b.size.x / 2, -b.size.y / 2}), b.centre.plus(point{b.size.x / 2, b.size.y / 2}); min(low.x, low.y) < -0.01 || high.x > l.size.x+0.01 || high.y > l.size.y+0.01 {
				t.Fatalf("seed %d: box %d, %v, leaves the page of %v", seed, i, b, l.size)
			}
		}
		for e, r := range l.routes {
			for i := 1; i < len(r.points); i++ {
				a, b := r.points[i-1], r.points[i]
				for along := 0.0; along < math.Hypot(b.x-a.x, b.y-a.y); along += 5 {
					if slices.ContainsFunc(l.nodes, box{centre: a.towards(b, along, 0)}.overlaps) {
						t.Fatalf("seed %d: edge %d runs over a node", seed, e)
					}
				}
			}
			if slices.ContainsFunc(l.routes[:e], func(other route) bool { return slices.Equal(other.points, r.points) }) {
				t.Fatalf("seed %d: edge %d hides another", seed, e)
			}
			if from, to := p.Edges[e].From, p.Edges[e].To; l.across && l.rows[from] < l.rows[to] && l.nodes[from].centre.x > l.nodes[to].centre.x {
				folded++
			}
		}
	}
	if folded == 0 {
		t.Error("no picture was folded, so folding is untested")
	}
}

func TestTreeKeepsItsOrderAndCentresParents(t *testing.T) {
	p := New("tree")
	p.AddNode(Node{})
	for _, parent := range []int{0, 0, 0, 1, 1, 3, 3, 3} {
		p.AddEdge(Edge{From: parent, To: p.AddNode(Node{})})
	}
	l := p.layout()
	x := func(n int) float64 { return l.nodes[n].centre.x }
	if !slices.IsSorted([]float64{x(1), x(2), x(3)}) || !slices.IsSorted([]float64{x(4), x(5), x(6), x(7), x(8)}) || x(0) != (x(1)+x(3))/2 || x(3) != x(7) {
		t.Errorf("the nodes stand at %v", l.nodes)
	}
}
