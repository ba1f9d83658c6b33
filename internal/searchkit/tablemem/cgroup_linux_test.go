//go:build !purego

package tablemem

import (
	"math"
	"testing"
	"testing/fstest"
)

func TestGroupLimitIsTheLeastOnTheWayUp(t *testing.T) {
	for _, c := range []struct {
		name, groups string
		files        map[string]string
		want         uint64
	}{
		{"no limit", "0::/a\n", map[string]string{"a/memory.max": "max\n"}, math.MaxUint64},
		{"nested", "0::/a/b\n", map[string]string{"a/b/memory.max": "max\n", "a/memory.max": "5\n", "memory.max": "7\n", "c/memory.max": "1\n"}, 5},
		{"container", "0::/host/name\n", map[string]string{"memory.max": "7\n"}, 7},
		{"version 1", "5:cpu:/c\n4:memory:/a\n0::/\n", map[string]string{"memory/a/memory.limit_in_bytes": "3\n", "c/memory.max": "1\n"}, 3},
	} {
		root := fstest.MapFS{"proc/self/cgroup": {Data: []byte(c.groups)}}
		for name, text := range c.files {
			root["sys/fs/cgroup/"+name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := groupLimit(root); got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
}
