package tsp

import (
	"math"
	"slices"

	"github.com/boyi-engine/boyi/statespace"
)

// effort says how long to adjust tolls: in rounds of so many steps, for as long
// as each closes that share of the gap between the bound and the best tour.
type effort struct {
	steps    int
	progress float64
}

// offer appends a step to t, unless its bound shows that t holds no shorter tour.
func (b *branching) offer(buf []statespace.Step[*tours], t *tours, e effort) []statespace.Step[*tours] {
	for gap := math.Inf(1); ; gap = b.length - t.bound {
		if !t.deduce(b.nodes()) || !b.load(t) {
			return buf
		}
		tolls, bound := b.ascend(t, e.steps)
		if t.bound = max(t.bound, bound); t.bound > b.cutoff() || b.isRing() {
			return buf
		}
		if b.length-t.bound >= (1-e.progress)*gap || b.ended() {
			break
		}
		t.open = b.affordable(tolls, b.cutoff()-bound, t.open[:0])
	}
	t.open, t.disputed = slices.Clone(t.open), b.dispute()
	b.held += t.bytes()
	return append(buf, statespace.Step[*tours]{To: t})
}

// ascend raises the tolls of nodes with too many links and lowers the others.
// It keeps the best tolls in t, and leaves their tree in the forest.
func (b *branching) ascend(t *tours, steps int) (best *[maxNodes]float64, bound float64) {
	const (
		// A stride of 1 would close the gap if the bound kept its slope.
		firstStride = 1.5
		decay       = 0.96
		momentum    = 0.6
	)
	var tolls, direction [maxNodes]float64
	copy(tolls[:], t.tolls)
	bound = math.Inf(-1)
	for step, stride := 0, firstStride; step < steps && (step == 0 || !b.ended()); step++ {
		length := b.grow(&tolls) - b.roundingOf(tolls[:b.nodes()])
		if length > b.cutoff() {
			return &tolls, length
		}
		if b.isRing() {
			b.adopt(t)
			return &tolls, length
		}
		if length > bound {
			bound = length
			copy(t.tolls, tolls[:])
		} else {
			stride *= decay
		}
		norm := 0.0
		for node, excess := range b.excess[:b.nodes()] {
			direction[node] = momentum*direction[node] + (1-momentum)*float64(excess)
			norm += float64(excess) * float64(excess)
		}
		for node, way := range direction[:b.nodes()] {
			tolls[node] += stride * (b.length - length) / norm * way
		}
	}
	copy(tolls[:], t.tolls)
	b.grow(&tolls)
	return &tolls, bound
}

// roundingOf returns more than the rounding errors of a bound under tolls.
func (b *branching) roundingOf(tolls []float64) float64 {
	size := b.length
	for _, toll := range tolls {
		size += 4 * math.Abs(toll)
	}
	return 1e-13 * size
}

// isRing reports whether the last tree is a tour, and so the shortest of its set.
func (b *branching) isRing() bool {
	return !slices.ContainsFunc(b.excess[:b.nodes()], func(excess int16) bool { return excess != 0 })
}

// adopt makes the last tree, a ring, the best tour if it is shorter.
func (b *branching) adopt(t *tours) {
	ring := slices.Clone(t.taken)
	for _, a := range b.chosen {
		ring = append(ring, a.link)
	}
	if tour := b.tourAlong(ring); b.errand.length(tour) < b.length {
		b.best, b.length = tour, b.errand.length(tour)
	}
}
