package stats_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/boyi-engine/boyi/match/stats"
)

func Example() {
	pairs := stats.Pairs{34, 54, 63, 64, 75}
	rating := pairs.Rating()
	test := stats.SPRT{Elo0: 0, Elo1: 20, Alpha: 0.05, Beta: 0.05, Model: stats.Normalised}
	fmt.Printf("Elo %.1f ± %.1f, %s accepted\n", rating.Elo, rating.EloError, test.Verdict(test.LLR(pairs)))
	// Output: Elo 55.6 ± 27.7, H1 accepted
}

func sprt(model stats.Model, elo0, elo1 float64) stats.SPRT {
	return stats.SPRT{Elo0: elo0, Elo1: elo1, Alpha: 0.05, Beta: 0.05, Model: model}
}

// The wanted figures are those of fastchess's own tests.
func TestAgreesWithFastchess(t *testing.T) {
	games := stats.Games{96, 111, 136}.Rating()
	ahead := stats.Pairs{34, 54, 63, 64, 75}.Rating()
	behind := stats.Pairs{332, 433, 498, 333, 334}.Rating()
	for i, c := range [][2]float64{
		{games.Elo, 40.70}, {games.EloError, 30.43}, {games.Normalised, 49.77}, {100 * games.LOS, 99.60},
		{ahead.Elo, 55.58}, {ahead.EloError, 27.65}, {ahead.Normalised, 57.94},
		{behind.Elo, -8.64}, {behind.EloError, 10.33}, {100 * behind.LOS, 5.05},
		{sprt(stats.Normalised, 0, 2).LLR(stats.Pairs{365, 16618, 36229, 16974, 390}), 2.25},
		{sprt(stats.Normalised, -1.75, 0.25).LLR(stats.Pairs{127, 4883, 10712, 5150, 104}), 3.01},
		{sprt(stats.Logistic, 0.5, 2.5).LLR(stats.Pairs{223, 9863, 21279, 10037, 246}), -3.07},
	} {
		if !(math.Abs(c[0]-c[1]) <= 0.01) {
			t.Errorf("figure %d is %.4f, want %.2f", i, c[0], c[1])
		}
	}
}

func eachExtreme(visit func(stats.Pairs)) {
	sizes := []int{0, 1, 40, 5_000_000}
	for code := range 1 << 10 {
		var pairs stats.Pairs
		for i := range pairs {
			pairs[i] = sizes[code>>(2*i)&3]
		}
		visit(pairs)
	}
}

func TestExtremesAreFiniteAndSymmetric(t *testing.T) {
	eachExtreme(func(p stats.Pairs) {
		mirror := stats.Pairs{p[4], p[3], p[2], p[1], p[0]}
		opposite := func(name string, a, b float64) {
			if !(math.Abs(a+b) <= 1e-4*(1+math.Abs(a))) || math.IsInf(a, 0) {
				t.Errorf("%v: %s is %v, and %v for the opponent", p, name, a, b)
			}
		}
		a, b := p.Rating(), mirror.Rating()
		opposite("Elo", a.Elo, b.Elo)
		opposite("error", a.EloError, -b.EloError)
		opposite("normalised", a.Normalised, b.Normalised)
		opposite("LOS", a.LOS-0.5, b.LOS-0.5)
		if p.Total() > 0 && a.EloError <= 0 {
			t.Errorf("%v is rated without error", p)
		}
		for _, model := range []stats.Model{stats.Normalised, stats.Logistic} {
			for _, bound := range []float64{5, 200, stats.MaxBound} {
				opposite(fmt.Sprint(model, bound), sprt(model, 0, bound).LLR(p), sprt(model, -bound, 0).LLR(mirror))
			}
		}
	})
}

