//go:build !linux || purego

package tablemem

import "math"

// alignment is the size of a cache line.
const alignment = 64

func reserve(size int) ([]byte, error) { return make([]byte, size), nil }

func preferHugePages([]byte) {}

func release([]byte) {}

// MachineBytes returns the most memory that this process could ever use.
func MachineBytes() uint64 { return min(physicalBytes(), math.MaxInt-alignment) }
