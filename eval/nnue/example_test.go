package nnue_test

import (
	"fmt"
	"log"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

// Package train finds the weights. This network only believes in the mover.
func Example() {
	spec := connect4.Spec()
	inputs, err := nnue.InputsOf(spec)
	if err != nil {
		log.Fatal(err)
	}
	shape := inputs.Shape(nnue.Block)
	weights := make([]float32, shape.Size())
	nnue.LayersOf(shape, weights).OutputBias[0] = 0.5
	file := nnue.Quantise(inputs, shape.Hidden, weights).Encode()

	network, err := nnue.Decode(file, spec)
	fmt.Println(network.Evaluate(spec.Start()), err)
	_, err = nnue.Decode(file, tictactoe.Spec())
	fmt.Println(err)
	// Output:
	// 87 <nil>
	// the network is for "connect4", not for tictactoe
}
