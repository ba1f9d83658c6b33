//go:build !purego

package c4order

import "golang.org/x/sys/cpu"

func (n *Network) products(in *Input, moves []Move) {
	if !cpu.X86.HasAVX2 {
		n.portableProducts(in, moves)
		return
	}
	productsAVX2(n, in, in.questionRow(), moves)
}

// productsAVX2 does what portableProducts does.
//
//go:noescape
func productsAVX2(n *Network, in *Input, questionRow int, moves []Move)
