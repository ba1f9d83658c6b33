// Package jsonread reads the JSON that users write, piece by piece, so that an
// error can name its line and a repeated key is not silently dropped.
package jsonread

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// Reader reads one JSON value. Each method reads the next part of it; after an
// error, the reader is spent.
type Reader struct {
	decoder *json.Decoder
}

// Read calls read, which must read all of text's one value. The error that it
// returns gains the number of the line where reading stopped.
func Read(text string, read func(*Reader) error) error {
	lineAt := func(offset int64) int { return strings.Count(text[:min(int(offset), len(text))], "\n") + 1 }
	for i, r := range text {
		// The decoder would replace such bytes, and so could merge two names.
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)) {
			return fmt.Errorf("line %d: the text is not UTF-8", lineAt(int64(i)))
		}
	}
	r := &Reader{json.NewDecoder(strings.NewReader(text))}
	r.decoder.UseNumber()
	err := read(r)
	if err == nil {
		if _, after := r.decoder.Token(); !errors.Is(after, io.EOF) {
			err = errors.New("more text follows the end of the JSON")
		}
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("line %d: the JSON ends too soon", lineAt(int64(len(strings.TrimRight(text, "\n")))))
	default:
		return fmt.Errorf("line %d: %w", lineAt(r.decoder.InputOffset()), err)
	}
}

func (r *Reader) open(delimiter json.Delim, what string) error {
	token, err := r.decoder.Token()
	if err == nil && token != delimiter {
		return unexpected(token, what)
	}
	return err
}

func unexpected(token json.Token, what string) error {
	if token == nil {
		token = "null"
	}
	return fmt.Errorf("expected %s, not %.40q", what, fmt.Sprint(token))
}

// Object reads an object, calling member to read the value of each key.
func (r *Reader) Object(member func(key string) error) error {
	if err := r.open('{', "an object in { }"); err != nil {
		return err
	}
	seen := map[string]bool{}
	for r.decoder.More() {
		key, err := r.Name()
		if err != nil {
			return err
		}
		if seen[key] {
			return fmt.Errorf("%.40q is given twice", key)
		}
		seen[key] = true
		if err := member(key); err != nil {
			return err
		}
	}
	_, err := r.decoder.Token()
	return err
}

// Array reads an array, calling element to read each of its values.
func (r *Reader) Array(element func() error) error {
	if err := r.open('[', "a list in [ ]"); err != nil {
		return err
	}
	for r.decoder.More() {
		if err := element(); err != nil {
			return err
		}
	}
	_, err := r.decoder.Token()
	return err
}

// Name reads a string, or a number as it is written.
func (r *Reader) Name() (string, error) {
	token, err := r.decoder.Token()
	if err != nil {
		return "", err
	}
	switch name := token.(type) {
	case string:
		return name, nil
	case json.Number:
		return name.String(), nil
	default:
		return "", unexpected(token, "a name")
	}
}

// Cost reads a finite number that is not negative. Its error calls it what.
func (r *Reader) Cost(what string) (float64, error) {
	token, err := r.decoder.Token()
	if err != nil {
		return 0, err
	}
	number, ok := token.(json.Number)
	if !ok {
		return 0, unexpected(token, "a number for "+what)
	}
	cost, err := number.Float64()
	switch {
	case cost < 0:
		return 0, fmt.Errorf("%s is negative: %.40s", what, number)
	case err != nil:
		return 0, fmt.Errorf("%s overflows: %.40s", what, number)
	default:
		return max(cost, 0), nil // -0 becomes 0
	}
}

// Skip reads any value.
func (r *Reader) Skip() error { return r.decoder.Decode(new(json.RawMessage)) }
