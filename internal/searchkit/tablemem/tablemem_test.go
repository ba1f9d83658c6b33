package tablemem

import (
	"math"
	"slices"
	"strings"
	"testing"
	"unsafe"
)

func TestBlocksAreZeroedAndAligned(t *testing.T) {
	b, err := New[[8]uint64](1000)
	if err != nil {
		t.Fatal(err)
	}
	base := unsafe.Pointer(&b.Items[0])
	Prefetch(base)
	PrefetchLines(base, 1000, []uint64{0, math.MaxUint64})
	PrefetchLines(base, 1000, nil)
	if len(b.Items) != 1000 || uintptr(base)%64 != 0 || slices.ContainsFunc(b.Items, func(line [8]uint64) bool { return line != [8]uint64{} }) {
		t.Errorf("%d items at %p, or not all zero", len(b.Items), base)
	}
	b.Free()
	if b.Free(); b.Items != nil {
		t.Error("Free left the items")
	}
}

func TestMoreThanTheMachineIsRefused(t *testing.T) {
	if _, err := New[[1 << 20]byte](int(MachineBytes()>>20) + 1); err == nil || !strings.Contains(err.Error(), "does not fit") {
		t.Errorf("got %v", err)
	}
}

func TestLineOfCoversTheTable(t *testing.T) {
	if first, middle, last := LineOf(0, 10), LineOf(1<<63, 10), LineOf(math.MaxUint64, 10); first != 0 || middle != 5 || last != 9 {
		t.Errorf("got %d, %d, %d", first, middle, last)
	}
}
