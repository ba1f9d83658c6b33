//go:build !unix || purego

package sliding

import (
	"io"
	"os"
)

// mapFile returns the size bytes of file, valid until release.
func mapFile(file *os.File, size int) (data []byte, release func(), err error) {
	data = make([]byte, size)
	_, err = io.ReadFull(file, data)
	return data, func() {}, err
}
