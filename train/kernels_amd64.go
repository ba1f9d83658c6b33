//go:build !purego

package train

import "golang.org/x/sys/cpu"

var assembly = cpu.X86.HasAVX2

func gather(sums, weights []float32, plus, minus []uint32) {
	if !assembly {
		portableGather(sums, weights, plus, minus)
		return
	}
	gatherAVX2(&sums[0], &weights[0], len(sums), plus, minus)
}

func scatter(gradient, slopes []float32, plus, minus []uint32) {
	if !assembly {
		portableScatter(gradient, slopes, plus, minus)
		return
	}
	scatterAVX2(&gradient[0], &slopes[0], len(slopes), plus, minus)
}

func forward(sums, weights []float32) float32 {
	if !assembly {
		return portableForward(sums, weights)
	}
	return forwardAVX2(&sums[0], &weights[0], len(sums))
}

func backward(sums, weights, gradient, slopes []float32, slope float32) {
	if !assembly {
		portableBackward(sums, weights, gradient, slopes, slope)
		return
	}
	backwardAVX2(&sums[0], &weights[0], &gradient[0], &slopes[0], len(sums), slope)
}

//go:noescape
func gatherAVX2(sums, weights *float32, hidden int, plus, minus []uint32)

//go:noescape
func scatterAVX2(gradient, slopes *float32, hidden int, plus, minus []uint32)

//go:noescape
func forwardAVX2(sums, weights *float32, hidden int) float32

//go:noescape
func backwardAVX2(sums, weights, gradient, slopes *float32, hidden int, slope float32)
