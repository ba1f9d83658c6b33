package tsp

import (
	"math"
	"slices"
)

// leg is a way from one city to another.
type leg struct {
	from, to int32
	distance float64
}

// sparseBound is Held and Karp's bound for too many cities to weigh every leg at
// each step. Tolls are adjusted on the legs between neighbours; only a 1-tree over
// all legs, which the k-d tree finds, counts as a bound.
type sparseBound struct {
	*space
	root *region
	legs []leg
	// tolls has one for arriving at each city. Where distances have a direction, those for leaving follow.
	tolls  []float64
	offset int32
	// tree is the last 1-tree: a spanning tree of the cities but 0, and two legs at 0.
	tree []leg
	// Borůvka's method joins the cities into groups, each by its cheapest leg out.
	group    []int32
	cheapest []leg
	least    []float64
	crossing []leg
}

// lowerBound returns a cost that no tour is below. It takes about so many steps,
// unless ended reports true first. Tour is a short one.
func lowerBound(s *space, root *region, near [][]neighbour, tour []int, steps int, ended func() bool) float64 {
	length := s.length(tour)
	if s.size <= 3 {
		return length * float64(bit(s.symmetric || s.pinned))
	}
	b := newSparseBound(s, root, near, tour)
	const rounds = 4
	best, direction := b.exact(), make([]float64, len(b.tolls))
	// The step shrinks to a hundredth on the way.
	step, decay := 0.1*length/float64(s.size), math.Pow(0.01, 1/float64(steps))
	for range rounds {
		if ended() || b.rounded(best) >= length {
			break
		}
		b.legs = append(b.legs, b.tree...)
		for i := 0; i < steps/rounds && !ended(); i++ {
			b.adjust(direction, step)
			b.span(b.offerSparse)
			step *= decay
		}
		best = max(best, b.exact())
	}
	return min(b.rounded(best), length)
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (b *sparseBound) rounded(bound float64) float64 {
	if b.whole {
		bound = math.Ceil(bound)
	}
	return max(bound, 0)
}

func newSparseBound(s *space, root *region, near [][]neighbour, tour []int) *sparseBound {
	b := &sparseBound{space: s, root: root, offset: int32(s.size * bit(!s.symmetric))}
	b.tolls, b.group = make([]float64, s.size+int(b.offset)), make([]int32, s.size)
	b.cheapest, b.least = make([]leg, s.size), make([]float64, s.size)
	for i, from := range tour {
		// With a tour among the legs, the tolls cannot grow without end.
		b.legs = append(b.legs, b.leg(from, tour[(i+1)%len(tour)]))
		for _, n := range near[from] {
			if !s.symmetric || from < n.city || !slices.ContainsFunc(near[n.city], func(back neighbour) bool { return back.city == from }) {
				b.legs = append(b.legs, b.leg(from, n.city))
			}
		}
	}
	return b
}

func (b *sparseBound) leg(from, to int) leg { return leg{int32(from), int32(to), b.distance(from, to)} }

func (b *sparseBound) tolled(l leg) float64 {
	return l.distance + b.tolls[l.from+b.offset] + b.tolls[l.to]
}

// degree is how many of a tour's legs pay each toll.
func (b *sparseBound) degree() float64 { return float64(1 + bit(b.symmetric)) }

// adjust raises the tolls that the tree pays too often, and lowers the others.
func (b *sparseBound) adjust(direction []float64, step float64) {
	const momentum = 0.5
	for i := range direction {
		direction[i] = momentum*direction[i] - b.degree()
	}
	for _, l := range b.tree {
		direction[l.from+b.offset]++
		direction[l.to]++
	}
	for i, way := range direction {
		b.tolls[i] += step * way
	}
}

// exact returns the bound that the tolls give, less more than its rounding errors.
func (b *sparseBound) exact() (bound float64) {
	b.span(b.offerAll)
	size := 0.0
	for _, l := range b.tree {
		bound, size = bound+b.tolled(l), size+l.distance+math.Abs(b.tolls[l.from+b.offset])+math.Abs(b.tolls[l.to])
	}
	for _, toll := range b.tolls {
		bound, size = bound-b.degree()*toll, size+2*math.Abs(toll)
	}
	return bound - 1e-15*float64(b.size)*size
}

// span finds the cheapest 1-tree of the legs that offer knows of.
func (b *sparseBound) span(offer func(first bool)) {
	b.tree = b.tree[:0]
	for city := range b.group {
		b.group[city] = int32(city)
	}
	for first := true; len(b.tree) < b.size-2; first = false {
		for g := range b.least {
			b.least[g] = math.Inf(1)
		}
		offer(first)
		for g, l := range b.cheapest {
			if g == 0 || math.IsInf(b.least[g], 1) {
				continue
			}
			if from, to := b.find(l.from), b.find(l.to); from != to {
				b.group[from], b.tree = to, append(b.tree, l)
			}
		}
		for city := range b.group {
			b.group[city] = b.find(int32(city))
		}
	}
	b.joinHome()
}

func (b *sparseBound) find(city int32) int32 {
	for b.group[city] != city {
		b.group[city], city = b.group[b.group[city]], b.group[city]
	}
	return city
}

func (b *sparseBound) offer(group int32, l leg, cost float64) {
	if cost < b.least[group] {
		b.least[group], b.cheapest[group] = cost, l
	}
}

func (b *sparseBound) offerSparse(first bool) {
	legs := b.crossing
	if first {
		legs = b.legs
	}
	b.crossing = b.crossing[:0]
	for _, l := range legs {
		if from, to := b.group[l.from], b.group[l.to]; from != to && from != 0 && to != 0 {
			cost := b.tolled(l)
			b.offer(from, l, cost)
			b.offer(to, l, cost)
			b.crossing = append(b.crossing, l)
		}
	}
}

func (b *sparseBound) offerAll(bool) {
	b.survey(b.root)
	for _, city := range b.root.cities {
		own := b.group[city]
		if city == 0 {
			continue
		}
		b.around(city, b.root, math.Inf(-1), func(r *region, floor float64) bool {
			return r.group == own || floor+b.tolls[city]+r.toll >= b.least[own]
		}, func(other int) {
			if group := b.group[other]; group != own && other != 0 {
				l := b.leg(city, other)
				b.offer(own, l, b.tolled(l))
				b.offer(group, l, b.tolled(l))
			}
		})
	}
}

// survey notes the least toll and the common group of r and the regions in it.
func (b *sparseBound) survey(r *region) {
	r.toll, r.group = math.Inf(1), b.group[r.cities[0]]
	include := func(toll float64, group int32) {
		if r.toll = min(r.toll, toll); group != r.group {
			r.group = -1
		}
	}
	if r.halves[0] == nil {
		for _, city := range r.cities {
			include(b.tolls[city], b.group[city])
		}
		return
	}
	for _, half := range r.halves {
		b.survey(half)
		include(half.toll, half.group)
	}
}

// joinHome adds the cheapest leg out of city 0, and the cheapest other one into it.
func (b *sparseBound) joinHome() {
	cheapest := func(except int32, legAt func(city int) leg) (best leg) {
		least := math.Inf(1)
		for city := 1; city < b.size; city++ {
			if l := legAt(city); int32(city) != except && b.tolled(l) < least {
				best, least = l, b.tolled(l)
			}
		}
		return best
	}
	out := leg{0, 1, 0}
	if !b.pinned {
		out = cheapest(0, func(city int) leg { return b.leg(0, city) })
	}
	// With directions, the city that is best to go to may be needed for the way back.
	b.tree = append(b.tree, out, cheapest(out.to*int32(bit(b.symmetric)), func(city int) leg { return b.leg(city, 0) }))
}
