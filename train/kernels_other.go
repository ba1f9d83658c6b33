//go:build !amd64 || purego

package train

const assembly = false

func gather(sums, weights []float32, plus, minus []uint32) {
	portableGather(sums, weights, plus, minus)
}

func scatter(gradient, slopes []float32, plus, minus []uint32) {
	portableScatter(gradient, slopes, plus, minus)
}

func forward(sums, weights []float32) float32 { return portableForward(sums, weights) }

func backward(sums, weights, gradient, slopes []float32, slope float32) {
	portableBackward(sums, weights, gradient, slopes, slope)
}
