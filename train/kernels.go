package train

// The kernels of backpropagation. Rows are as long as sums, which is a multiple
// of nnue.Block, and every feature must name one.

// portableGather sets sums to the sum of the features' rows of weights.
func portableGather(sums, weights []float32, features []uint32) {
	clear(sums)
	for _, feature := range features {
		addTo(sums, weights[int(feature)*len(sums):])
	}
}

// portableScatter adds slopes to each of the features' rows of gradient.
func portableScatter(gradient, slopes []float32, features []uint32) {
	for _, feature := range features {
		addTo(gradient[int(feature)*len(slopes):][:len(slopes)], slopes)
	}
}

func addTo(sums, row []float32) {
	for ; len(sums) >= 4 && len(row) >= 4; sums, row = sums[4:], row[4:] {
		sums[0] += row[0]
		sums[1] += row[1]
		sums[2] += row[2]
		sums[3] += row[3]
	}
}

// portableForward returns the sum of each unit, clipped and squared, times its weight.
func portableForward(sums, weights []float32) (total float32) {
	for i, sum := range sums {
		if sum > 0 {
			total += min(sum*sum, 1) * weights[i]
		}
	}
	return total
}

// portableBackward takes the slope of the loss at forward's result. It adds the
// slope at each of weights to gradient, and turns each sum into the slope there.
func portableBackward(sums, weights, gradient []float32, slope float32) {
	for i, sum := range sums {
		if sums[i] = 0; sum >= 1 {
			gradient[i] += slope
		} else if sum > 0 {
			gradient[i] += slope * sum * sum
			sums[i] = 2 * slope * sum * weights[i]
		}
	}
}
