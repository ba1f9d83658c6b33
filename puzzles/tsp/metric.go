package tsp

import (
	"math"
	"strings"
)

// point has a third coordinate of 0 in a plane.
type point [3]float64

// metric is one of TSPLIB's distance functions, under which a city has so many coordinates.
type metric struct {
	name    string
	measure func(a, b *point) float64
	axes    int
}

// metricOf returns the metric of that name, whose measure is nil if there is none.
func metricOf(name string) metric {
	m := metric{name: name, axes: 2 + bit(strings.HasSuffix(name, "_3D"))}
	switch name {
	case "EUC_2D", "EUC_3D":
		m.measure = func(a, b *point) float64 { return nearest(math.Sqrt(squared(a, b))) }
	case "CEIL_2D":
		m.measure = func(a, b *point) float64 { return math.Ceil(math.Sqrt(squared(a, b))) }
	case "ATT":
		m.measure = func(a, b *point) float64 { return math.Ceil(math.Sqrt(squared(a, b) / 10)) }
	case "MAN_2D", "MAN_3D":
		m.measure = func(a, b *point) float64 { x, y, z := gaps(a, b); return nearest(x + y + z) }
	case "MAX_2D", "MAX_3D":
		m.measure = func(a, b *point) float64 { x, y, z := gaps(a, b); return nearest(max(x, y, z)) }
	case "GEO":
		m.measure = geographic
	}
	return m
}

// nearest is TSPLIB's rounding, which is also quicker than math.Round.
func nearest(x float64) float64 { return math.Floor(x + 0.5) }

func gaps(a, b *point) (x, y, z float64) {
	return math.Abs(a[0] - b[0]), math.Abs(a[1] - b[1]), math.Abs(a[2] - b[2])
}

func squared(a, b *point) float64 {
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return x*x + y*y + z*z
}

// The published optima rest on these very constants.
const pi, earthRadius = 3.141592, 6378.388

// radians converts an angle that is written DDD.MM.
func radians(x float64) float64 {
	degrees, minutes := math.Modf(x)
	return pi * (degrees + 5*minutes/3) / 180
}

// onGlobe returns where a latitude and longitude lie in space, in kilometres.
func onGlobe(p point) point {
	north, across := math.Sincos(radians(p[0]))
	y, x := math.Sincos(radians(p[1]))
	return point{earthRadius * across * y, earthRadius * north, earthRadius * across * x}
}

// geographic returns the kilometres between two latitudes and longitudes.
func geographic(a, b *point) float64 {
	across := math.Cos(radians(a[1]) - radians(b[1]))
	between, sum := math.Cos(radians(a[0])-radians(b[0])), math.Cos(radians(a[0])+radians(b[0]))
	cosine := ((1+across)*between - (1-across)*sum) / 2
	return math.Floor(earthRadius*math.Acos(max(-1, min(cosine, 1))) + 1)
}
