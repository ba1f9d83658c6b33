package tsp

import "math"

// point has a third coordinate of 0 in a plane.
type point [3]float64

// metric returns TSPLIB's distance function of that name, or nil, and how many
// coordinates a city has under it.
func metric(name string) (measure func(a, b point) float64, axes int) {
	axes = 2
	switch name {
	case "EUC_3D", "MAN_3D", "MAX_3D":
		axes = 3
	}
	switch name {
	case "EUC_2D", "EUC_3D":
		measure = func(a, b point) float64 { return math.Round(math.Sqrt(squared(a, b))) }
	case "CEIL_2D":
		measure = func(a, b point) float64 { return math.Ceil(math.Sqrt(squared(a, b))) }
	case "ATT":
		measure = func(a, b point) float64 { return math.Ceil(math.Sqrt(squared(a, b) / 10)) }
	case "MAN_2D", "MAN_3D":
		measure = func(a, b point) float64 { x, y, z := gaps(a, b); return math.Round(x + y + z) }
	case "MAX_2D", "MAX_3D":
		measure = func(a, b point) float64 { x, y, z := gaps(a, b); return math.Round(max(x, y, z)) }
	case "GEO":
		measure = geographic
	}
	return measure, axes
}

func gaps(a, b point) (x, y, z float64) {
	return math.Abs(a[0] - b[0]), math.Abs(a[1] - b[1]), math.Abs(a[2] - b[2])
}

func squared(a, b point) float64 {
	x, y, z := gaps(a, b)
	return x*x + y*y + z*z
}

// geographic returns the kilometres between two latitudes and longitudes that
// are written DDD.MM. The published optima rest on these very constants.
func geographic(a, b point) float64 {
	const pi, earthRadius = 3.141592, 6378.388
	radians := func(x float64) float64 {
		degrees, minutes := math.Modf(x)
		return pi * (degrees + 5*minutes/3) / 180
	}
	across := math.Cos(radians(a[1]) - radians(b[1]))
	between, sum := math.Cos(radians(a[0])-radians(b[0])), math.Cos(radians(a[0])+radians(b[0]))
	cosine := ((1+across)*between - (1-across)*sum) / 2
	return math.Floor(earthRadius*math.Acos(max(-1, min(cosine, 1))) + 1)
}
