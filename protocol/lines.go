package protocol

import (
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/rs/zerolog"

	"github.com/boyi-engine/boyi/internal/format/lines"
)

// maxLine is the length in bytes of the longest command: over a million moves.
const maxLine = 8 << 20

var errLongLine = fmt.Errorf("the line is longer than %d bytes", maxLine)

// input splits what a client sends into lines.
type input struct{ reader *lines.Reader }

func newInput(r io.Reader) *input { return &input{lines.NewRawReader(r, maxLine)} }

// next returns a line without its byte-order mark and surrounding space. For a
// line that is too long it returns the beginning, and errLongLine.
func (in *input) next() (string, error) {
	line, err := in.reader.Next()
	if line.TooLong {
		line.Text, err = line.Start, errLongLine
	}
	return strings.TrimSpace(strings.TrimPrefix(line.Text, "\ufeff")), err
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

func errorLines(errs []error) (lines string) {
	for _, err := range errs {
		lines += errorLine(err)
	}
	return lines
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "\n", "; ")), " ")
}
