//go:build (!amd64 && !arm64) || purego

package nnue

const assembly = false

func accumulate(sums, base, weights []int16, added, removed []uint32) {
	portableAccumulate(sums, base, weights, added, removed)
}

func activate(sums, weights []int16, fineBits int) int32 {
	return portableActivate(sums, weights, fineBits)
}
