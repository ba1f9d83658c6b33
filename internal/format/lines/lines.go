// Package lines streams the numbered lines of a user's text file, however its
// lines end.
package lines

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/boyi-engine/boyi/internal/format/textio"
)

// MaxLength is the longest line of a file, in bytes.
const MaxLength = 1 << 20

const readSize = 64 << 10

// Line is one line of text, without its ending.
type Line struct {
	// Number counts from 1.
	Number int
	Text   string
	// TooLong marks a line over the reader's limit, whose Text is dropped and
	// whose beginning is in Start.
	TooLong bool
	Start   string
}

// Err returns the error to report for a file's line that is too long, or nil.
func (l Line) Err() error {
	if l.TooLong {
		return fmt.Errorf("the line is longer than the limit of %d bytes", MaxLength)
	}
	return nil
}

// Reader splits text at LF, CRLF or a lone CR. It never waits for more input
// than the line that it returns, so it suits a conversation over a pipe.
type Reader struct {
	source  io.Reader
	limit   int
	err     error
	buf     []byte
	pending []byte // the unread part of buf
	afterCR bool
	number  int
	unread  []Line
}

// NewReader returns a Reader of r, decoded by [textio.NewReader].
func NewReader(r io.Reader) *Reader { return NewRawReader(textio.NewReader(r), MaxLength) }

// NewRawReader returns a Reader of r's bytes as they are, in lines of up to
// limit bytes. A decoder would hold a very short first line back while it waits
// to see whether a byte-order mark is coming.
func NewRawReader(r io.Reader, limit int) *Reader {
	return &Reader{source: r, limit: limit, buf: make([]byte, readSize)}
}

// Next returns the next line, or [io.EOF] after the last.
func (r *Reader) Next() (Line, error) {
	if last := len(r.unread) - 1; last >= 0 {
		line := r.unread[last]
		r.unread = r.unread[:last]
		return line, nil
	}
	var head []byte
	for {
		piece, ended := r.cut()
		if head != nil || (!ended && len(piece) > 0) {
			// One byte past the limit is enough to remember that it was passed.
			head = append(head, piece[:min(len(piece), r.limit+1-len(head))]...)
			piece = head
		}
		if ended || (errors.Is(r.err, io.EOF) && len(piece) > 0) {
			r.number++
			if len(piece) > r.limit {
				return Line{Number: r.number, TooLong: true, Start: string(piece[:min(r.limit, readSize)])}, nil
			}
			return Line{Number: r.number, Text: string(piece)}, nil
		}
		if r.err != nil {
			return Line{}, r.err
		}
		var n int
		n, r.err = r.source.Read(r.buf)
		r.pending = r.buf[:n]
	}
}

// cut takes the pending bytes up to the next line ending, or all of them.
func (r *Reader) cut() (piece []byte, ended bool) {
	if r.afterCR && len(r.pending) > 0 {
		r.afterCR = false
		r.pending = bytes.TrimPrefix(r.pending, []byte{'\n'})
	}
	for i, c := range r.pending {
		if c == '\n' || c == '\r' {
			piece, r.pending, r.afterCR = r.pending[:i], r.pending[i+1:], c == '\r'
			return piece, true
		}
	}
	piece, r.pending = r.pending, nil
	return piece, false
}

// Ready reports whether Next has a line at hand, and so will not wait.
func (r *Reader) Ready() bool {
	return len(r.unread) > 0 || bytes.ContainsAny(bytes.TrimPrefix(r.pending, []byte{'\n'}), "\r\n")
}

// Unread makes Next return the given lines again, in the order given.
func (r *Reader) Unread(lines ...Line) {
	for i := len(lines) - 1; i >= 0; i-- {
		r.unread = append(r.unread, lines[i])
	}
}
