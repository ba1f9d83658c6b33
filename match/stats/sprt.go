package stats

import (
	"errors"
	"fmt"
	"math"
)

// Model is the scale of an SPRT's bounds.
type Model string

// The models.
const (
	Normalised Model = "normalised"
	Logistic   Model = "logistic"
)

// MaxBound is the largest size of an SPRT's bounds, in Elo.
const MaxBound = 1000

// SPRT is a generalised sequential probability ratio test between two claims
// about a player's lead: H0, that it is Elo0, and H1, that it is Elo1.
type SPRT struct {
	Elo0 float64 `json:"elo0"`
	Elo1 float64 `json:"elo1"`
	// Alpha is the chance of accepting H1 when H0 holds, and Beta the reverse.
	Alpha float64 `json:"alpha"`
	Beta  float64 `json:"beta"`
	Model Model   `json:"model"`
}

// Verdict is the state of a test.
type Verdict string

// The verdicts.
const (
	Undecided Verdict = "undecided"
	AcceptH0  Verdict = "H0"
	AcceptH1  Verdict = "H1"
)

// Validate says what is wrong with s. The other methods need a valid test.
func (s SPRT) Validate() error {
	switch {
	case !(-MaxBound <= s.Elo0 && s.Elo0 < s.Elo1 && s.Elo1 <= MaxBound):
		return fmt.Errorf("SPRT bounds %v,%v: the first must be below the second, and both within ±%d", s.Elo0, s.Elo1, MaxBound)
	case !(s.Alpha > 1e-12 && s.Beta > 1e-12 && s.Alpha+s.Beta < 1):
		return errors.New("SPRT alpha and beta must be positive, and sum to less than 1")
	case s.Model != Normalised && s.Model != Logistic:
		return fmt.Errorf("SPRT model %.40q is not %s or %s", s.Model, Normalised, Logistic)
	}
	return nil
}

// Bounds returns the log-likelihood ratios at which H0 and H1 are accepted.
func (s SPRT) Bounds() (lower, upper float64) {
	return math.Log(s.Beta / (1 - s.Alpha)), math.Log((1 - s.Beta) / s.Alpha)
}

// Verdict judges a log-likelihood ratio. The error rates hold if the test is
// asked after each pair, and ends at its first decision.
func (s SPRT) Verdict(llr float64) Verdict {
	switch lower, upper := s.Bounds(); {
	case llr <= lower:
		return AcceptH0
	case llr >= upper:
		return AcceptH1
	default:
		return Undecided
	}
}

// unseen is the weight of a result that has not occurred, which keeps it possible.
const unseen = 1e-3

// outcomes holds a number for each result of a pair.
type outcomes [len(Pairs{})]float64

// LLR returns the log of how much likelier pairs are under H1 than under H0,
// each taken at the distribution of results that suits it best.
func (s SPRT) LLR(pairs Pairs) float64 {
	if pairs.Total() == 0 {
		return 0
	}
	var seen outcomes
	for i, count := range pairs {
		seen[i] = max(float64(count), unseen)
	}
	fit := fitNormalised
	if s.Model == Logistic {
		fit = fitLogistic
	}
	return logLikelihood(seen, fit(seen, s.Elo1)) - logLikelihood(seen, fit(seen, s.Elo0))
}

func logLikelihood(seen, expected outcomes) (sum float64) {
	for i := range seen {
		sum += seen[i] * math.Log(expected[i]/seen[i])
	}
	return sum
}

func fitLogistic(seen outcomes, elo float64) outcomes {
	var excess outcomes
	for i := range excess {
		excess[i] = float64(i)/4 - scoreOf(elo)
	}
	return tilt(seen, excess)
}

// fitNormalised needs mean - ½ = t × deviation, which is not linear in the
// distribution. It imposes the tangent at its last answer until that stays put.
func fitNormalised(seen outcomes, elo float64) (expected outcomes) {
	t := elo * math.Sqrt2 / normalisedScale
	// At this start the tangent can be met for any t.
	deviation := 0.5 / math.Hypot(1, t)
	mean := 0.5 + t*deviation
	for range 200 {
		var excess outcomes
		for i := range excess {
			score := float64(i) / 4
			excess[i] = score - 0.5 - t*(deviation+(score-mean)*(score-mean)/deviation)/2
		}
		expected = tilt(seen, excess)
		_, nextMean, nextDeviation := moments(expected[:])
		if math.Abs(nextMean-mean)+math.Abs(nextDeviation-deviation) < 1e-7 {
			break
		}
		mean, deviation = nextMean, nextDeviation
	}
	return expected
}

// tilt returns the likeliest expected counts under which excess, which must
// take both signs, averages 0. By Lagrange they are seen / (1 + θ × excess).
func tilt(seen, excess outcomes) (expected outcomes) {
	low, high := math.Inf(-1), math.Inf(1)
	for _, x := range excess {
		if x > 0 {
			low = max(low, -1/x)
		} else if x < 0 {
			high = min(high, -1/x)
		}
	}
	// Newton's method, bisecting where it would leave the bracket.
	theta := 0.0
	for range 200 {
		var sum, slope float64
		for i, x := range excess {
			share := 1 / (1 + theta*x)
			expected[i] = seen[i] * share
			sum += expected[i] * x
			slope += expected[i] * x * x * share
		}
		if sum > 0 {
			low = theta
		} else {
			high = theta
		}
		next := theta + sum/slope
		if math.Abs(next-theta) < 1e-14*(1+math.Abs(theta)) {
			break
		}
		if theta = next; theta <= low || theta >= high {
			theta = (low + high) / 2
		}
	}
	return expected
}
