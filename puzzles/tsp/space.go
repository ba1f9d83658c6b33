package tsp

import "math"

// space is cities and their distances, which need not fit in a matrix.
type space struct {
	size     int
	distance func(from, to int) float64
	// places, if set, put each city where floor can bound its distances: none is
	// nearer than floor of the gaps between two places.
	places []point
	floor  func(gaps point) float64
	// longest is at least the longest distance.
	longest          float64
	symmetric, whole bool
	// pinned says that every tour starts with the leg from city 0 to city 1, at no cost.
	pinned bool
}

func matrixSpace(distance [][]float64) *space {
	s := &space{size: len(distance), distance: func(from, to int) float64 { return distance[from][to] }, symmetric: true, whole: true}
	for i, row := range distance {
		for j, d := range row {
			if i != j {
				s.longest, s.symmetric, s.whole = max(s.longest, d), s.symmetric && d == distance[j][i], s.whole && d == math.Trunc(d)
			}
		}
	}
	return s
}

func pointSpace(m metric, points []point) *space {
	s := &space{size: len(points), places: points, symmetric: true, whole: true}
	s.distance = func(from, to int) float64 { return m.measure(&points[from], &points[to]) }
	s.floor = func(gaps point) float64 { return m.measure(&point{}, &gaps) }
	if m.name == "GEO" {
		s.places, s.longest = make([]point, len(points)), 4*earthRadius
		for i, p := range points {
			s.places[i] = onGlobe(p)
		}
		// A chord is shorter than its arc, by more than any rounding here.
		s.floor = func(gaps point) float64 { return math.Sqrt(squared(&point{}, &gaps)) - 0.01 }
		return s
	}
	whole := boxOf(points, nil)
	s.longest = m.measure(&whole.low, &whole.high)
	return s
}

// among returns the space of some of the cities, numbered in their order.
func (s *space) among(cities []int) *space {
	part := *s
	part.size, part.places = len(cities), nil
	part.distance = func(from, to int) float64 { return s.distance(cities[from], cities[to]) }
	for _, city := range cities[:min(len(cities), len(s.places))] {
		part.places = append(part.places, s.places[city])
	}
	return &part
}

// length returns the cost of a tour that starts at city 0.
func (s *space) length(tour []int) (length float64) {
	for i, city := range tour {
		if i > 0 || !s.pinned {
			length += s.distance(city, tour[(i+1)%len(tour)])
		}
	}
	return length
}
