package train

// The kernels of backpropagation. Rows are as long as sums, which is a multiple
// of nnue.Block, and every feature must name one.

// portableGather adds to sums the rows of weights that plus names, and
// subtracts those that minus does.
func portableGather(sums, weights []float32, plus, minus []uint32) {
	for _, feature := range plus {
		addTo(sums, weights[int(feature)*len(sums):], 1)
	}
	for _, feature := range minus {
		addTo(sums, weights[int(feature)*len(sums):], -1)
	}
}

// portableScatter adds slopes to the rows of gradient that plus names, and
// subtracts them from those that minus does.
func portableScatter(gradient, slopes []float32, plus, minus []uint32) {
	for _, feature := range plus {
		addTo(gradient[int(feature)*len(slopes):][:len(slopes)], slopes, 1)
	}
	for _, feature := range minus {
		addTo(gradient[int(feature)*len(slopes):][:len(slopes)], slopes, -1)
	}
}

func addTo(sums, row []float32, sign float32) {
	for ; len(sums) >= 4 && len(row) >= 4; sums, row = sums[4:], row[4:] {
		sums[0] += sign * row[0]
		sums[1] += sign * row[1]
		sums[2] += sign * row[2]
		sums[3] += sign * row[3]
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
// slope at each of weights to gradient, and that at each of sums to slopes.
func portableBackward(sums, weights, gradient, slopes []float32, slope float32) {
	for i, sum := range sums {
		if sum >= 1 {
			gradient[i] += slope
		} else if sum > 0 {
			gradient[i] += slope * sum * sum
			slopes[i] += 2 * slope * sum * weights[i]
		}
	}
}
