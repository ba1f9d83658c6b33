package train

import (
	"math"
	"slices"
	"strings"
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
	l, err := newLearner(mustSubject(t, spec), nil, 96, newRandom(1))
	setup, notSet := spec.Setup(text)
	if err != nil || notSet != nil {
		t.Fatal(err, notSet)
	}
	for i := range l.optimiser.Weights {
		l.optimiser.Weights[i] *= 3 // Some units then reach their ceiling.
	}
	s := &sample{target: 0.9}
	s.read(l.newReader(setup.Game), setup.Turn(), nil)
	return l, s, setup.Game
}

// The samples are one run: each position of a game, so that features come and go.
func TestGradientsAgreeWithFiniteDifferences(t *testing.T) {
	for text, spec := range map[string]games.Spec{"4 4 5 3 6": connect4.Spec(), "e4 d5 exd5 Kd7": chess.Spec()} {
		for _, squared := range []bool{false, true} {
			var l *learner
			moves := strings.Fields(text)
			run := make([]*sample, len(moves))
			for i := range run {
				l, run[i], _ = sampleAt(t, spec, strings.Join(moves[:i+1], " "))
			}
			b, fresh, symmetry := l.newBackprop(squared), l.newBackprop(squared), l.symmetries[len(l.symmetries)-1]
			l.pull(b)
			l.pull(fresh)
			b.beginRun(symmetry)
			for _, s := range run {
				b.learn(s)
			}
			b.endRun()
			loss := func(i int, by float32) (total float64) {
				defer func(w float32) { fresh.weights[i] = w }(fresh.weights[i])
				fresh.weights[i] += by
				for _, s := range run {
					fresh.beginRun(symmetry)
					if p, target := float64(fresh.predict(s)), float64(s.target); squared {
						total += (p - target) * (p - target)
					} else {
						total -= target*math.Log(p) + (1-target)*math.Log(1-p)
					}
				}
				return total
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

// The game has captures, castling, promotion and kings that cross the middle.
func TestAReplayByChangesLearnsWhatWholePositionsTeach(t *testing.T) {
	moves := strings.Fields("e4 d5 exd5 Kd7 Nf3 c5 dxc6 Ke8 Bb5 a6 cxb7+ Nd7 O-O axb5 bxa8=Q e6 Re1 Ke7 Kf1 Kd6 Ke2 h6 Kd3 h5")
	game, err := record{Moves: moves, Scores: make([]games.Score, len(moves)), Points: 1}.label(chess.Spec(), 0.9)
	if err != nil {
		t.Fatal(err)
	}
	l, _, _ := sampleAt(t, chess.Spec(), "")
	byChanges, whole, r := l.newBackprop(true), l.newBackprop(true), replayer{subject: l.subject}
	l.pull(byChanges)
	l.pull(whole)
	byChanges.beginRun(l.symmetries[0])
	r.replay(game, 0, len(moves), byChanges.learn)
	for ply := range moves {
		whole.beginRun(l.symmetries[0])
		r.replay(game, ply, ply+1, whole.learn)
	}
	byChanges.endRun()
	whole.endRun()
	if whole.samples < 12 || !slices.EqualFunc(byChanges.gradient, whole.gradient, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
		t.Errorf("the gradients of %d samples differ", whole.samples)
	}
}

func TestTheNetworkPlayedWithIsTheOneTrained(t *testing.T) {
	for text, spec := range map[string]games.Spec{"44536": connect4.Spec(), "e4 d5 exd5": chess.Spec()} {
		l, s, g := sampleAt(t, spec, text)
		b := l.newBackprop(false)
		l.pull(b)
		b.beginRun(l.symmetries[0])
		network := l.network()
		if got, want := eval.Expectation(network.Evaluate(g)), float64(b.predict(s)); math.Abs(got-want) > 0.015 {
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
	const hidden = 160
	random, plus, minus := newRandom(1), []uint32{3, 0, 3, 1}, []uint32{2, 0}
	weights := make([]float32, 5*hidden)
	for i := range weights {
		weights[i] = float32(random.NormFloat64()) / 2
	}
	fast, portable := make([]float32, 6*hidden+1), make([]float32, 6*hidden+1)
	gather(fast[:hidden], weights, plus, minus)
	portableGather(portable[:hidden], weights, plus, minus)
	fast[6*hidden], portable[6*hidden] = forward(fast[:hidden], weights[4*hidden:]), portableForward(portable[:hidden], weights[4*hidden:])
	backward(fast[:hidden], weights[4*hidden:], fast[hidden:], fast[2*hidden:], 0.3)
	portableBackward(portable[:hidden], weights[4*hidden:], portable[hidden:], portable[2*hidden:], 0.3)
	scatter(fast[2*hidden:], fast[:hidden], plus, minus)
	portableScatter(portable[2*hidden:], portable[:hidden], plus, minus)
	if !slices.EqualFunc(fast, portable, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
		t.Error("the results differ")
	}
}

func TestSigmoidAgreesWithTheLibrary(t *testing.T) {
	for x := -100.0; x < 100; x += 0.0137 {
		if got, want := float64(sigmoid(float32(x))), 1/(1+math.Exp(-x)); math.Abs(got-want) > 1e-6 {
			t.Fatalf("at %g: got %g, want %g", x, got, want)
		}
	}
}
