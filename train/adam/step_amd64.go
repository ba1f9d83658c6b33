//go:build !purego

package adam

import "golang.org/x/sys/cpu"

// stepSIMD is portableStep for as many weights as it returns.
func stepSIMD(weights, gradient, momentum, variance []float32, f *factors) int {
	n := len(weights) &^ 7
	if n == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	stepAVX2(&weights[0], &gradient[0], &momentum[0], &variance[0], n, f)
	return n
}

//go:noescape
func stepAVX2(weights, gradient, momentum, variance *float32, n int, f *factors)
