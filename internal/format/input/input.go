// Package input opens the files that users hand in: it unpacks them as their
// extension says, and decodes their text.
//
// Everything is streamed, so a limit on what is read counts unpacked bytes.
package input

import (
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// maxWindow bounds the memory that a .zst file can ask for. It is the zstd
// program's own default.
const maxWindow = 128 << 20

// File is an open input.
type File struct {
	io.Reader
	// Name is what the contents would be called if they were unpacked, so its
	// extension tells their format.
	Name    string
	closers []io.Closer
}

// Open opens the file called name. It unpacks .gz, .zst and .bz2, a .zip that
// holds one file, and a member that is named as in "books.zip/white.pgn". The
// zero encoding leaves the bytes as they are, so it also suits binary files.
func Open(name string, encoding Encoding) (*File, error) {
	f := &File{Name: name}
	var err error
	if archive, member, zipped := cutArchive(name); zipped {
		err = f.openMember(archive, member)
	} else {
		err = f.openPlain()
	}
	if err == nil {
		err = f.unpack()
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	f.Reader = encoding.Decode(f.Reader)
	return f, nil
}

// Opener returns [Open] in the form that puzzles.Env takes.
func Opener(encoding Encoding) func(name string) (io.ReadCloser, error) {
	return func(name string) (io.ReadCloser, error) {
		f, err := Open(name, encoding)
		if err != nil {
			return nil, err
		}
		return f, nil
	}
}

// Close releases the file.
func (f *File) Close() (err error) {
	for _, c := range slices.Backward(f.closers) {
		err = errors.Join(err, c.Close())
	}
	f.closers = nil
	return err
}

func (f *File) take(r io.ReadCloser) { f.Reader, f.closers = r, append(f.closers, r) }

func (f *File) openPlain() error {
	file, err := os.Open(f.Name)
	if err == nil {
		f.take(file)
	}
	return err
}

func (f *File) unpack() error {
	ext := filepath.Ext(f.Name)
	switch strings.ToLower(ext) {
	case ".gz":
		r, err := gzip.NewReader(f.Reader)
		if err != nil {
			return fmt.Errorf("%s: %w", f.Name, damaged(ext, err))
		}
		f.take(r)
	case ".zst":
		r, err := zstd.NewReader(f.Reader, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
		if err != nil {
			return err
		}
		f.take(r.IOReadCloser())
	case ".bz2":
		f.Reader = bzip2.NewReader(f.Reader)
	default:
		return nil
	}
	f.Name, f.Reader = strings.TrimSuffix(f.Name, ext), unpacked{f.Reader, ext}
	return nil
}

// unpacked words the errors of an unpacker, such as a bare "unexpected EOF".
type unpacked struct {
	source io.Reader
	ext    string
}

func (u unpacked) Read(p []byte) (int, error) {
	n, err := u.source.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(u.ext, err)
	}
	return n, err
}

// damaged hides its cause from [errors.Is], which must not take it for the end.
func damaged(ext string, cause error) error {
	return fmt.Errorf("cannot unpack it as %s: it is cut short, damaged or of another kind (%s)", ext, cause.Error())
}
