//go:build !amd64 || purego

package adam

func stepSIMD(_, _, _, _ []float32, _ *factors) int { return 0 }
