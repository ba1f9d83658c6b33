// Package journal keeps the results of a long job in an append-only file, so
// that the job can be killed at any moment and resumed.
//
// A journal is JSON Lines. Its first line is
//
//	{"format":NAME,"version":N,"settings":{…}}
//
// and every other line is one record, a JSON object.
package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/boyi-engine/boyi/internal/store/filelock"
)

// maxLine is the length in bytes that no line may exceed.
const maxLine = 64 << 20

// syncInterval bounds what a power cut can take. A killed process loses nothing.
const syncInterval = time.Second

// The reasons why a file is refused. It is left as it was.
var (
	ErrSettings = errors.New("written with other settings")
	ErrLocked   = filelock.ErrLocked
)

// Format names a kind of journal, and the newest layout that the caller knows.
type Format struct {
	Name    string `json:"format"`
	Version int    `json:"version"`
}

// Writer appends to a journal. It is not safe for concurrent use.
type Writer struct {
	file   *os.File
	line   bytes.Buffer
	synced time.Time
	err    error
}

// Open creates the journal at path, or resumes it, and locks it against other
// writers. Settings must marshal to a JSON object.
//
// On resuming, Open refuses a file of another format or with other settings,
// passes each record to replay, and cuts off a torn last line. An error from
// replay is returned with its line.
func Open[R any](path string, format Format, settings any, replay func(R) error) (*Writer, error) {
	want, err := json.Marshal(settings)
	if err != nil {
		return nil, err
	}
	file, err := openFile(path, os.O_RDWR|os.O_CREATE)
	if err != nil {
		return nil, err
	}
	w := &Writer{file: file, synced: time.Now()}
	if err := w.resume(header{format, want}, decoding(replay)); err != nil {
		file.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return w, nil
}

// WriteHeader writes the first line of a journal, for one that is rewritten whole.
func WriteHeader(w io.Writer, format Format, settings any) error {
	text, err := json.Marshal(settings)
	if err != nil {
		return err
	}
	return json.NewEncoder(w).Encode(header{format, text})
}

func openFile(path string, flags int) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: a journal must be an ordinary file", path)
	}
	return os.OpenFile(path, flags, 0o666)
}

func (w *Writer) resume(want header, replay func([]byte) error) error {
	if err := filelock.Exclusive(w.file); err != nil {
		return err
	}
	s := newScanner(w.file)
	found, err := s.header(want.Format)
	fresh := errors.Is(err, ErrEmpty)
	if !fresh {
		if err != nil {
			return err
		}
		if difference := Difference(found.Settings, want.Settings); difference != "" {
			return fmt.Errorf("%w: %s", ErrSettings, difference)
		}
		if err := s.records(replay); err != nil {
			return err
		}
	}
	if err := w.file.Truncate(s.end); err != nil {
		return err
	}
	if _, err := w.file.Seek(s.end, 0); err != nil {
		return err
	}
	if fresh {
		return w.Append(want)
	}
	if s.unterminated {
		_, err = w.file.WriteString("\n")
	}
	return err
}

// Append writes record, which must marshal to a JSON object, as one line. Once
// a write has failed, so does every later one: a torn line stays the last.
func (w *Writer) Append(record any) error {
	if w.err != nil {
		return w.err
	}
	w.line.Reset()
	encoder := json.NewEncoder(&w.line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(record); err != nil {
		return err
	}
	if w.line.Len() > maxLine {
		return errLongLine
	}
	if _, w.err = w.file.Write(w.line.Bytes()); w.err == nil && time.Since(w.synced) > syncInterval {
		w.err = w.file.Sync()
		w.synced = time.Now()
	}
	return w.err
}

// Close flushes the journal to the disk and unlocks it.
func (w *Writer) Close() error { return errors.Join(w.file.Sync(), w.file.Close()) }
