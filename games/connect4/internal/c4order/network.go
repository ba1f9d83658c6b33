package c4order

import (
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
	// Inputs are signed, in two's complement.
	Inputs  [InputRows][Hidden]byte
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
	// By rows, the decoder takes its fast path.
	read := func(row any) {
		size, _ := binary.Decode(rest, binary.LittleEndian, row) // A test reads the file whole.
		rest = rest[size:]
	}
	for i := range n.Inputs {
		read(n.Inputs[i][:])
	}
	for i := range n.Outputs {
		read(n.Outputs[i][:])
	}
	for i := range n.Biases {
		read(n.Biases[i][:])
	}
	for i := range n.Blends {
		read(n.Blends[i][:])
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
	// Eight weights are added at once: made unsigned, and spread over the 16-bit
	// lanes of two words.
	const signs, lanes, offset = 0x8080808080808080, 0x00FF00FF00FF00FF, ActiveRows << 7
	var hidden [Hidden]int32
	rows := in.Rows()
	for h := 0; h < Hidden; h += 8 {
		var even, odd uint64
		for _, row := range &rows {
			eight := binary.LittleEndian.Uint64(n.Inputs[row][h:]) ^ signs
			even += eight & lanes
			odd += eight >> 8 & lanes
		}
		for i := h; i < h+8; i, even, odd = i+2, even>>16, odd>>16 {
			hidden[i] = min(max(int32(uint16(even))-offset, 0), MaxActivation)
			hidden[i+1] = min(max(int32(uint16(odd))-offset, 0), MaxActivation)
		}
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
