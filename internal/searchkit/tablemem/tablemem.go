// Package tablemem provides the memory of large, randomly accessed tables:
// huge pages where the system has them, and prefetching.
package tablemem

import (
	"fmt"
	"runtime"
	"unsafe"
)

// Block is zeroed memory that starts on a cache line.
type Block[T any] struct {
	// Items is valid until Free, and only while the Block is reachable.
	Items []T

	raw     []byte
	cleanup runtime.Cleanup
}

// New reserves n items of a type that holds no pointers. Pages cost nothing
// until they are first written. It refuses more than the machine has.
func New[T any](n int) (*Block[T], error) {
	size := uint64(n) * uint64(unsafe.Sizeof(*new(T)))
	if have := MachineBytes(); n <= 0 || size > have {
		return nil, fmt.Errorf("a table of %d MB does not fit in this machine's %d MB", size>>20, have>>20)
	}
	raw, err := reserve(int(size) + alignment)
	if err != nil {
		return nil, fmt.Errorf("reserving a table of %d MB: %w", size>>20, err)
	}
	skip := -uintptr(unsafe.Pointer(&raw[0])) % alignment
	b := &Block[T]{Items: unsafe.Slice((*T)(unsafe.Pointer(&raw[skip])), n), raw: raw}
	b.cleanup = runtime.AddCleanup(b, release, raw)
	return b, nil
}

// Free returns the memory now, rather than when the Block is collected. A
// second call does nothing.
func (b *Block[T]) Free() {
	if b.raw != nil {
		b.cleanup.Stop()
		release(b.raw)
		b.raw, b.Items = nil, nil
	}
}

// Make returns an empty slice of the Go heap with room for n items, n > 0. A large
// one lies in huge pages, where the system has them.
func Make[T any](n int) []T {
	items := make([]T, n)
	raw := unsafe.Slice((*byte)(unsafe.Pointer(&items[0])), uintptr(n)*unsafe.Sizeof(items[0]))
	if skip := int(-uintptr(unsafe.Pointer(&items[0])) % alignment); skip+alignment <= len(raw) {
		preferHugePages(raw[skip:][:(len(raw)-skip)/alignment*alignment])
	}
	return items[:0]
}
