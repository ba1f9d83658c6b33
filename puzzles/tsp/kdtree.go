package tsp

import (
	"cmp"
	"math"
	"slices"
)

// box is the smallest one that holds some places.
type box struct{ low, high point }

// boxOf returns the box of the places of cities, or of all if that is nil.
func boxOf(places []point, cities []int) box {
	inf := math.Inf(1)
	b := box{point{inf, inf, inf}, point{-inf, -inf, -inf}}
	include := func(p point) {
		for axis, x := range p {
			b.low[axis], b.high[axis] = min(b.low[axis], x), max(b.high[axis], x)
		}
	}
	for _, city := range cities {
		include(places[city])
	}
	for i := 0; cities == nil && i < len(places); i++ {
		include(places[i])
	}
	return b
}

// gaps returns how far p lies outside the box along each axis.
func (b *box) gaps(p *point) (gaps point) {
	for axis := range p {
		if p[axis] < b.low[axis] {
			gaps[axis] = b.low[axis] - p[axis]
		} else if p[axis] > b.high[axis] {
			gaps[axis] = p[axis] - b.high[axis]
		}
	}
	return gaps
}

// region is a node of a k-d tree. Cities without places are all in one leaf.
type region struct {
	box
	cities []int
	halves [2]*region
	// A search for spanning trees notes the least toll here, and the group that all the cities are in, or -1.
	toll  float64
	group int32
}

func (s *space) regions() *region { return s.divide(numbers(s.size)) }

func numbers(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func (s *space) divide(cities []int) *region {
	const leafSize = 8
	r := &region{cities: cities}
	if s.places == nil {
		return r
	}
	if r.box = boxOf(s.places, cities); len(cities) > leafSize {
		widest := 0
		for axis := range r.low {
			if r.high[axis]-r.low[axis] > r.high[widest]-r.low[widest] {
				widest = axis
			}
		}
		slices.SortFunc(cities, func(a, b int) int { return cmp.Compare(s.places[a][widest], s.places[b][widest]) })
		r.halves = [2]*region{s.divide(cities[:len(cities)/2]), s.divide(cities[len(cities)/2:])}
	}
	return r
}

// around visits the other cities of r, the nearer halves first. It leaves out
// each region that skip rejects, given a distance that nothing there is below.
func (s *space) around(city int, r *region, floor float64, skip func(r *region, floor float64) bool, visit func(other int)) {
	if skip(r, floor) {
		return
	}
	if r.halves[0] == nil {
		for _, other := range r.cities {
			if other != city {
				visit(other)
			}
		}
		return
	}
	floors := [2]float64{s.floor(r.halves[0].gaps(&s.places[city])), s.floor(r.halves[1].gaps(&s.places[city]))}
	first := 0
	if floors[1] < floors[0] {
		first = 1
	}
	s.around(city, r.halves[first], floors[first], skip, visit)
	s.around(city, r.halves[1-first], floors[1-first], skip, visit)
}
