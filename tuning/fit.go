package tuning

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// Options steer [Fit].
type Options struct {
	// Epochs is the number of passes over the positions.
	Epochs int
	// Caution is how strongly weights are held to their priors: roughly, the
	// number of positions that together say as much as one game's result.
	Caution float64
	// Progress, unless nil, is called after each epoch.
	Progress func()
}

// Settings of the Adam optimiser (Kingma and Ba, 2015).
const (
	batchSize     = 2048
	firstStep     = 0.05 // of a weight's spread; it falls to 0 over the run
	momentumDecay = 0.9
	varianceDecay = 0.995
)

// Priors returns the priors of all terms as one list of weights.
func Priors(terms []Term) []float64 {
	var weights []float64
	for _, term := range terms {
		weights = append(weights, term.Priors...)
	}
	return weights
}

// Fit returns the weights of terms that best predict the set's targets. The
// same input gives the same weights. If ctx ends first, it returns the weights
// so far and ctx's error.
func Fit(ctx context.Context, terms []Term, set *Set, options Options) ([]float64, error) {
	d := newDescent(terms)
	samples := slices.Clone(set.samples)
	random := rand.New(rand.NewPCG(1, 1))
	steps := options.Epochs * ((len(samples) + batchSize - 1) / batchSize)
	for range options.Epochs {
		random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		for batch := range slices.Chunk(samples, batchSize) {
			if err := ctx.Err(); err != nil {
				return d.weights, err
			}
			d.measure(batch, options.Caution*float64(len(batch))/float64(len(samples)))
			d.step(firstStep * (1 - float64(d.steps)/float64(steps)))
		}
		if options.Progress != nil {
			options.Progress()
		}
	}
	return d.weights, nil
}

// descent is the optimiser's state, each slice indexed by weight.
type descent struct {
	weights, priors, spreads  []float64
	slope, momentum, variance []float64
	steps                     int
}

func newDescent(terms []Term) *descent {
	d := &descent{weights: Priors(terms), priors: Priors(terms)}
	for _, term := range terms {
		d.spreads = append(d.spreads, slices.Repeat([]float64{term.Spread}, len(term.Priors))...)
	}
	n := len(d.weights)
	d.slope, d.momentum, d.variance = make([]float64, n), make([]float64, n), make([]float64, n)
	return d
}

// measure sets slope to the gradient of the batch's loss, plus its share of a
// Gaussian pull towards the priors.
func (d *descent) measure(batch []sample, pull float64) {
	for i, spread := range d.spreads {
		d.slope[i] = pull * (d.weights[i] - d.priors[i]) / (spread * spread)
	}
	for _, s := range batch {
		miss := s.miss(d.weights) / scoreScale
		for _, f := range s.features {
			d.slope[f.weight] += miss * float64(f.value)
		}
	}
}

func (d *descent) step(size float64) {
	d.steps++
	// The running means start at 0, which this makes up for.
	size *= math.Sqrt(1-math.Pow(varianceDecay, float64(d.steps))) / (1 - math.Pow(momentumDecay, float64(d.steps)))
	for i, slope := range d.slope {
		d.momentum[i] += (1 - momentumDecay) * (slope - d.momentum[i])
		d.variance[i] += (1 - varianceDecay) * (slope*slope - d.variance[i])
		if d.variance[i] > 0 {
			d.weights[i] -= size * d.spreads[i] * d.momentum[i] / math.Sqrt(d.variance[i])
		}
	}
}
