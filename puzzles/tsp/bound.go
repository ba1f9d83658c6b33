package tsp

import (
	"context"
	"math"
	"slices"

	"github.com/boyi-engine/boyi/internal/searchkit/meter"
	"github.com/boyi-engine/boyi/statespace"
)

// bound estimates the rest of a tour as a spanning tree of the cities to come,
// plus the cheapest edges that join it to the present city and to home.
//
// Adding a toll for each end of an edge changes all tours alike, but not all
// trees, so any tolls give a lower bound (Held and Karp).
type bound struct {
	*Cities
	tolls []float64
	// tolled holds the lesser distance between each two cities, with both tolls.
	tolled [][MaxCities]float64
}

func newBound(c *Cities) *bound {
	b := &bound{Cities: c, tolls: make([]float64, len(c.distance)), tolled: make([][MaxCities]float64, len(c.distance))}
	b.applyTolls()
	return b
}

func (b *bound) applyTolls() {
	for i, row := range b.distance {
		for j, d := range row {
			b.tolled[i][j] = min(d, b.distance[j][i]) + b.tolls[i] + b.tolls[j]
		}
	}
}

// SpanningTree returns the admissible heuristic that joins the cities to come
// by a minimum spanning tree.
func (c *Cities) SpanningTree() statespace.Heuristic[Tour] { return newBound(c).heuristic() }

// OneTree returns a much stronger admissible heuristic than [Cities.SpanningTree],
// with tolls that push the tree towards a tour. It sets them now, and returns an
// error if ctx ends first.
func (c *Cities) OneTree(ctx context.Context) (statespace.Heuristic[Tour], error) {
	const (
		rounds = 1000
		// The step shrinks to a ten-thousandth over the rounds.
		decay = 0.991
	)
	b := newBound(c)
	ended := meter.Watch(ctx)
	degree := make([]int, len(c.distance))
	best := b.tree(Tour{}, degree)
	bestTolls, step := slices.Clone(b.tolls), 0.1*best/float64(len(degree))
	for range rounds {
		if err := ended(); err != nil {
			return statespace.Heuristic[Tour]{}, err
		}
		if !slices.ContainsFunc(degree, func(d int) bool { return d != 2 }) {
			break
		}
		for city, d := range degree {
			b.tolls[city] += step * float64(d-2)
		}
		step *= decay
		b.applyTolls()
		clear(degree)
		if length := b.tree(Tour{}, degree); length > best {
			best = length
			copy(bestTolls, b.tolls)
		}
	}
	b.tolls = bestTolls
	b.applyTolls()
	return b.heuristic(), nil
}

func (b *bound) heuristic() statespace.Heuristic[Tour] {
	// Rounding errors must not lift the bound above the true cost.
	slack := 0.0
	for _, toll := range b.tolls {
		slack += 1e-12 * math.Abs(toll)
	}
	return statespace.Heuristic[Tour]{Admissible: true, Estimate: func(t Tour) float64 {
		switch int(t.steps) {
		case len(b.distance):
			return 0
		case len(b.distance) - 1:
			return b.distance[t.city][0]
		}
		var degree [MaxCities]int
		h := max(b.tree(t, degree[:])*(1-1e-13)-slack, 0)
		if b.whole {
			return math.Ceil(h)
		}
		return h
	}}
}

// tree returns the bound for t, which has a city to come, and adds the number
// of its edges at each city to degree. It grows the tree by Prim's algorithm.
func (b *bound) tree(t Tour, degree []int) float64 {
	var cities [MaxCities]uint8
	outside := cities[:0]
	length := -b.tolls[t.city] - b.tolls[0]
	for city := 1; city < len(b.distance); city++ {
		if !t.hasEntered(city) {
			outside = append(outside, uint8(city))
			length -= 2 * b.tolls[city]
		}
	}
	join := func(i, j uint8) {
		length += b.tolled[i][j%MaxCities]
		degree[i]++
		degree[j]++
	}
	first := b.nearest(t.city, outside, noCity)
	join(t.city, first)
	if t.city != 0 || len(outside) == 1 {
		first = noCity
	}
	join(0, b.nearest(0, outside, first))

	var gap [MaxCities]float64
	var link [MaxCities]uint8
	for i := range outside {
		gap[i] = math.Inf(1)
	}
	for n := len(outside) - 1; n > 0; n-- {
		newest, closest := outside[n], 0
		row := &b.tolled[newest]
		for i, city := range outside[:n] {
			if d := row[city%MaxCities]; d < gap[i] {
				gap[i], link[i] = d, newest
			}
			if gap[i] < gap[closest] {
				closest = i
			}
		}
		join(link[closest], outside[closest])
		outside[closest], outside[n-1] = outside[n-1], outside[closest]
		gap[closest], link[closest] = gap[n-1], link[n-1]
	}
	return length
}

const noCity = math.MaxUint8

// nearest returns the one of cities, other than except, that is nearest to from.
func (b *bound) nearest(from uint8, cities []uint8, except uint8) (nearest uint8) {
	least := math.Inf(1)
	for _, city := range cities {
		if d := b.tolled[from][city]; d < least && city != except {
			least, nearest = d, city
		}
	}
	return nearest
}
