package train

import (
	"math"
	"unsafe"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

// sample is a position and what it is worth.
type sample struct {
	// features holds the mover's and then, from split on, the other side's.
	features     []uint16
	split, phase int32
	// target is the share of a point that the mover can expect.
	target float32
}

// read fills s from the position of r, in which it is mover's turn.
func (s *sample) read(r *reader, mover games.Player) {
	r.listed = r.Features(mover, r.listed[:0])
	s.split, s.phase = int32(len(r.listed)), int32(r.Phase())
	if r.shape.Views == 2 {
		r.listed = r.Features(mover.Other(), r.listed)
	}
	s.features = s.features[:0]
	for _, feature := range r.listed {
		s.features = append(s.features, uint16(min(feature, uint32(r.shape.Features-1))))
	}
}

// reader turns one game's positions into samples.
type reader struct {
	nnue.Reader
	shape  nnue.Shape
	listed []uint32
}

// backprop is one thread's copy of the network in floating point, and the
// gradient of the loss over the samples that it has seen since the last step.
type backprop struct {
	shape             nnue.Shape
	weights, gradient []float32
	layers, slopes    nnue.Layers[float32]
	// squared picks the squared error, which cares less for lopsided
	// positions, over the cross-entropy.
	squared bool

	sums     [2][]float32
	features [2][]uint32
	samples  int
	loss     float64
}

func newBackprop(shape nnue.Shape, squared bool) *backprop {
	b := &backprop{shape: shape, squared: squared, weights: aligned(shape.Size()), gradient: aligned(shape.Size())}
	b.layers, b.slopes = nnue.LayersOf(shape, b.weights), nnue.LayersOf(shape, b.gradient)
	b.sums = [2][]float32{aligned(shape.Hidden), aligned(shape.Hidden)}
	return b
}

// aligned returns n zeros that start on a cache line.
func aligned(n int) []float32 {
	const line = 64
	raw := make([]float32, n+line/4)
	return raw[-uintptr(unsafe.Pointer(&raw[0]))%line/4:][:n:n]
}

func (b *backprop) outputRow(s *sample, view int) int {
	return (int(s.phase)*b.shape.Views + view) * b.shape.Hidden
}

// predict returns the share of a point that the network expects in s, as
// symmetry turns it.
func (b *backprop) predict(s *sample, symmetry []uint32) float32 {
	logit := b.layers.OutputBias[s.phase]
	views := [2][]uint16{s.features[:s.split], s.features[s.split:]}
	for view, features := range views[:b.shape.Views] {
		if cap(b.features[view]) <= len(features) {
			b.features[view] = make([]uint32, 2*len(features)+1)
		}
		rows := b.features[view][:len(features)+1]
		for i, feature := range features {
			rows[i] = symmetry[feature]
		}
		// The biases lie just after the last feature's row.
		rows[len(features)], b.features[view] = uint32(b.shape.Features), rows
		gather(b.sums[view], b.weights, rows)
		logit += forward(b.sums[view], b.layers.Output[b.outputRow(s, view):])
	}
	return float32(1 / (1 + math.Exp(float64(-logit))))
}

// learn adds the gradient of s's loss.
func (b *backprop) learn(s *sample, symmetry []uint32) {
	p := b.predict(s, symmetry)
	slope := p - s.target
	b.samples++
	b.loss += float64(slope * slope)
	if b.squared {
		slope *= 2 * p * (1 - p)
	}
	b.slopes.OutputBias[s.phase] += slope
	for view := range b.shape.Views {
		row := b.outputRow(s, view)
		backward(b.sums[view], b.layers.Output[row:], b.slopes.Output[row:], slope)
		scatter(b.gradient, b.sums[view], b.features[view])
	}
}
