package nnue

import (
	"math"
	"unsafe"

	"github.com/boyi-engine/boyi/games"
)

// inputLayer is what the kernels need of a network.
type inputLayer struct {
	// weights has a row of hidden units for each feature, the last at lastRow.
	weights, bias   []int16
	hidden, lastRow int
	// fineBits are the bits that an accumulator has below a unit's last.
	fineBits int
	// squares holds each packed unit, clipped and squared.
	squares *[1 << 16]uint16
}

// signs are the top bits of the four units in a word.
const signs = 0x8000_8000_8000_8000

// packed returns l in the form that portableAdvance needs. There each word of a
// row is one number, with four units as its digits, so one addition serves four.
// Sums start from signs, which keeps their digits positive and so free of borrows.
func (l inputLayer) packed() inputLayer {
	pack := func(units []int16, offset uint64) []int16 {
		to := aligned(len(units))
		for i, word := range words(units) {
			words(to)[i] = word - word&signs<<1 + offset
		}
		return to
	}
	l.weights, l.bias, l.squares = pack(l.weights, 0), pack(l.bias, signs), new([1 << 16]uint16)
	for sum := range math.MaxInt16 + 1 {
		unit := uint16(min(sum>>l.fineBits, one))
		l.squares[sum-math.MinInt16] = unit * unit
	}
	return l
}

// portableAdvance sets sums to base with change made. It returns the total of each
// unit, clipped and squared, times its weight in output, or 0 if that is nil. Each
// points to a row of units. A feature beyond the last counts as the last.
func (l *inputLayer) portableAdvance(sums, base *int16, change *games.FeatureChange, output *int16) int32 {
	to, from := unsafe.Slice(sums, l.hidden), unsafe.Slice(base, l.hidden)
	for i := range max(len(change.Added), len(change.Removed), 1) {
		addRows(to, from, l.row(change.Added, i), l.row(change.Removed, i))
		from = to
	}
	if output == nil {
		return 0
	}
	return activate(to, unsafe.Slice(output, l.hidden), l.squares)
}

// row returns the weights of features[i], or zeros if there is none.
func (l *inputLayer) row(features []uint32, i int) []int16 {
	if i >= len(features) {
		return noRow
	}
	return l.weights[min(uint64(features[i])*uint64(l.hidden), uint64(l.lastRow)):]
}

// noRow is never written.
var noRow = aligned(MaxHidden)

// addRows sets sums to base + plus − minus.
func addRows(sums, base, plus, minus []int16) {
	to := grouped[[8]uint64](sums)
	as, bs, cs := grouped[[8]uint64](base)[:len(to)], grouped[[8]uint64](plus)[:len(to)], grouped[[8]uint64](minus)[:len(to)]
	for i := range to {
		t, a, b, c := &to[i], &as[i], &bs[i], &cs[i]
		t[0] = a[0] + b[0] - c[0]
		t[1] = a[1] + b[1] - c[1]
		t[2] = a[2] + b[2] - c[2]
		t[3] = a[3] + b[3] - c[3]
		t[4] = a[4] + b[4] - c[4]
		t[5] = a[5] + b[5] - c[5]
		t[6] = a[6] + b[6] - c[6]
		t[7] = a[7] + b[7] - c[7]
	}
}

func activate(sums, weights []int16, squares *[1 << 16]uint16) (total int32) {
	_ = *squares // one nil check, instead of one for each unit
	units := grouped[[8]uint16](sums)
	outputs := grouped[[8]int16](weights)[:len(units)]
	for i := range units {
		u, w := &units[i], &outputs[i]
		total += int32(squares[u[0]])*int32(w[0]) + int32(squares[u[1]])*int32(w[1]) +
			int32(squares[u[2]])*int32(w[2]) + int32(squares[u[3]])*int32(w[3]) +
			int32(squares[u[4]])*int32(w[4]) + int32(squares[u[5]])*int32(w[5]) +
			int32(squares[u[6]])*int32(w[6]) + int32(squares[u[7]])*int32(w[7])
	}
	return total
}

func words(units []int16) []uint64 { return grouped[uint64](units) }

// grouped needs units that start on a word, as all from aligned do.
func grouped[T any](units []int16) []T {
	var group T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(units))), 2*uintptr(len(units))/unsafe.Sizeof(group))
}
