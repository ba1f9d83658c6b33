package statespace

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// The f of a new entry is near that of the last to leave: mostly above it, as in
// A*, but sometimes below it or far beyond the calendar.
func TestOpenGivesTheLeastEntry(t *testing.T) {
	postponed := 0
	for seed := range uint64(40) {
		rng := rand.New(rand.NewPCG(seed, 1))
		isStale := func(e entry) bool { return e.node()%7 == 0 }
		o := openList{isStale: isStale}
		unit, f := []float64{1, 0.1, 1e-9, 1e90}[seed%4], 0.0
		var want []entry
		for node := int32(0); node < 3000 || len(want) > 0; {
			for pushes := rng.IntN(4); pushes > 0 && node < 3000; pushes-- {
				rise := []float64{0, 2, 1.4, rng.Float64(), 3 * rng.Float64(), -rng.Float64(), 1e4}[rng.IntN(5+int(seed%3))]
				e := newEntry(max(f+rise*unit, 0), rng.Int32N(5), node)
				if node++; !isStale(e) {
					at, _ := slices.BinarySearchFunc(want, e, func(a, b entry) int { return int(less(b, a)) - int(less(a, b)) })
					want = slices.Insert(want, at, e)
				}
				o.push(e)
			}
			got, ok := o.pop()
			for ok && isStale(got) {
				got, ok = o.pop()
			}
			if ok != (len(want) > 0) || ok && got != want[0] {
				t.Fatalf("seed %d: got %v, %t; want the first of %v", seed, got, ok, want[:min(len(want), 1)])
			}
			if ok {
				want, f = want[1:], got.f()
			}
			if o.later != nil && o.later.waiting > 0 {
				postponed++
			}
		}
	}
	if postponed < 10_000 {
		t.Errorf("entries waited in a calendar at only %d steps", postponed)
	}
}
