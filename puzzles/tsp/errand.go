package tsp

import (
	"math"
	"slices"
)

// errand is what is left of a tour, as a whole tour of fewer cities. Its city 0
// is home. If the tour is under way, city 1 is where it stands, and the leg from
// 0 to 1 is pinned, at no cost.
//
// Trees have no direction, so where the distances do, each city becomes two
// nodes, one to arrive at and one to leave from, with a pinned link between.
type errand struct {
	cities    []int // their numbers in the whole tour
	distance  [][]float64
	pinned    int
	symmetric bool
	longest   float64
	// grain divides every distance, or is 0.
	grain float64
}

func (c *Cities) errand(t Tour) *errand {
	e := &errand{cities: []int{0}, symmetric: true}
	if t.city != 0 {
		e.cities, e.pinned = append(e.cities, int(t.city)), 1
	}
	for city := 1; city < len(c.distance); city++ {
		if !t.hasEntered(city) {
			e.cities = append(e.cities, city)
		}
	}
	for i, from := range e.cities {
		row := make([]float64, len(e.cities))
		for j, to := range e.cities {
			if i != j && i+j != e.pinned {
				row[j] = c.distance[from][to]
				e.symmetric = e.symmetric && row[j] == c.distance[to][from]
			}
		}
		e.distance, e.longest = append(e.distance, row), max(e.longest, slices.Max(row))
	}
	if e.pinned == 1 && len(e.cities) == 2 {
		e.distance[1][0] = c.distance[t.city][0]
	}
	e.grain = grainOf(slices.Concat(e.distance...))
	return e
}

// grainOf returns the greatest number of up to six decimals that divides all of
// distances, or 0.
func grainOf(distances []float64) float64 {
	for scale := 1.0; scale <= 1e6; scale *= 10 {
		if slices.ContainsFunc(distances, func(d float64) bool { return math.Round(d*scale)/scale != d }) {
			continue
		}
		divisor := int64(0)
		for _, d := range distances {
			for rest := int64(math.Round(d * scale)); rest != 0 && divisor != 1; {
				divisor, rest = rest, divisor%rest
			}
		}
		return float64(divisor) / scale
	}
	return 0
}

func (e *errand) length(tour []int) (length float64) {
	for i, city := range tour[1:] {
		length += e.distance[tour[i]][city]
	}
	return length + e.distance[tour[len(tour)-1]][0]
}

// link joins two nodes. If cities have two nodes each, it leaves a for b.
type link struct{ a, b uint8 }

// maxNodes is the most nodes of an errand, which a link can name.
const maxNodes = 2 * MaxCities

// leaving returns the node that a city is left from. It is arrived at in the
// node of its own number.
func (e *errand) leaving(city int) int {
	if e.symmetric {
		return city
	}
	return city + len(e.distance)
}

func (e *errand) nodes() int { return e.leaving(len(e.distance)) }

func (e *errand) lengthOf(l link) float64 { return e.distance[int(l.a)-e.leaving(0)][l.b] }

// links returns those that every tour takes, and those that one may.
func (e *errand) links() (taken, open []link) {
	for from := range e.distance {
		for to := range e.distance {
			switch l := (link{uint8(e.leaving(from)), uint8(to)}); {
			case e.symmetric && from >= to:
			case from == to, from == 0 && to == e.pinned:
				taken = append(taken, l)
			default:
				open = append(open, l)
			}
		}
	}
	return taken, open
}

// tourAlong returns the cities of a ring of links in the order of travel.
func (e *errand) tourAlong(ring []link) (tour []int) {
	// The sum of a node's neighbours gives one of them from the other.
	var neighbours [maxNodes]int
	at := e.leaving(0) + e.pinned*(1-min(e.leaving(0), 1))
	for _, l := range ring {
		neighbours[l.a] += int(l.b)
		neighbours[l.b] += int(l.a)
		if at == 0 && l.a == 0 {
			at = int(l.b)
		}
	}
	tour = []int{0}
	for before := 0; at != 0; before, at = at, neighbours[at]-before {
		if at < len(e.distance) {
			tour = append(tour, at)
		}
	}
	return tour
}
