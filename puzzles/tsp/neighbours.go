package tsp

import (
	"cmp"
	"slices"
)

// neighbour is a city that is worth going to from another.
type neighbour struct {
	city     int
	distance float64
}

// shortlist keeps the nearest of the cities offered, as many as it has room for.
type shortlist []neighbour

func (l *shortlist) wants(distance float64) bool {
	return len(*l) < cap(*l) || distance < (*l)[len(*l)-1].distance
}

func (l *shortlist) offer(n neighbour) {
	if !l.wants(n.distance) {
		return
	}
	list := (*l)[:min(len(*l)+1, cap(*l))]
	at := len(list) - 1
	for ; at > 0 && list[at-1].distance > n.distance; at-- {
		list[at] = list[at-1]
	}
	list[at], *l = n, list
}

// neighbours returns a few for each city, the nearest first. Where cities have
// places, they include the nearest in each quadrant, which join up clusters.
func (s *space) neighbours(root *region) [][]neighbour {
	const nearest, inQuadrant, withoutPlaces = 5, 2, 10
	all := make([][]neighbour, s.size)
	for city := range all {
		list := make(shortlist, 0, nearest)
		if s.places == nil {
			list = make(shortlist, 0, withoutPlaces)
		}
		gather := func(holds func(b *box) bool) {
			s.around(city, root, 0, func(r *region, floor float64) bool { return !list.wants(floor) || holds != nil && !holds(&r.box) }, func(other int) {
				if holds == nil || holds(&box{s.places[other], s.places[other]}) {
					list.offer(neighbour{other, s.distance(city, other)})
				}
			})
			all[city] = append(all[city], list...)
		}
		gather(nil)
		for quadrant := 0; quadrant < 4 && s.places != nil; quadrant++ {
			list = list[:0:inQuadrant]
			gather(func(b *box) bool { return b.meets(&s.places[city], quadrant) })
		}
		slices.SortFunc(all[city], func(a, b neighbour) int { return cmp.Or(cmp.Compare(a.distance, b.distance), a.city-b.city) })
		all[city] = slices.Compact(all[city])
	}
	return all
}

// meets reports whether the box reaches into a quadrant around p, which leaves out p itself.
func (b *box) meets(p *point, quadrant int) bool {
	switch x, y := p[0], p[1]; quadrant {
	case 0:
		return b.high[0] > x && b.high[1] >= y
	case 1:
		return b.low[0] <= x && b.high[1] > y
	case 2:
		return b.low[0] < x && b.low[1] <= y
	default:
		return b.high[0] >= x && b.low[1] < y
	}
}
