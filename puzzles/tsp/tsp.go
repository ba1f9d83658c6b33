// Package tsp is the travelling salesman's problem: the shortest tour through
// every city, from the first and back to it.
package tsp

import (
	"cmp"
	"fmt"

	"github.com/boyi-engine/boyi/statespace"
)

// The most cities of [Cities], and the longest distance: sums of whole distances stay exact.
const (
	MaxCities   = 128
	MaxDistance = 1e12
)

// Tour is a tour under way. The zero value is the start, at city 0.
type Tour struct {
	// entered has a bit for each city that a step has led to.
	entered [MaxCities / 64]uint64
	city    uint8
	steps   uint8
}

func (t Tour) hasEntered(city int) bool { return t.entered[city/64]>>(city%64)&1 != 0 }

// Cities is a statespace.Problem. A move is the city to go to, counting from 0.
type Cities struct {
	distance [][]float64
	whole    bool
}

// New returns the problem whose distance from city i to city j is
// distance[i][j]. It keeps the slices, which must not change.
func New(distance [][]float64) (*Cities, error) {
	if err := cmp.Or(checkCount(len(distance), MaxCities), checkMatrix(distance)); err != nil {
		return nil, err
	}
	return &Cities{distance: distance, whole: matrixSpace(distance).whole}, nil
}

func checkMatrix(distance [][]float64) error {
	for i, row := range distance {
		if len(row) != len(distance) {
			return fmt.Errorf("row %d has %d distances, but there are %d cities", i+1, len(row), len(distance))
		}
		for j, d := range row {
			if i != j && !(d >= 0 && d <= MaxDistance) {
				return fmt.Errorf("the distance from city %d to city %d is %v: it must not be negative or above %v", i+1, j+1, d, MaxDistance)
			}
		}
	}
	return nil
}

func checkCount(cities, most int) error {
	if cities < 2 || cities > most {
		return fmt.Errorf("there must be 2 to %d cities, not %d", most, cities)
	}
	return nil
}

// Successors implements statespace.Problem.
func (c *Cities) Successors(t Tour, buf []statespace.Step[Tour]) []statespace.Step[Tour] {
	for city, d := range c.distance[t.city] {
		if isLast := int(t.steps) == len(c.distance)-1; !t.hasEntered(city) && (city == 0) == isLast {
			next := Tour{t.entered, uint8(city), t.steps + 1}
			next.entered[city/64] |= 1 << (city % 64)
			buf = append(buf, statespace.Step[Tour]{To: next, Move: statespace.Move(city), Cost: d})
		}
	}
	return buf
}

// IsGoal implements statespace.Problem.
func (*Cities) IsGoal(t Tour) bool { return t.hasEntered(0) }

// Traits implements statespace.Describer.
func (*Cities) Traits() statespace.Traits { return statespace.Traits{Acyclic: true} }
