//go:build !purego

package tablemem

import (
	"math"
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

// alignment is the size of a huge page.
const alignment = 2 << 20

// reserve maps memory outside the Go heap, where a table neither raises the
// collector's goal nor waits for it to be freed.
func reserve(size int) ([]byte, error) {
	raw, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err == nil {
		preferHugePages(raw)
	}
	return raw, err
}

func preferHugePages(raw []byte) {
	_ = unix.Madvise(raw, unix.MADV_HUGEPAGE) // Small pages are only slower.
}

func release(raw []byte) { _ = unix.Munmap(raw) }

// MachineBytes returns the most memory that this process could ever use.
func MachineBytes() uint64 { return machineBytes() }

var machineBytes = sync.OnceValue(func() uint64 {
	limit := uint64(math.MaxInt - alignment)
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) == nil {
		limit = min(limit, uint64(info.Totalram)*uint64(info.Unit)) //nolint:unconvert // 32 bits wide on some processors
	}
	return min(limit, groupLimit(os.DirFS("/")), processLimit())
})
