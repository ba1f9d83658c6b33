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

// Header is the first line of a journal.
type Header struct {
	Format
	Settings json.RawMessage `json:"settings"`
}

// Read passes the header of the journal at path to begin, then each record to
// each. It takes no lock, so a writer may be at work, and it ignores a torn
// last line. A record is valid only during the call.
func Read(path string, format Format, begin func(Header) error, each func(record []byte) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	s := newScanner(file)
	header, err := s.header(format)
	if err == nil {
		err = begin(header)
	}
	if err == nil {
		err = s.records(each)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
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
	s.lines.Buffer(make([]byte, 64<<10), MaxLine)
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

func (s *scanner) header(format Format) (Header, error) {
	foreign := fmt.Errorf("%w (%s)", ErrForeign, format.Name)
	line := s.next()
	if err := s.err(); err != nil {
		return Header{}, err
	}
	if line == nil {
		opening := fmt.Appendf(nil, `{"format":%q,`, format.Name)
		if bytes.HasPrefix(opening, s.torn) || bytes.HasPrefix(s.torn, opening) {
			return Header{}, ErrEmpty
		}
		return Header{}, foreign
	}
	var header Header
	if json.Unmarshal(line, &header) != nil || header.Name != format.Name || header.Version < 1 {
		return Header{}, foreign
	}
	if header.Version > format.Version {
		return Header{}, fmt.Errorf("the journal has version %d, and this program reads up to %d: use a newer release", header.Version, format.Version)
	}
	return header, nil
}

func (s *scanner) records(each func([]byte) error) error {
	for line := s.next(); line != nil; line = s.next() {
		if err := each(line); err != nil {
			return fmt.Errorf("line %d: %w", s.number, err)
		}
	}
	return s.err()
}