func TestSweepsAndDeadHeatsAreDecidedRightly(t *testing.T) {
	for _, model := range []stats.Model{stats.Normalised, stats.Logistic} {
		for _, bound := range []float64{5, 50, 400} {
			test := sprt(model, 0, bound)
			for kind, want := range []stats.Verdict{stats.AcceptH0, stats.AcceptH0, stats.AcceptH0, 4: stats.AcceptH1} {
				var pairs stats.Pairs
				for test.Verdict(test.LLR(pairs)) == stats.Undecided && pairs[kind] < 100_000 && want != "" {
					pairs[kind] += 1 + pairs[kind]/8
				}
				if got := test.Verdict(test.LLR(pairs)); want != "" && got != want {
					t.Errorf("%+v on %v: %s, want %s", test, pairs, got, want)
				}
			}
		}
	}
}

// truth leans a distribution of pairs until its lead on the model's scale is elo.
func truth(shape [5]float64, model stats.Model, elo float64) (chances [5]float64) {
	for low, high := -2.0, 2.0; high-low > 1e-12; {
		lean := (low + high) / 2
		var total, mean, square float64
		for i := range chances {
			chances[i] = shape[i] * math.Exp(lean*float64(i))
			total += chances[i]
		}
		for i := range chances {
			chances[i] /= total
			mean += chances[i] * float64(i) / 4
			square += chances[i] * float64(i*i) / 16
		}
		lead := -400 * math.Log10(1/mean-1)
		if model == stats.Normalised {
			lead = (mean - 0.5) / math.Sqrt(2*(square-mean*mean)) * 800 / math.Ln10
		}
		if lead < elo {
			low = lean
		} else {
			high = lean
		}
	}
	return chances
}

func simulate(test stats.SPRT, chances [5]float64, random *rand.Rand) stats.Verdict {
	for pairs := (stats.Pairs{}); ; {
		kind := 0
		for x := random.Float64(); kind < 4 && x >= chances[kind]; kind++ {
			x -= chances[kind]
		}
		pairs[kind]++
		if verdict := test.Verdict(test.LLR(pairs)); verdict != stats.Undecided {
			return verdict
		}
	}
}

func TestSPRTKeepsItsErrorRates(t *testing.T) {
	runs := 1000
	if testing.Short() {
		runs = 200
	}
	for _, c := range []struct {
		test  stats.SPRT
		shape [5]float64
	}{
		{sprt(stats.Normalised, 0, 50), [5]float64{1, 20, 58, 20, 1}},
		{stats.SPRT{Elo0: -10, Elo1: 30, Alpha: 0.05, Beta: 0.15, Model: stats.Logistic}, [5]float64{15, 10, 50, 10, 15}},
	} {
		for wrong, side := range map[stats.Verdict]struct{ elo, rate float64 }{
			stats.AcceptH1: {c.test.Elo0, c.test.Alpha},
			stats.AcceptH0: {c.test.Elo1, c.test.Beta},
		} {
			random := rand.New(rand.NewPCG(4, math.Float64bits(side.elo)))
			chances, mistakes := truth(c.shape, c.test.Model, side.elo), 0
			for range runs {
				if simulate(c.test, chances, random) == wrong {
					mistakes++
				}
			}
			got, noise := float64(mistakes)/float64(runs), 3*math.Sqrt(side.rate*(1-side.rate)/float64(runs))
			t.Logf("%s at %v Elo: wrong in %.1f%% of %d tests, allowed %.0f%%", c.test.Model, side.elo, 100*got, runs, 100*side.rate)
			if math.Abs(got-side.rate) > noise {
				t.Errorf("the error rate is off by more than %.3f", noise)
			}
		}
	}
}

func TestValidate(t *testing.T) {
	for _, test := range []stats.SPRT{
		sprt(stats.Normalised, 5, 0), sprt(stats.Normalised, 0, math.NaN()), sprt(stats.Logistic, 0, 1e4), sprt("bayes", 0, 5),
		{Elo1: 5, Model: stats.Logistic}, {Elo1: 5, Alpha: 0.5, Beta: 0.5, Model: stats.Logistic},
	} {
		if test.Validate() == nil {
			t.Errorf("%+v passed", test)
		}
	}
}
