package train

import (
	"math"
	"unsafe"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

// backprop is one thread's copy of the network in floating point, and the
// gradient of the loss over the samples that it has seen since the last step.
//
// Samples come in runs, each under one symmetry. Neighbours in a game share most
// features, so within a run only the rows that differ are touched, both ways.
type backprop struct {
	shape             nnue.Shape
	weights, gradient []float32
	layers, slopes    nnue.Layers[float32]
	// squared picks the squared error, which cares less for lopsided
	// positions, over the cross-entropy.
	squared bool

	symmetry []uint32
	// trails holds each player's view of the run.
	trails [2]trail
	differ
	samples int
	loss    float64
}

// trail is one player's accumulator during a run.
//
// A feature's gradient is the sum of the slopes while it holds. That is their
// running total when it goes, less the total when it came.
type trail struct {
	view
	// length counts the positions so far, and first holds the rows of the first.
	length int
	first  []uint32
	// sums is the accumulator, and slopes the running total of the slopes there.
	sums, slopes []float32
}

func (l *learner) newBackprop(squared bool) *backprop {
	shape := l.shape
	b := &backprop{shape: shape, squared: squared, weights: aligned(shape.Size()), gradient: aligned(shape.Size())}
	b.layers, b.slopes = nnue.LayersOf(shape, b.weights), nnue.LayersOf(shape, b.gradient)
	b.layout, b.held = l.inputs.Layout(), new([games.MaxFeatures]int32)
	for i := range b.trails {
		b.trails[i] = trail{sums: aligned(shape.Hidden), slopes: aligned(shape.Hidden)}
	}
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

// beginRun ends any run under way, and starts one whose samples symmetry turns.
func (b *backprop) beginRun(symmetry []uint32) {
	b.endRun()
	b.symmetry = symmetry
}

// endRun completes the gradient. It must come before any change to the weights.
func (b *backprop) endRun() {
	for player := range games.Player(2) {
		t := &b.trails[player]
		if t.length > 1 {
			_, went := b.changes(player, &view{})
			t.first = b.withBiases(t.first, went)
		}
		if t.length > 0 {
			scatter(b.gradient, t.slopes, t.first, nil)
		}
		t.length, t.features, t.cells = 0, t.features[:0], t.cells[:0]
	}
}

// withBiases fills buf with all the rows of an accumulator. The biases lie just
// after the last feature's.
func (b *backprop) withBiases(buf, features []uint32) []uint32 {
	return append(append(buf[:0], features...), uint32(b.shape.Features))
}

// changes returns the rows that come and go between a player's trail and next.
func (b *backprop) changes(player games.Player, next *view) (came, went []uint32) {
	came, went = b.difference(player, &b.trails[player].view, next)
	last := uint32(len(b.symmetry) - 1)
	for _, rows := range [...][]uint32{came, went} {
		for i, feature := range rows {
			rows[i] = b.symmetry[min(feature, last)]
		}
	}
	return came, went
}

// follow brings a player's trail to next, and returns it.
func (b *backprop) follow(player games.Player, next *view) *trail {
	t := &b.trails[player]
	if came, went := b.changes(player, next); t.length > 0 {
		gather(t.sums, b.weights, came, went)
		scatter(b.gradient, t.slopes, went, came)
	} else {
		clear(t.sums)
		clear(t.slopes)
		t.first = b.withBiases(t.first, came)
		gather(t.sums, b.weights, t.first, nil)
	}
	t.length++
	t.become(next)
	return t
}

// predict returns the share of a point that the network expects in s.
func (b *backprop) predict(s *sample) float32 {
	logit := b.layers.OutputBias[s.phase]
	for view := range b.shape.Views {
		t := b.follow(s.mover^games.Player(view), &s.views[view])
		logit += forward(t.sums, b.layers.Output[b.outputRow(s, view):])
	}
	return sigmoid(logit)
}

// sigmoid is the logistic function to within a millionth. It is cheaper than math.Exp.
func sigmoid(x float32) float32 {
	const rounder = 3 << 22 // Adding it leaves a whole number in the low bits.
	power := -math.Log2E * x
	if !(power > -60) {
		power = -60
	} else if power > 60 {
		power = 60
	}
	whole := float32(power + rounder)
	y := (power - (whole - rounder)) * math.Ln2
	odds := (1 + y) + y*y*((1.0/2+y*(1.0/6))+y*y*(1.0/24+y*(1.0/120)))
	return 1 / (1 + odds*math.Float32frombits((math.Float32bits(whole)+127)<<23))
}

// learn adds the gradient of s's loss.
func (b *backprop) learn(s *sample) {
	p := b.predict(s)
	slope := p - s.target
	b.samples++
	b.loss += float64(slope * slope)
	if b.squared {
		slope *= 2 * p * (1 - p)
	}
	b.slopes.OutputBias[s.phase] += slope
	for view := range b.shape.Views {
		t, row := &b.trails[int(s.mover)^view], b.outputRow(s, view)
		backward(t.sums, b.layers.Output[row:], b.slopes.Output[row:], t.slopes, slope)
	}
}
