// Package stats turns match results into Elo differences and sequential tests.
// No function returns NaN or an infinity.
package stats

import "math"

const (
	// z95 is the half-width of a 95% interval, in standard deviations.
	z95 = 1.959963984540054
	// eloPerLogit is the Elo difference that multiplies the odds by e.
	eloPerLogit = 400 / math.Ln10
	// normalisedScale makes normalised Elo equal Elo for near-even players who never draw.
	normalisedScale = 2 * eloPerLogit
)

// Games counts one player's losses, draws and wins.
type Games [3]int

// Pairs counts pairs of games from one opening by the half-points that one
// player made in them: LL, LD, DD or WL, WD, WW.
type Pairs [5]int

// Rating is how much stronger a player is than the opposition.
type Rating struct {
	// Elo is the logistic difference, and EloError half its 95% interval.
	Elo      float64 `json:"elo"`
	EloError float64 `json:"elo_error"`
	// Normalised is the lead in units of its spread, which decides how many
	// games it takes to show, whatever the draw rate.
	Normalised      float64 `json:"nelo"`
	NormalisedError float64 `json:"nelo_error"`
	// LOS is the likelihood of superiority, from 0 to 1.
	LOS float64 `json:"los"`
}

// Rating treats the games as independent. See [Pairs.Rating] for the edge cases.
func (g Games) Rating() Rating { return rate(g[:], 1) }

// Rating treats the pairs as independent, which takes out the openings' bias.
//
// If all results are alike, half a lost and half a won one are added: a clean
// sweep then has a finite rating, and a run of draws an error. No results at
// all give zeros and an LOS of one half.
func (p Pairs) Rating() Rating { return rate(p[:], 2) }

// Total returns the number of games.
func (g Games) Total() int { return g[0] + g[1] + g[2] }

// Total returns the number of pairs.
func (p Pairs) Total() int { return p[0] + p[1] + p[2] + p[3] + p[4] }

func rate(counts []int, gamesEach float64) Rating {
	weights, kinds := make([]float64, len(counts)), 0
	for i, count := range counts {
		if count > 0 {
			weights[i] = float64(count)
			kinds++
		}
	}
	switch kinds {
	case 0:
		return Rating{LOS: 0.5}
	case 1:
		weights[0] += 0.5
		weights[len(weights)-1] += 0.5
	}
	total, mean, deviation := moments(weights)
	standardError := deviation / math.Sqrt(total)
	margin := z95 * standardError
	normalised := normalisedScale / (deviation * math.Sqrt(gamesEach))
	rating := Rating{
		Elo:             eloOf(mean),
		Normalised:      (mean - 0.5) * normalised,
		NormalisedError: margin * normalised,
		LOS:             math.Erfc((0.5-mean)/(standardError*math.Sqrt2)) / 2,
	}
	if margin < min(mean, 1-mean) {
		rating.EloError = (eloOf(mean+margin) - eloOf(mean-margin)) / 2
	} else {
		// The interval passes a perfect score, where Elo ends: use the slope.
		rating.EloError = margin * eloPerLogit / (mean * (1 - mean))
	}
	return rating
}

// moments describes scores spaced evenly from 0 to 1 with the given weights.
func moments(weights []float64) (total, mean, deviation float64) {
	step := 1 / float64(len(weights)-1)
	for i, weight := range weights {
		total += weight
		mean += weight * float64(i) * step
	}
	mean /= total
	for i, weight := range weights {
		off := float64(i)*step - mean
		deviation += weight * off * off
	}
	return total, mean, math.Sqrt(deviation / total)
}

func eloOf(score float64) float64 { return eloPerLogit * math.Log(score/(1-score)) }

func scoreOf(elo float64) float64 { return 1 / (1 + math.Exp(-elo/eloPerLogit)) }
