package cli

import (
	"os"
	"sync/atomic"
)

// watchedFile remembers its first failed write, for writers that drop their
// errors, as cobra's help does.
type watchedFile struct {
	file  *os.File
	first atomic.Pointer[error]
}

func (w *watchedFile) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	if err != nil {
		w.first.CompareAndSwap(nil, new(err))
	}
	return n, err
}

func (w *watchedFile) failure() error {
	if first := w.first.Load(); first != nil {
		return *first
	}
	return nil
}
