package tuning

import "math"

// Set is labelled positions of one game, reduced to their features. It takes 8
// bytes a feature. The zero value is empty.
type Set struct {
	samples []sample
	// block is where the next features go. Blocks are never copied, so memory
	// does not double as the set grows.
	block   []feature
	scratch []feature
}

type sample struct {
	features []feature
	target   float64
}

type feature struct {
	weight int32
	value  float32
}

const blockFeatures = 1 << 16

// Add adds a position from which the side to move is expected to take target,
// from 0 to 1, of a point. A position without features is left out.
func (s *Set) Add(position Tunable, target float64) {
	s.scratch = s.scratch[:0]
	if !position.Features(func(weight int, value float64) {
		s.scratch = append(s.scratch, feature{int32(weight), float32(value)})
	}) {
		return
	}
	if cap(s.block)-len(s.block) < len(s.scratch) {
		s.block = make([]feature, 0, max(blockFeatures, len(s.scratch)))
	}
	start := len(s.block)
	s.block = append(s.block, s.scratch...)
	s.samples = append(s.samples, sample{s.block[start:], target})
}

// Len returns the number of positions.
func (s *Set) Len() int { return len(s.samples) }

// Error returns the root mean square difference between the targets and what
// weights predict, in points. It is NaN for an empty set.
func (s *Set) Error(weights []float64) float64 {
	var sum float64
	for _, sample := range s.samples {
		miss := sample.miss(weights)
		sum += miss * miss
	}
	return math.Sqrt(sum / float64(len(s.samples)))
}

// miss is the prediction less the target, which is also the slope of the
// cross-entropy.
func (s sample) miss(weights []float64) float64 {
	var score float64
	for _, f := range s.features {
		score += weights[f.weight] * float64(f.value)
	}
	return logistic(score) - s.target
}
