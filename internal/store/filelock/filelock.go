// Package filelock keeps two jobs from writing one file. A lock ends when its
// file is closed, or its process dies. Readers are never held up.
package filelock

import (
	"errors"
	"os"
)

// ErrLocked is the cause when another job holds a lock.
var ErrLocked = errors.New("in use by another process")

// Exclusive locks file against every other lock, or returns [ErrLocked] at once.
func Exclusive(file *os.File) error { return lock(file, true) }

// Shared locks file against an [Exclusive] lock, or returns [ErrLocked] at once.
func Shared(file *os.File) error { return lock(file, false) }
