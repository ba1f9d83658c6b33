package protocol

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/rs/zerolog"
)

// MaxLine is the length in bytes of the longest command: over a million moves.
const MaxLine = 8 << 20

var errLongLine = fmt.Errorf("the line is longer than %d bytes", MaxLine)

// input splits what a client sends into lines.
type input struct{ reader *bufio.Reader }

func newInput(r io.Reader) *input { return &input{bufio.NewReaderSize(returnsAsNewlines{r}, 1<<14)} }

// returnsAsNewlines lets CR end a line, as UCI allows. The blank line that it
// makes of CRLF means nothing.
type returnsAsNewlines struct{ io.Reader }

func (r returnsAsNewlines) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	for i, b := range p[:n] {
		if b == '\r' {
			p[i] = '\n'
		}
	}
	return n, err
}

// next returns a line without its surrounding space. For a line that is too
// long it returns the beginning, and errLongLine.
func (in *input) next() (string, error) {
	var line []byte
	for {
		part, err := in.reader.ReadSlice('\n')
		if len(line) <= MaxLine {
			line = append(line, part...)
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case err != nil && (len(line) == 0 || !errors.Is(err, io.EOF)):
			return "", err
		case len(line) > MaxLine:
			return trimLine(line[:len(line)/2]), errLongLine
		}
		return trimLine(line), nil
	}
}

// trimLine drops a byte-order mark too. A decoder would hold a short first
// command back while it waits to see whether a mark is coming.
func trimLine(line []byte) string {
	return string(bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))))
}

// output lets several goroutines write whole lines to a client.
type output struct {
	mu  sync.Mutex
	w   io.Writer
	log zerolog.Logger
	// fail is told why the client can no longer be reached.
	fail func(error)
}

// print writes text, which is whole lines.
func (o *output) print(text string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if text == "" {
		return
	}
	o.log.Debug().Str("out", strings.TrimSuffix(text, "\n")).Send()
	if _, err := io.WriteString(o.w, text); err != nil {
		o.fail(fmt.Errorf("writing answers: %w", err))
	}
}

func (o *output) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.w, o.log = io.Discard, zerolog.Nop()
}

// errorLine returns the line that reports err, or "" for nil.
func errorLine(err error) string {
	if err == nil {
		return ""
	}
	return "info string error: " + oneLine(err.Error()) + "\n"
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "\n", "; ")), " ")
}
