package c4order

import (
	"bytes"
	_ "embed" // The weights.
	"encoding/binary"
	"sync"
)

// The scales of the integer weights, and the hidden units' ceiling.
const (
	InputScale    = 96
	OutputScale   = 512
	MaxActivation = 2 * InputScale
	// rankShift brings a sum of products within the range of a rank.
	rankShift = 4
)

// Network holds the weights. Its file is these fields, little-endian.
type Network struct {
	Inputs  [InputRows][Hidden]int8
	Outputs [OutputRows][Hidden]int16
	// Biases are scaled by InputScale × OutputScale.
	Biases [Stages][OutputRows]int32
	// Blends are by role: first where the network is not asked, then where it is.
	Blends [2 * Roles]Blend
}

//go:embed weights.bin
var weights []byte

// Fitted returns the built-in network, which callers must not change.
func Fitted() *Network { return fitted() }

var fitted = sync.OnceValue(func() *Network {
	n := new(Network)
	rest := weights
	for i := range n.Inputs {
		for h := range Hidden {
			n.Inputs[i][h] = int8(rest[h])
		}
		rest = rest[Hidden:]
	}
	// By rows, the decoder takes its fast path.
	r := bytes.NewReader(rest)
	for i := range n.Outputs {
		_ = binary.Read(r, binary.LittleEndian, n.Outputs[i][:]) // A test checks the file's size.
	}
	for i := range n.Biases {
		_ = binary.Read(r, binary.LittleEndian, n.Biases[i][:])
	}
	for i := range n.Blends {
		_ = binary.Read(r, binary.LittleEndian, n.Blends[i][:])
	}
	return n
})

// Move is a move as the network sees it, and the rank that it gets.
type Move struct {
	// CellRow and KindRow come from [Input.Move].
	CellRow, KindRow uint16
	Rank             int32
}

// Rank sets each move's rank.
func (n *Network) Rank(in *Input, moves []Move) {
	n.products(in, moves)
	biases := &n.Biases[in.Stage()]
	for i := range moves {
		m := &moves[i]
		m.Rank = (m.Rank + biases[m.CellRow] + biases[m.KindRow]) >> rankShift
	}
}

// portableProducts sets each move's rank to the product of the hidden units
// with its rows.
func (n *Network) portableProducts(in *Input, moves []Move) {
	var hidden [Hidden]int32
	for _, row := range in.Rows() {
		for h, weight := range &n.Inputs[row] {
			hidden[h] += int32(weight)
		}
	}
	for h, sum := range &hidden {
		hidden[h] = min(max(sum, 0), MaxActivation)
	}
	for i := range moves {
		cell, kind := &n.Outputs[moves[i].CellRow], &n.Outputs[moves[i].KindRow]
		var product int32
		for h, active := range &hidden {
			product += active * int32(cell[h]+kind[h])
		}
		moves[i].Rank = product
	}
}
