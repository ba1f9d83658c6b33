//go:build (!amd64 && !arm64) || purego

package tablemem

import "unsafe"

// Prefetch does nothing here: a dummy load would be worse than no prefetch.
func Prefetch(unsafe.Pointer) {}

// PrefetchLines does nothing here.
func PrefetchLines(unsafe.Pointer, uint64, []uint64) {}
