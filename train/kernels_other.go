//go:build !amd64 || purego

package train

const assembly = false

func gather(sums, weights []float32, features []uint32) { portableGather(sums, weights, features) }

func scatter(gradient, slopes []float32, features []uint32) {
	portableScatter(gradient, slopes, features)
}

func forward(sums, weights []float32) float32 { return portableForward(sums, weights) }

func backward(sums, weights, gradient []float32, slope float32) {
	portableBackward(sums, weights, gradient, slope)
}
