package journal

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

// ErrEmpty is the cause when a journal was cut short before its header ended.
var ErrEmpty = errors.New("the journal is empty")

var errLongLine = errors.New("a line is longer than 64 MiB")

// header is the first line of a journal.
type header struct {
	Format
	Settings json.RawMessage `json:"settings"`
}

// Settings returns those that the journal at path was begun with.
func Settings[S any](path string, format Format) (settings S, err error) {
	err = scan(path, format, func(h header, _ *scanner) error {
		if err := json.Unmarshal(h.Settings, &settings); err != nil {
			return fmt.Errorf("line 1: the settings are damaged: %w", err)
		}
		return nil
	})
	return settings, err
}

// Read passes each record of the journal at path to each, whose error it returns
// with the line. It takes no lock, so a writer may be at work, and it ignores a
// torn last line.
func Read[R any](path string, format Format, each func(R) error) error {
	return scan(path, format, func(_ header, s *scanner) error { return s.records(decoding(each)) })
}

func scan(path string, format Format, read func(header, *scanner) error) error {
	file, err := openFile(path, os.O_RDONLY)
	if err != nil {
		return err
	}
	defer file.Close()
	s := newScanner(file)
	h, err := s.header(format)
	if err == nil {
		err = read(h, s)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func decoding[R any](each func(R) error) func(line []byte) error {
	return func(line []byte) error {
		var record R
		if err := json.Unmarshal(line, &record); err != nil {
			return fmt.Errorf("the record is damaged: %w", err)
		}
		return each(record)
	}
}

type scanner struct {
	lines  *bufio.Scanner
	number int
	// end is the offset after the last whole line, which may lack its newline.
	end          int64
	unterminated bool
	torn         []byte
}

func newScanner(r io.Reader) *scanner {
	s := &scanner{lines: bufio.NewScanner(r)}
	s.lines.Buffer(make([]byte, 64<<10), maxLine)
	s.lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, _, err := bufio.ScanLines(data, atEOF)
		if advance == 0 {
			return 0, nil, err
		}
		return advance, data[:advance], err
	})
	return s
}

// next returns the next whole line that is not blank, or nil.
func (s *scanner) next() []byte {
	for s.lines.Scan() {
		raw := s.lines.Bytes()
		s.number++
		line := bytes.TrimSpace(bytes.TrimPrefix(raw, []byte("\ufeff")))
		terminated := raw[len(raw)-1] == '\n'
		// A line that starts with a whole JSON value was not torn, and is not ours to cut.
		if !terminated && json.NewDecoder(bytes.NewReader(line)).Decode(new(json.RawMessage)) != nil {
			s.torn = line
			return nil
		}
		s.end += int64(len(raw))
		s.unterminated = !terminated
		if len(line) > 0 {
			return line
		}
	}
	return nil
}

func (s *scanner) err() error {
	if errors.Is(s.lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: %w", s.number+1, errLongLine)
	}
	return s.lines.Err()
}

func (s *scanner) header(format Format) (header, error) {
	foreign := fmt.Errorf("not a journal of this kind (%s)", format.Name)
	line := s.next()
	if err := s.err(); err != nil {
		return header{}, err
	}
	if line == nil {
		opening := fmt.Appendf(nil, `{"format":%q,`, format.Name)
		if bytes.HasPrefix(opening, s.torn) || bytes.HasPrefix(s.torn, opening) {
			return header{}, ErrEmpty
		}
		return header{}, foreign
	}
	var h header
	if json.Unmarshal(line, &h) != nil || h.Name != format.Name || h.Version < 1 {
		return header{}, foreign
	}
	if h.Version > format.Version {
		return header{}, fmt.Errorf("the journal has version %d, and this program reads up to %d: use a newer release", h.Version, format.Version)
	}
	return h, nil
}

func (s *scanner) records(each func([]byte) error) error {
	for line := s.next(); line != nil; line = s.next() {
		if err := each(line); err != nil {
			return fmt.Errorf("line %d: %w", s.number, err)
		}
	}
	return s.err()
}
