//go:build (amd64 || arm64) && !purego

package tablemem

import "unsafe"

// Prefetch starts loading the cache line at address.
//
//go:noescape
func Prefetch(address unsafe.Pointer)

// PrefetchLines starts loading, for each hash, the 64-byte line that
// [LineOf](hash, lines) counts from base.
//
//go:noescape
func PrefetchLines(base unsafe.Pointer, lines uint64, hashes []uint64)
