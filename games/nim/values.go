package nim

import (
	"bytes"
	"context"
	"crypto/subtle"
	"fmt"
	"math/bits"
	"slices"
	"sync"
)

const (
	// valueCount exceeds every Sprague–Grundy value up to MaxHeap.
	valueCount = 256
	// countedHeaps is the largest heap whose splits are counted by value.
	countedHeaps = 4096
	// heapsPerStep take well under a millisecond.
	heapsPerStep = 32
	// splitsPerScan are enough to settle most heaps.
	splitsPerScan = 2048
)

// GrundyValues returns the Sprague–Grundy values of the heaps from 0 to largest
// in Grundy's game. It fails if ctx ends or largest is not in 0 to [MaxHeap].
func GrundyValues(ctx context.Context, largest int) ([]uint8, error) {
	if largest < 0 || largest > MaxHeap {
		return nil, fmt.Errorf("heap %d is not in 0 to %d", largest, MaxHeap)
	}
	g := grundy{heaps: newHeaps([]int32{int32(max(largest, 1))}, 0), shared: new(grundyTable)}
	if err := g.Prepare(ctx); err != nil {
		return nil, err
	}
	return g.known.of[:largest+1], nil
}

// grundyValues is what is known of the heaps below some size. Its slices only
// ever grow, so a copy stays valid while the table goes on.
type grundyValues struct {
	of     []uint8               // Each heap's Sprague–Grundy value.
	splits []*[valueCount]uint16 // How many of a heap's splits have each value.
}

// winningSplits counts the splits of a heap, of at most countedHeaps, that turn
// a position's sum into 0.
func (v grundyValues) winningSplits(size int32, nimSum uint8) int32 {
	return int32(v.splits[size][v.of[size]^nimSum])
}

// grundyTable computes values on demand, for any number of goroutines.
type grundyTable struct {
	mutex sync.Mutex
	grundyValues
	rare     []int32 // The heaps, but for 0, whose value is rare.
	reversed []uint8 // reversed[MaxHeap-n] is of[n], so both parts of a split scan forwards.
}

// extend takes one short step towards knowing the heaps up to largest.
func (t *grundyTable) extend(largest int) grundyValues {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.reversed == nil {
		t.reversed = make([]uint8, MaxHeap+1)
	}
	for last := min(largest, len(t.of)+heapsPerStep); len(t.of) <= last; {
		size := len(t.of)
		var value uint8
		if size <= countedHeaps {
			value = t.countSplits(size)
		} else {
			value = t.sparseValue(size)
		}
		t.of, t.reversed[MaxHeap-size] = append(t.of, value), value
		if size > 0 && isRare(value) {
			t.rare = append(t.rare, int32(size))
		}
	}
	return t.grundyValues
}

// countSplits returns a heap's value by definition: the least that no split has.
func (t *grundyTable) countSplits(size int) uint8 {
	counts := new([valueCount]uint16)
	for smaller := 1; 2*smaller < size; smaller++ {
		counts[t.of[smaller]^t.of[size-smaller]]++
	}
	t.splits = append(t.splits, counts)
	return uint8(slices.Index(counts[:], 0))
}

// isRare divides the values so that the xor of two is common just when exactly
// one of them is rare. Any such division gives right results; this one is fast
// because fewer than 1,300 heaps have a rare value.
func isRare(value uint8) bool { return bits.OnesCount8(value>>1)%2 == 0 }

// sparseValue returns a heap's value by the sparse-space method. A split with a
// common value has a rare part, so the few rare heaps reveal the least common
// value that is missing. That is the answer unless a smaller rare value is
// missing too, and those nearly always turn up among the first splits.
func (t *grundyTable) sparseValue(size int) uint8 {
	var seen [valueCount]bool
	values, partner := t.of, t.reversed[MaxHeap-size:]
	for _, part := range t.rare {
		if 2*int(part) != size {
			seen[values[part]^partner[part]] = true
		}
	}
	missing := make([]uint8, 0, valueCount)
	common := uint8(0)
	for ; seen[common] || isRare(common); common++ {
		if !seen[common] {
			missing = append(missing, common)
		}
	}

	var scan [splitsPerScan]uint8
	for from, end := 1, (size+1)/2; from < end && len(missing) > 0; from += splitsPerScan {
		to := min(from+splitsPerScan, end)
		found := scan[:subtle.XORBytes(scan[:], values[from:to], partner[from:to])]
		missing = slices.DeleteFunc(missing, func(value uint8) bool { return bytes.IndexByte(found, value) >= 0 })
	}
	if len(missing) > 0 {
		return missing[0]
	}
	return common
}
