//go:build !purego

package tablemem

import (
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
)

// groupLimit returns the least memory limit of this process's control group and
// those above it. Past that it is killed, whatever the machine has.
func groupLimit(root fs.FS) uint64 {
	least := uint64(math.MaxUint64)
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // Without the file there is no group.
	for line := range strings.Lines(string(groups)) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(rest, ":")
		mount, file := "sys/fs/cgroup", "memory.max"
		if slices.Contains(strings.Split(controllers, ","), "memory") {
			mount, file = "sys/fs/cgroup/memory", "memory.limit_in_bytes" // Version 1.
		} else if controllers != "" {
			continue
		}
		// A container may see its own group at the top, under the host's name.
		for dir, below := path.Join("/", group), ""; dir != below; dir, below = path.Dir(dir), dir {
			text, _ := fs.ReadFile(root, path.Join(mount, dir, file))
			if limit, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
				least = min(least, limit)
			}
		}
	}
	return least
}
