// Package nnue evaluates any game's positions with a small quantised network,
// which package train fits to self-play.
//
// The weights of a position's features add up to an accumulator. Its units are
// clipped to [0, 1] and squared, and their weighted sum is the score. The
// features come from [games.Featurer] or else from [games.Boarder]. All
// arithmetic is in integers, so every processor gives the same scores as long
// as the accumulator stays within 16 bits.
package nnue

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"unsafe"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
)

const (
	// Block is the least number of units that the kernels work on. A network's
	// width is a multiple of it.
	Block = 32
	// MaxHidden is the greatest width.
	MaxHidden = 2048
	// MaxWeight bounds the weights that quantise without loss.
	MaxWeight = 1.98

	// one is 1.0 in the accumulator.
	one = 255
	// maxOutput keeps a unit times its output weight within 16 bits.
	maxOutput = 127
	// maxInputWeights bounds the memory that a file can ask for.
	maxInputWeights = 1 << 25
)

// Shape is the size of a network.
type Shape struct {
	// Features is the number of inputs, and Hidden that of the accumulator's units.
	Features, Hidden int
	// Views is 2 where both players' accumulators feed the output, and otherwise 1.
	Views int
	// Phases is the number of sets of output weights.
	Phases int
	// MoveFeatures is the number of weights that order moves, or 0.
	MoveFeatures int
}

// Check returns an error if no network can have this shape.
func (s Shape) Check() error {
	switch {
	case s.Features < 1 || s.Features > games.MaxFeatures:
		return fmt.Errorf("%d features is not from 1 to %d", s.Features, games.MaxFeatures)
	case s.Hidden < Block || s.Hidden > MaxHidden || s.Hidden%Block != 0:
		return fmt.Errorf("%d hidden units is not a multiple of %d up to %d", s.Hidden, Block, MaxHidden)
	case s.Features*s.Hidden > maxInputWeights:
		return fmt.Errorf("%d features times %d hidden units exceeds %d", s.Features, s.Hidden, maxInputWeights)
	case s.MoveFeatures < 0 || s.MoveFeatures > games.MaxFeatures:
		return fmt.Errorf("%d features of moves is not from 0 to %d", s.MoveFeatures, games.MaxFeatures)
	case s.Views < 1 || s.Views > 2 || s.Phases < 1 || s.Phases > 256:
		return fmt.Errorf("%d views or %d phases is out of range", s.Views, s.Phases)
	}
	return nil
}

// Size returns the number of weights.
func (s Shape) Size() int {
	return (s.Features+1)*s.Hidden + s.Phases*(s.Views*s.Hidden+1) + s.MoveFeatures
}

// Layers names the parts of one slice of all weights.
type Layers[T any] struct {
	// Input has a row of Hidden weights for each feature.
	Input []T
	// Bias is where an accumulator starts.
	Bias []T
	// Output has a row of Hidden weights for each phase and view, the mover's first.
	Output []T
	// OutputBias has a weight for each phase.
	OutputBias []T
	// Order has a logit for each feature of moves.
	Order []T
}

// LayersOf divides weights, of which there must be s.Size().
func LayersOf[T any](s Shape, weights []T) Layers[T] {
	input := s.Features * s.Hidden
	output := input + s.Hidden
	order := len(weights) - s.MoveFeatures
	biases := order - s.Phases
	return Layers[T]{weights[:input], weights[input:output], weights[output:biases], weights[biases:order], weights[order:]}
}

// Network is a learned evaluation of one game. It never changes, and is safe
// for concurrent use.
type Network struct {
	identity
	shape Shape
	inputLayer
	// outputScale is 1.0 in the output weights.
	outputScale int
	all         []int16
	layers      Layers[int16]
	// toScore is a score for each 2³² of the output's sum.
	toScore int64
	// ordered is set if the order has been learned, which online training does not do.
	ordered    bool
	evaluators sync.Pool
}

// Networked is a game that comes with a network. Searches use it in place of
// [games.Evaluator].
type Networked interface {
	// Network returns the network, or nil if these rules have none.
	Network() *Network
}

// These are 1.0 in the output biases, and in the order's weights and ranks.
const (
	outputBiasScale = 1 << 10
	OrderScale      = 1 << 8
)

