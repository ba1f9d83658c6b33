//go:build !amd64 || purego

package c4order

func (n *Network) products(in *Input, moves []Move) { n.portableProducts(in, moves) }
