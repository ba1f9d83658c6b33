package train

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/train/adam"
)

const (
	weightDecay = 0.05
	// warmUpSteps lets Adam measure the gradients before it takes full steps.
	warmUpSteps = 100
)

// learner holds the weights that all threads improve. Each computes gradients
// on a copy of its own and takes its steps in turn, so none waits for another's batch.
type learner struct {
	*subject
	shape nnue.Shape
	// order holds the weights of the moves' features, which have a fit of their own.
	order []float32

	mu        sync.Mutex
	optimiser adam.Optimiser
	steps     int
	// samples counts all that were learned; loss is the squared error of the recent ones.
	samples, recent int64
	loss            float64
}

// newLearner starts from the network from, widened to hidden if that is more,
// or else from random weights.
func newLearner(s *subject, from *nnue.Network, hidden int, random *rand.Rand) (*learner, error) {
	if from != nil {
		hidden = max(hidden, from.Shape().Hidden)
	}
	shape := s.inputs.Shape(cmp.Or(hidden, DefaultHidden))
	if err := shape.Check(); err != nil {
		return nil, err
	}
	weights := make([]float32, shape.Size())
	layers := nnue.LayersOf(shape, weights)
	for i := range layers.Input {
		layers.Input[i] = 0.04 * float32(random.NormFloat64())
	}
	for i := range layers.Bias {
		layers.Bias[i] = 0.2
	}
	l := &learner{subject: s, shape: shape, optimiser: adam.Optimiser{Weights: weights, Decay: weightDecay, Limit: nnue.MaxWeight}}
	if from != nil {
		// New units start with no say in the output.
		old := nnue.LayersOf(from.Shape(), from.Weights())
		s.undamp(old.Input, len(old.Bias))
		l.order = old.Order
		for _, part := range [][2][]float32{{layers.Input, old.Input}, {layers.Bias, old.Bias}, {layers.Output, old.Output}} {
			for row, width := 0, len(old.Bias); row*width < len(part[1]); row++ {
				copy(part[0][row*shape.Hidden:], part[1][row*width:][:width])
			}
		}
		copy(layers.OutputBias, old.OutputBias)
	} else {
		// Phases start alike, so that a unit means the same in each.
		width := shape.Views * shape.Hidden
		for i := range layers.Output {
			if layers.Output[i] = layers.Output[i%width]; i < width {
				layers.Output[i] = float32(random.NormFloat64() / math.Sqrt(float64(width)))
			}
		}
	}
	return l, nil
}

// pull brings b's weights up to date.
func (l *learner) pull(b *backprop) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.copyWeights(b.weights)
}

func (l *learner) copyWeights(to []float32) {
	copy(to, l.optimiser.Weights)
	l.damp(to, l.shape.Hidden)
	copy(nnue.LayersOf(l.shape, to).Order, l.order)
}

// step applies b's gradient, and brings its weights up to date.
func (l *learner) step(b *backprop, rate float64) {
	b.endRun()
	if phases := l.shape.Phases; phases > 1 {
		shareAmong(phases, b.slopes.Output)
		shareAmong(phases, b.slopes.OutputBias)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.steps++
	l.optimiser.Step(b.gradient, float32(rate*min(float64(l.steps)/warmUpSteps, 1)))
	l.copyWeights(b.weights)
	l.samples += int64(b.samples)
	l.recent += int64(b.samples)
	l.loss += b.loss
	b.samples, b.loss = 0, 0
}

// shareAmong adds all phases' slopes to each one's. Phases then learn from each
// other and part only slowly, which keeps scores comparable between them.
func shareAmong(phases int, slopes []float32) {
	width := len(slopes) / phases
	for first := range width {
		var sum float32
		for i := first; i < len(slopes); i += width {
			sum += slopes[i]
		}
		for i := first; i < len(slopes); i += width {
			slopes[i] += sum
		}
	}
}

// recentError returns the root mean square error of the samples since the last call.
func (l *learner) recentError() float64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	rms := math.Sqrt(l.loss / float64(max(l.recent, 1)))
	l.loss, l.recent = 0, 0
	return rms
}

// network must not be called while threads are learning.
func (l *learner) network() *nnue.Network {
	weights := make([]float32, l.shape.Size())
	l.copyWeights(weights)
	return nnue.Quantise(l.inputs, l.shape.Hidden, weights)
}

// threadsOf returns how many threads a setting asks for: 0 means all cores.
func threadsOf(setting int) int {
	if setting > 0 {
		return setting
	}
	return runtime.GOMAXPROCS(0)
}

// together runs work on each of the threads, with a source of random numbers
// each, and returns the first error.
func together(ctx context.Context, threads int, random *rand.Rand, work func(ctx context.Context, thread int, random *rand.Rand) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for thread := range threadsOf(threads) {
		seed := random.Uint64()
		group.Go(func() error { return work(ctx, thread, newRandom(seed)) })
	}
	return group.Wait()
}

// newRandom returns the numbers that seed picks, or fresh ones for 0.
func newRandom(seed uint64) *rand.Rand {
	if seed == 0 {
		seed = rand.Uint64()
	}
	return rand.New(rand.NewPCG(seed, 1))
}