func newNetwork(id identity, shape Shape, fineBits, outputScale int) *Network {
	n := &Network{identity: id, shape: shape, outputScale: outputScale, all: aligned(shape.Size())}
	n.layers = LayersOf(shape, n.all)
	n.inputLayer = inputLayer{n.layers.Input, n.layers.Bias, shape.Hidden, len(n.layers.Input) - shape.Hidden, fineBits, nil}
	n.toScore = int64(math.Round(eval.LogitScale * (1 << 32) / float64(one*one*outputScale)))
	return n
}

// aligned returns n zeros that start on a cache line.
func aligned(n int) []int16 {
	const line = 64
	raw := make([]int16, n+line/2)
	return raw[-uintptr(unsafe.Pointer(&raw[0]))%line/2:][:n:n]
}

// Quantise returns the network for in's game that has these weights, laid out
// as [LayersOf] says for in.Shape(hidden). Its output is the logit of the
// mover's expected share of a point.
func Quantise(in *Inputs, hidden int, weights []float32) *Network {
	shape := in.Shape(hidden)
	from := LayersOf(shape, weights)
	largest := float32(maxOutput) / (1 << 12)
	for _, w := range from.Output {
		largest = max(largest, w, -w)
	}
	n := newNetwork(in.identity, shape, in.fineBits(), max(int(maxOutput/largest), 1))
	round := func(to []int16, from []float32, scale, limit float32) {
		for i, w := range from {
			to[i] = int16(math.RoundToEven(float64(min(max(w*scale, -limit), limit))))
		}
	}
	round(n.layers.Input, from.Input, float32(int(one)<<n.fineBits), math.MaxInt16)
	round(n.layers.Bias, from.Bias, float32(int(one)<<n.fineBits), math.MaxInt16)
	round(n.layers.Output, from.Output, float32(n.outputScale), maxOutput)
	round(n.layers.OutputBias, from.OutputBias, outputBiasScale, math.MaxInt16)
	round(n.layers.Order, from.Order, OrderScale, math.MaxInt16)
	n.prepare()
	return n
}

// prepare derives what depends on the weights, once they are all in place.
func (n *Network) prepare() {
	if !assembly {
		n.inputLayer = n.packed()
	}
	n.ordered = slices.ContainsFunc(n.layers.Order, func(w int16) bool { return w != 0 })
}

// Weights undoes [Quantise], but for its rounding.
func (n *Network) Weights() []float32 {
	weights := make([]float32, len(n.all))
	to := LayersOf(n.shape, weights)
	scale := func(to []float32, from []int16, scale int) {
		for i, w := range from {
			to[i] = float32(w) / float32(scale)
		}
	}
	scale(to.Input, n.layers.Input, one<<n.fineBits)
	scale(to.Bias, n.layers.Bias, one<<n.fineBits)
	scale(to.Output, n.layers.Output, n.outputScale)
	scale(to.OutputBias, n.layers.OutputBias, outputBiasScale)
	scale(to.Order, n.layers.Order, OrderScale)
	return weights
}

// Shape returns the network's size.
func (n *Network) Shape() Shape { return n.shape }

// Fits reports whether g has as many features as the network's game. [Load]
// checks more than that.
func (n *Network) Fits(g games.Game) bool { return new(Reader).feeds(n, g) }

// Game returns the name of the game that it was made for.
func (n *Network) Game() string { return n.game }

// Evaluate returns the worth of the unfinished position g to the side to move,
// or 0 if g is not of the network's game. For many positions along lines of
// play, an [Evaluator] is faster.
func (n *Network) Evaluate(g games.Game) games.Score {
	e, ok := n.evaluators.Get().(*Evaluator)
	if !ok {
		e = new(Evaluator)
	}
	defer n.evaluators.Put(e)
	defer e.Detach()
	if !e.Attach(n, g) {
		return 0
	}
	return e.Evaluate()
}

// score is the output, given the sum of the views' activations.
func (n *Network) score(phase int, sum int64) games.Score {
	sum += int64(n.layers.OutputBias[phase]) * int64(one*one*n.outputScale) / outputBiasScale
	return games.Score(min(max((sum*n.toScore+1<<31)>>32, -int64(games.MaxEval)), int64(games.MaxEval)))
}
