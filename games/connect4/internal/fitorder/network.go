package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"unsafe"

	"github.com/boyi-engine/boyi/games/connect4/internal/c4order"
)

type row [c4order.Hidden]float32

// network is c4order's network in floating point.
type network struct {
	inputs  [c4order.InputRows]row
	outputs [c4order.OutputRows]row
	biases  [c4order.Stages][c4order.OutputRows]float32
}

// example is a sample as the network sees it.
type example struct {
	rows         [c4order.ActiveRows]uint16
	stage, count uint8
	weight       float32
	moves        [c4order.Columns]c4order.Move
	// regret is how much more each move costs than the best, as a logarithm.
	regret [c4order.Columns]float32
}

const (
	maxActivation = c4order.MaxActivation / c4order.InputScale
	// steepness is the power of its cost by which a move loses favour.
	steepness = 2
)

func newNetwork(random *rand.Rand) *network {
	n := new(network)
	for i := range n.inputs {
		for h := range n.inputs[i] {
			n.inputs[i][h] = 0.01 + 0.03*float32(random.NormFloat64())
		}
	}
	for i := range n.outputs {
		for h := range n.outputs[i] {
			n.outputs[i][h] = 0.1 * float32(random.NormFloat64())
		}
	}
	return n
}

// forward returns the hidden units and the moves' ranks.
func (n *network) forward(e *example) (hidden row, ranks [c4order.Columns]float32) {
	for _, r := range e.rows {
		for h, w := range &n.inputs[r] {
			hidden[h] += w
		}
	}
	for h, sum := range &hidden {
		hidden[h] = min(max(sum, 0), maxActivation)
	}
	for m := range e.count {
		cell, kind := &n.outputs[e.moves[m].CellRow], &n.outputs[e.moves[m].KindRow]
		rank := n.biases[e.stage][e.moves[m].CellRow] + n.biases[e.stage][e.moves[m].KindRow]
		for h, active := range &hidden {
			rank += active * (cell[h] + kind[h])
		}
		ranks[m] = rank
	}
	return hidden, ranks
}

// flat returns all the weights as one slice.
func (n *network) flat() []float32 {
	return unsafe.Slice(&n.inputs[0][0], unsafe.Sizeof(*n)/unsafe.Sizeof(float32(0)))
}

// addGradient adds that of the cross-entropy between the network's choice and
// one that favours moves as steeply as their proofs are cheap.
func (n *network) addGradient(gradient *network, e *example) {
	hidden, ranks := n.forward(e)
	var wanted [c4order.Columns]float32
	for m := range e.count {
		wanted[m] = -steepness * e.regret[m]
	}
	softmax(ranks[:e.count])
	softmax(wanted[:e.count])
	var back row
	for m := range e.count {
		slope, cell, kind := e.weight*(ranks[m]-wanted[m]), e.moves[m].CellRow, e.moves[m].KindRow
		gradient.biases[e.stage][cell] += slope
		gradient.biases[e.stage][kind] += slope
		for h, active := range &hidden {
			back[h] += slope * (n.outputs[cell][h] + n.outputs[kind][h])
			gradient.outputs[cell][h] += slope * active
			gradient.outputs[kind][h] += slope * active
		}
	}
	for h, active := range &hidden {
		if active == 0 || active == maxActivation {
			back[h] = 0
		}
	}
	for _, r := range e.rows {
		for h, slope := range &back {
			gradient.inputs[r][h] += slope
		}
	}
}

func softmax(values []float32) {
	var total float32
	top := values[0]
	for _, v := range values {
		top = max(top, v)
	}
	for i, v := range values {
		values[i] = float32(math.Exp(float64(v - top)))
		total += values[i]
	}
	for i := range values {
		values[i] /= total
	}
}

// excess returns the geometric mean of what the first choice costs over the best.
func (n *network) excess(examples []example) float64 {
	var total float64
	for i := range examples {
		e := &examples[i]
		_, ranks := n.forward(e)
		total += float64(e.regret[slices.Index(ranks[:e.count], slices.Max(ranks[:e.count]))])
	}
	return math.Exp(total / float64(max(len(examples), 1)))
}

// rounded returns the network in integers, with the built-in blends.
func (n *network) rounded() *c4order.Network {
	round := func(weight, scale, limit float32) float64 {
		return math.Round(float64(min(max(weight*scale, -limit), limit)))
	}
	rounded := &c4order.Network{Blends: c4order.Fitted().Blends}
	for h := range c4order.Hidden {
		for i := range n.inputs {
			rounded.Inputs[i][h] = byte(int8(round(n.inputs[i][h], c4order.InputScale, math.MaxInt8)))
		}
		for i := range n.outputs {
			// Two rows are added in 16 bits, and their products in 32.
			rounded.Outputs[i][h] = int16(round(n.outputs[i][h], c4order.OutputScale, 1<<12))
		}
	}
	for stage := range n.biases {
		for i, bias := range n.biases[stage] {
			rounded.Biases[stage][i] = int32(round(bias, c4order.InputScale*c4order.OutputScale, 1<<24))
		}
	}
	return rounded
}
