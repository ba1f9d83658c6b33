// Package adam is the AdamW optimiser (Loshchilov and Hutter, 2019), which fits
// all of the project's networks.
package adam

import "math"

const (
	momentumDecay = 0.9
	varianceDecay = 0.999
	epsilon       = 1e-8
	// floor keeps the running means of unused weights from becoming denormal
	// numbers, which are a hundred times slower.
	floor = 1e-25
)

// Optimiser moves Weights down their gradients. It is not safe for concurrent use.
type Optimiser struct {
	// Weights are changed in place. Their number must not change.
	Weights []float32
	// Decay pulls each weight towards 0, by that share of it times the rate.
	Decay float32
	// Limit bounds the size of each weight.
	Limit float32

	momentum, variance []float32
	steps              int
}

// factors are a step's constants, in the order that the assembly reads them.
type factors struct {
	oldMomentum, newMomentum, oldVariance, newVariance float32
	rate, epsilon, kept, limit, negativeLimit, floor   float32
}

// Step moves each weight by up to about rate against its entry in gradient,
// which it then sets to 0.
func (o *Optimiser) Step(gradient []float32, rate float32) {
	if o.steps++; o.momentum == nil {
		o.momentum, o.variance = make([]float32, len(o.Weights)), make([]float32, len(o.Weights))
	}
	// The running means start at 0, which this makes up for.
	unbias := math.Sqrt(1-math.Pow(varianceDecay, float64(o.steps))) / (1 - math.Pow(momentumDecay, float64(o.steps)))
	f := factors{
		momentumDecay, 1 - momentumDecay, varianceDecay, 1 - varianceDecay,
		rate * float32(unbias), epsilon, 1 - rate*o.Decay, o.Limit, -o.Limit, floor,
	}
	done := stepSIMD(o.Weights, gradient[:len(o.Weights)], o.momentum, o.variance, &f)
	portableStep(o.Weights[done:], gradient[done:], o.momentum[done:], o.variance[done:], &f)
}

func portableStep(weights, gradient, momentum, variance []float32, f *factors) {
	for i, w := range weights {
		g := gradient[i]
		m, v := f.oldMomentum*momentum[i]+f.newMomentum*g+f.floor, f.oldVariance*variance[i]+f.newVariance*g*g+f.floor
		gradient[i], momentum[i], variance[i] = 0, m, v
		w = w*f.kept - f.rate*m/(float32(math.Sqrt(float64(v)))+f.epsilon)
		weights[i] = min(max(w, f.negativeLimit), f.limit)
	}
}
