package spsa

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/protocol/client"
)

// Spall's exponents for the decay of the gain and of the step, and the share of
// the run by which the gain's start is damped.
const (
	gainDecay = 0.602
	stepDecay = 0.101
	damping   = 0.1
)

// trial is one pair of games, and one line of the journal.
type trial struct {
	// Pair counts from 1.
	Pair int `json:"pair"`
	// Signs has a + or a - for each parameter: the side of the estimate on which
	// the first engine played. The second played on the other.
	Signs string `json:"signs"`
	// Lead is the first engine's wins less its losses.
	Lead int `json:"lead"`
}

// estimate is where the parameters stand after some trials.
type estimate struct {
	plan
	values []float64
	done   []bool // by pair, from 0
	pairs  int
}

func newEstimate(p plan) *estimate {
	e := &estimate{plan: p, done: make([]bool, p.Pairs)}
	for _, parameter := range p.Parameters {
		e.values = append(e.values, float64(parameter.Start))
	}
	return e
}

// widening is the factor by which a pair's steps exceed the last pair's.
func (e *estimate) widening(pair int) float64 {
	return math.Pow(float64(e.Pairs)/float64(pair), stepDecay)
}

// perturb returns a pair's trial, and each engine's options for it.
func (e *estimate) perturb(pair int) (t trial, options [2][]client.Setting) {
	// Openings take the streams from 0 up.
	random, signs := rand.New(rand.NewPCG(e.Seed, ^uint64(pair))), make([]byte, len(e.values))
	for i, p := range e.Parameters {
		signs[i] = "+-"[random.IntN(2)]
		// Rounding at random lets a fraction of a whole number count.
		step, dither := sign(signs[i])*p.Step*e.widening(pair), random.Float64()
		for engine, value := range []float64{e.values[i] + step, e.values[i] - step} {
			whole := int(p.clamp(math.Floor(value + dither)))
			options[engine] = append(options[engine], client.Setting{Name: p.Name, Value: strconv.Itoa(whole)})
		}
	}
	return trial{Pair: pair, Signs: string(signs)}, options
}

func sign(symbol byte) float64 {
	if symbol == '-' {
		return -1
	}
	return 1
}

// update moves each value towards the side that scored better.
func (e *estimate) update(t trial) error {
	switch {
	case t.Pair < 1 || t.Pair > e.Pairs || e.done[t.Pair-1]:
		return fmt.Errorf("pair %d does not exist, or is there twice", t.Pair)
	case len(t.Signs) != len(e.values) || strings.Trim(t.Signs, "+-") != "" || t.Lead < -2 || t.Lead > 2:
		return fmt.Errorf("pair %d is damaged", t.Pair)
	}
	delay := damping * float64(e.Pairs)
	gain := e.Rate * math.Pow((delay+float64(e.Pairs))/(delay+float64(t.Pair)), gainDecay) / e.widening(t.Pair)
	for i, p := range e.Parameters {
		e.values[i] = p.clamp(e.values[i] + gain*p.Step*sign(t.Signs[i])*float64(t.Lead))
	}
	e.done[t.Pair-1] = true
	e.pairs++
	return nil
}

func (e *estimate) result() Result {
	r := Result{Games: 2 * e.pairs, Planned: 2 * e.Pairs}
	for i, p := range e.Parameters {
		r.Parameters = append(r.Parameters, Tuned{p, int(math.Round(e.values[i])), e.values[i]})
	}
	return r
}
