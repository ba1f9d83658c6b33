// Package outfile is the guard on every file that a user names for output: a
// command changes only what the same job wrote, and no two jobs write one file.
//
// A missing or empty file is anyone's. So are devices and pipes, which keep nothing.
package outfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/boyi-engine/boyi/internal/store/atomicfile"
	"github.com/boyi-engine/boyi/internal/store/filelock"
)

// ErrForeign is the cause when a file holds something that the job did not
// write. It is left as it was.
var ErrForeign = errors.New("exists, and holds what this job did not write: name another file, or remove it")

// Owner reports whether its job wrote content. The nil Owner wrote nothing.
type Owner func(content io.Reader) bool

// Check returns nil if owner may change the file at path, and otherwise an error
// that names the path.
func Check(path string, owner Owner) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.IsDir():
		return fmt.Errorf("%s is a folder", path)
	case !info.Mode().IsRegular() || info.Size() == 0:
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if owner == nil || !owner(file) {
		return fmt.Errorf("%s %w", path, ErrForeign)
	}
	return nil
}

// Claim is the sole right to write a file.
type Claim struct {
	path string
	// held is nil for a device or a pipe, and once the claim has ended.
	held    *os.File
	created bool
}

// Reserve claims path before the work that fills it begins, so that a file which
// is another's, in use or unwritable costs no work. The caller must call Release.
func Reserve(path string, owner Owner) (*Claim, error) {
	c := &Claim{path: path}
	info, err := os.Lstat(path)
	if c.created = err != nil; isStream(path) {
		return c, nil
	}
	if info != nil && info.IsDir() {
		return nil, Check(path, nil)
	}
	if c.held, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
		return nil, err
	}
	if err := filelock.Exclusive(c.held); err != nil {
		c.held.Close()
		return nil, fmt.Errorf("%s is %w", path, err)
	}
	if err := Check(path, owner); err != nil {
		c.Release()
		return nil, err
	}
	return c, nil
}

func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// Replace makes the file hold what write produces, whole or not at all, and ends
// the claim. It asks owner again, since the user may have saved the file meanwhile.
func (c *Claim) Replace(owner Owner, write func(io.Writer) error) error {
	defer c.Release()
	if err := Check(c.path, owner); err != nil {
		return err
	}
	if runtime.GOOS == "windows" {
		c.Release() // An open file cannot be renamed over.
	}
	if err := atomicfile.Write(c.path, write); err != nil {
		return err
	}
	c.created = false
	return nil
}

// Release ends the claim, and leaves no empty file that was not there before.
// Further calls do nothing.
func (c *Claim) Release() {
	if c.held == nil {
		return
	}
	c.held.Close()
	c.held = nil
	if info, err := os.Stat(c.path); c.created && err == nil && info.Size() == 0 {
		os.Remove(c.path)
	}
}

// Write is [Reserve] and [Claim.Replace] for content that is ready.
func Write(path string, owner Owner, content []byte) error {
	claim, err := Reserve(path, owner)
	if err != nil {
		return err
	}
	return claim.Replace(owner, Bytes(content))
}

// Bytes returns the function that writes content.
func Bytes(content []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
}

// Append opens a file that several processes may add to, such as a log. While it
// is open nobody can reserve it, or begin a journal in it.
func Append(path string, owner Owner) (*os.File, error) {
	if err := Check(path, owner); err != nil {
		return nil, err
	}
	// Windows locks only a file that may be read, and a pipe must not be.
	access := os.O_RDWR
	if isStream(path) {
		access = os.O_WRONLY
	}
	file, err := os.OpenFile(path, access|os.O_CREATE|os.O_APPEND, 0o600)
	if err == nil && access == os.O_RDWR && filelock.Shared(file) != nil {
		file.Close()
		return nil, fmt.Errorf("%s is %w", path, filelock.ErrLocked)
	}
	return file, err
}
