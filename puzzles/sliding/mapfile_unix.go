//go:build unix && !purego

package sliding

import (
	"os"

	"golang.org/x/sys/unix"
)

// mapFile returns the size bytes of file, valid until release. Mapping them
// needs no fresh memory, whose first touch can take a second on a virtual
// machine, and lets processes share one copy.
func mapFile(file *os.File, size int) (data []byte, release func(), err error) {
	data, err = unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ, unix.MAP_SHARED)
	return data, func() { _ = unix.Munmap(data) }, err
}
