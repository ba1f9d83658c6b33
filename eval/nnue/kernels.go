package nnue

import (
	"unsafe"

	"github.com/boyi-engine/boyi/games"
)

// inputLayer is what the kernels need of a network.
type inputLayer struct {
	// weights has a row of hidden units for each feature, the last at lastRow.
	weights         []int16
	hidden, lastRow int
	// fineBits are the bits that an accumulator has below a unit's last.
	fineBits int
}

// portableAdvance sets sums to base with change made, and returns their
// activation by output, or 0 if that is nil. Each points to a row of units.
func (l *inputLayer) portableAdvance(sums, base *int16, change *games.FeatureChange, output *int16) int32 {
	units := unsafe.Slice(sums, l.hidden)
	portableAccumulate(units, unsafe.Slice(base, l.hidden), l.weights, change.Added, change.Removed)
	if output == nil {
		return 0
	}
	return portableActivate(units, unsafe.Slice(output, l.hidden), l.fineBits)
}

// portableAccumulate sets sums to base, plus the rows of weights that added
// names, less those that removed does. Rows are as long as sums, which may be
// base itself. A row beyond the last counts as the last.
func portableAccumulate(sums, base, weights []int16, added, removed []uint32) {
	hidden := len(sums)
	last := uint32(len(weights)/hidden - 1)
	row := func(feature uint32) []int16 { return weights[int(min(feature, last))*hidden:][:hidden] }
	for ; len(added) > 0 && len(removed) > 0; added, removed, base = added[1:], removed[1:], sums {
		addLanes(sums, base, row(added[0]), row(removed[0]))
	}
	for _, feature := range added {
		addLanes(sums, base, row(feature), noRow[:hidden])
		base = sums
	}
	for _, feature := range removed {
		addLanes(sums, base, noRow[:hidden], row(feature))
		base = sums
	}
	if &sums[0] != &base[0] {
		copy(sums, base)
	}
}

// noRow is never written.
var noRow = aligned(MaxHidden)

// addLanes sets sums to base + plus − minus, four units to a word. Each lane's
// top bit is handled apart, so that no carry crosses into the next.
func addLanes(sums, base, plus, minus []int16) {
	const tops = 0x8000_8000_8000_8000
	to := words(sums)
	a, b, c := words(base)[:len(to)], words(plus)[:len(to)], words(minus)[:len(to)]
	for i := range to {
		x, y, z := a[i], b[i], c[i]
		x = (x&^tops + y&^tops) ^ (x^y)&tops
		to[i] = ((x | tops) - z&^tops) ^ (x^^z)&tops
	}
}

// words needs units that start on a word, as all from aligned do.
func words(units []int16) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(units))), len(units)/4)
}

// portableActivate returns the sum of each unit, clipped and squared, times its
// weight. It first drops fineBits from each.
func portableActivate(sums, weights []int16, fineBits int) (total int32) {
	fineBits &= 15
	for ; len(sums) >= 4 && len(weights) >= 4; sums, weights = sums[4:], weights[4:] {
		a, b := min(max(int32(sums[0])>>fineBits, 0), one), min(max(int32(sums[1])>>fineBits, 0), one)
		c, d := min(max(int32(sums[2])>>fineBits, 0), one), min(max(int32(sums[3])>>fineBits, 0), one)
		total += a*a*int32(weights[0]) + b*b*int32(weights[1]) + c*c*int32(weights[2]) + d*d*int32(weights[3])
	}
	return total
}
