package outfile

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
)

const (
	// maxSealed and maxLine bound what is read of a file that may be anything.
	maxSealed = 64 << 20
	maxLine   = 1 << 20
)

// Seal returns an SVG or other XML document with a last comment, by which
// [SealedBy] knows it. Job is any text that tells this job from others.
func Seal(job string, document []byte) []byte {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q%s", job, document)
	return fmt.Appendf(document[:len(document):len(document)], "<!-- boyi %.8x -->\n", sum.Sum(nil))
}

// SealedBy owns what [Seal] gave for the same job, unless it has been edited.
func SealedBy(job string) Owner {
	return func(content io.Reader) bool {
		sealed, err := io.ReadAll(io.LimitReader(content, maxSealed))
		end := len(sealed) - len(Seal(job, nil))
		return err == nil && end >= 0 && bytes.Equal(Seal(job, sealed[:end]), sealed)
	}
}

// Within owns text whose lines all come again, in order, in what write produces,
// so that replacing it loses nothing. Blank lines do not count, nor those that
// ignore accepts; it may be nil.
func Within(write func(io.Writer) error, ignore func(line []byte) bool) Owner {
	return func(content io.Reader) bool {
		produced, sink := io.Pipe()
		done := make(chan struct{})
		go func() {
			defer close(done)
			sink.CloseWithError(write(sink))
		}()
		defer func() {
			produced.Close()
			<-done
		}()
		old, fresh := bufio.NewScanner(content), bufio.NewScanner(produced)
		old.Buffer(nil, maxLine)
		fresh.Buffer(nil, maxLine)
		for old.Scan() {
			line := old.Bytes()
			for found := len(line) == 0 || ignore != nil && ignore(line); !found; found = bytes.Equal(fresh.Bytes(), line) {
				if !fresh.Scan() {
					return false
				}
			}
		}
		return old.Err() == nil
	}
}
