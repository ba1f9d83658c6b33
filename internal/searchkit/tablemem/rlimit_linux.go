//go:build !purego

package tablemem

import (
	"fmt"
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// processLimit returns what is left under "ulimit -v" and "ulimit -d". These
// count mapped addresses, of which Go's runtime takes up to a gigabyte at its start.
func processLimit() uint64 {
	least := uint64(math.MaxUint64)
	for _, resource := range []int{unix.RLIMIT_AS, unix.RLIMIT_DATA} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) == nil && limit.Cur != unix.RLIM_INFINITY {
			least = min(least, limit.Cur-min(limit.Cur, mappedBytes(resource)))
		}
	}
	return least
}

// mappedBytes returns how much of a resource is in use.
func mappedBytes(resource int) uint64 {
	var size, data, other uint64
	pages, _ := os.ReadFile("/proc/self/statm") // Without the file, the whole limit counts.
	_, _ = fmt.Sscan(string(pages), &size, &other, &other, &other, &other, &data)
	if resource == unix.RLIMIT_DATA {
		size = data
	}
	return size * uint64(os.Getpagesize())
}
