package train

import (
	"math"
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
)

func mustSubject(tb testing.TB, spec games.Spec) *subject {
	tb.Helper()
	s, err := subjectOf(spec)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

// sampleAt returns a new learner, and a sample of the position after text.
func sampleAt(t *testing.T, spec games.Spec, text string) (*learner, *sample, games.Game) {
	t.Helper()
	l, err := newLearner(mustSubject(t, spec), nil, 256, newRandom(1))
	setup, notSet := spec.Setup(text)
	if err != nil || notSet != nil {
		t.Fatal(err, notSet)
	}
	for i := range l.optimiser.Weights {
		l.optimiser.Weights[i] *= 3 // Some units then reach their ceiling.
	}
	s := &sample{target: 0.9}
	s.read(l.newReader(setup.Game), setup.Turn())
	return l, s, setup.Game
}

func TestGradientsAgreeWithFiniteDifferences(t *testing.T) {
	for text, spec := range map[string]games.Spec{"44536": connect4.Spec(), "e4 d5 exd5": chess.Spec()} {
		for _, squared := range []bool{false, true} {
			l, s, _ := sampleAt(t, spec, text)
			b, symmetry := newBackprop(l.shape, squared), l.symmetries[len(l.symmetries)-1]
			l.pull(b)
			b.learn(s, symmetry)
			loss := func(i int, by float32) float64 {
				defer func(w float32) { b.weights[i] = w }(b.weights[i])
				b.weights[i] += by
				p, target := float64(b.predict(s, symmetry)), float64(s.target)
				if squared {
					return (p - target) * (p - target)
				}
				return -target*math.Log(p) - (1-target)*math.Log(1-p)
			}
			var miss, size float64
			for i := len(b.weights) - 1; i >= 0; i -= 1 + i/4000 {
				const step = 0.004
				want := (loss(i, step) - loss(i, -step)) / (2 * step)
				miss, size = miss+math.Abs(float64(b.gradient[i])-want), size+math.Abs(want)
			}
			if size < 0.01 || miss > size/50 {
				t.Errorf("%s, squared %v: slopes of %g in all are off by %g", spec.Name, squared, size, miss)
			}
		}
	}
}

func TestTheNetworkPlayedWithIsTheOneTrained(t *testing.T) {
	for text, spec := range map[string]games.Spec{"44536": connect4.Spec(), "e4 d5 exd5": chess.Spec()} {
		l, s, g := sampleAt(t, spec, text)
		b := newBackprop(l.shape, false)
		l.pull(b)
		network := l.network()
		if got, want := eval.Expectation(network.Evaluate(g)), float64(b.predict(s, l.symmetries[0])); math.Abs(got-want) > 0.015 {
			t.Errorf("%s: quantised %g, trained %g", spec.Name, got, want)
		}
		wider, err := newLearner(l.subject, network, 384, newRandom(2))
		if err != nil || wider.shape.Hidden != 384 || abs(wider.network().Evaluate(g)-network.Evaluate(g)) > 5 {
			t.Errorf("%s: widening changes the score: %v", spec.Name, err)
		}
	}
}

func abs(s games.Score) games.Score { return max(s, -s) }

func TestAssemblyAgreesWithPortableKernels(t *testing.T) {
	if !assembly {
		t.Skip("there is no assembly to compare")
	}
	const hidden = 256
	random, features := newRandom(1), []uint32{3, 0, 3, 1}
	weights := make([]float32, 5*hidden)
	for i := range weights {
		weights[i] = float32(random.NormFloat64()) / 2
	}
	fast, portable := make([]float32, 6*hidden+1), make([]float32, 6*hidden+1)
	gather(fast[:hidden], weights, features)
	portableGather(portable[:hidden], weights, features)
	fast[6*hidden], portable[6*hidden] = forward(fast[:hidden], weights[4*hidden:]), portableForward(portable[:hidden], weights[4*hidden:])
	backward(fast[:hidden], weights[4*hidden:], fast[hidden:], 0.3)
	portableBackward(portable[:hidden], weights[4*hidden:], portable[hidden:], 0.3)
	scatter(fast[2*hidden:], fast[:hidden], features)
	portableScatter(portable[2*hidden:], portable[:hidden], features)
	if !slices.EqualFunc(fast, portable, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
		t.Error("the results differ")
	}
}
