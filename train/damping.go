package train

import (
	"math"
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// Adam moves every weight at one pace, so a feature that is listed thirty times
// would move the accumulator thirty times too far. The optimiser therefore holds
// such a row multiplied by its repeats, and networks get it damped.

// repeated is a feature that positions list many times.
type repeated struct {
	feature int
	// times is the root mean square of its count, over positions.
	times float32
}

// repeatedFeatures measures the repeats in random games.
func repeatedFeatures(s *subject) (list []repeated) {
	if _, ok := s.spec.Start().(games.Featurer); !ok {
		return nil
	}
	const sampleGames, plies = 20, 40
	squares, positions, random := make([]float64, s.inputs.Shape(0).Features), 0.0, newRandom(1)
	for range sampleGames {
		g := s.spec.Start()
		r := s.newReader(g)
		wander(g, random, func(ply int) bool {
			features, count := slices.Sorted(slices.Values(r.Features(games.TurnOf(g, ply), nil))), 0
			for i, feature := range features {
				if count++; i+1 == len(features) || features[i+1] != feature {
					squares[min(int(feature), len(squares)-1)] += float64(count * count)
					count = 0
				}
			}
			positions++
			return ply < plies
		})
	}
	for feature, sum := range squares {
		if sum > positions {
			list = append(list, repeated{feature, float32(math.Sqrt(sum / positions))})
		}
	}
	return list
}

// damp turns the optimiser's rows, each of hidden weights, into a network's.
func (s *subject) damp(rows []float32, hidden int) {
	for _, r := range s.repeated {
		scale(rows[r.feature*hidden:][:hidden], 1/r.times)
	}
}

// undamp undoes damp.
func (s *subject) undamp(rows []float32, hidden int) {
	for _, r := range s.repeated {
		scale(rows[r.feature*hidden:][:hidden], r.times)
	}
}

func scale(row []float32, by float32) {
	for i := range row {
		row[i] *= by
	}
}
