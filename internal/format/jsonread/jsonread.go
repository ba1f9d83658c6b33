// Package jsonread reads the JSON that users write, piece by piece, so that an
// error can name its line and a repeated key is not silently dropped. [Strict]
// first turns the looser spellings of JSON into JSON.
package jsonread

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Reader reads one JSON value. Each method reads the next part of it; after an
// error, the reader is spent.
type Reader struct{ decoder *jsontext.Decoder }

// Read calls read with a reader of text, which must come from [Strict]. The error
// that it returns gains the number of the line where reading stopped.
func Read(text string, read func(*Reader) error) error {
	r := &Reader{jsontext.NewDecoder(bytes.NewBufferString(text), jsontext.AllowDuplicateNames(true))}
	if err := read(r); err != nil {
		return atOffset(text, r.decoder.InputOffset(), err)
	}
	return nil
}

func atOffset(text string, offset int64, err error) error {
	return fmt.Errorf("line %d: %w", strings.Count(text[:min(int(offset), len(text))], "\n")+1, err)
}

// check returns the first fault of syntax in text, if there is one.
func check(text string) error {
	text = strings.TrimRight(text, " \t\r\n")
	decoder := jsontext.NewDecoder(bytes.NewBufferString(text), jsontext.AllowDuplicateNames(true))
	_, err := decoder.ReadValue()
	var fault *jsontext.SyntacticError
	switch rest := strings.TrimLeft(text[decoder.InputOffset():], " \t\r\n"); {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return atOffset(text, int64(len(text)), errors.New("unexpected end of the text"))
	case errors.As(err, &fault):
		return atOffset(text, fault.ByteOffset, fault.Err)
	case err == nil && rest != "":
		return atOffset(text, int64(len(text)-len(rest)), fmt.Errorf("unexpected %.20q after the end", rest))
	}
	return err
}

// IsArray reports whether an array comes next.
func (r *Reader) IsArray() bool { return r.decoder.PeekKind() == '[' }

// IsObject reports whether an object comes next.
func (r *Reader) IsObject() bool { return r.decoder.PeekKind() == '{' }

// SkipNull reads null if that comes next, and reports whether it did.
func (r *Reader) SkipNull() bool { return r.decoder.PeekKind() == 'n' && r.Skip() == nil }

// Skip reads any value.
func (r *Reader) Skip() error { return r.decoder.SkipValue() }

// token reads a bracket, a string, a number or a word.
func (r *Reader) token() (jsontext.Kind, string) {
	token, _ := r.decoder.ReadToken() // The syntax has been checked.
	return token.Kind(), token.String()
}

func unexpected(token, what string) error { return fmt.Errorf("expected %s, not %.40q", what, token) }

// each reads what stands between two brackets, calling item for each value or key.
func (r *Reader) each(opening, closing jsontext.Kind, what string, item func() error) error {
	if kind, token := r.token(); kind != opening {
		return unexpected(token, what)
	}
	for r.decoder.PeekKind() != closing {
		if err := item(); err != nil {
			return err
		}
	}
	_, err := r.decoder.ReadToken()
	return err
}

// Array reads an array, calling element to read each of its values.
func (r *Reader) Array(element func() error) error { return r.each('[', ']', "a list in [ ]", element) }

// OneOrMore is [Reader.Array], but lets one value stand for a list of one.
func (r *Reader) OneOrMore(element func() error) error {
	if !r.IsArray() {
		return element()
	}
	return r.Array(element)
}

func (r *Reader) members(member func(key string) error) error {
	return r.each('{', '}', "an object in { }", func() error {
		_, key := r.token()
		return member(key)
	})
}

func repeated(key string) error { return fmt.Errorf("%.40q is given twice", key) }

// Object reads an object, calling member to read the value of each key.
func (r *Reader) Object(member func(key string) error) error {
	seen := map[string]bool{}
	return r.members(func(key string) error {
		if seen[key] {
			return repeated(key)
		}
		seen[key] = true
		return member(key)
	})
}

// Fields reads an object whose keys are among at most 64 fields, in any letter
// case, calling read with the field's name to read its value. A field is a name
// and any synonyms, divided by spaces. Remarks, such as "title" and "$schema",
// are skipped. A misspelt key would change the answer, so it is refused, in an
// error that calls the object what.
func (r *Reader) Fields(what string, fields []string, read func(name string) error) error {
	var seen uint64
	return r.members(func(key string) error {
		lower := strings.ToLower(key)
		switch at := FieldIndex(fields, lower); {
		case at >= 0 && seen>>at&1 != 0:
			return repeated(lower)
		case at >= 0:
			seen |= 1 << at
			return read(nameOf(fields[at]))
		case strings.IndexAny(key, "_$") == 0, slices.Contains([]string{"name", "title", "label", "comment", "description"}, lower):
			return r.Skip()
		}
		names := make([]string, len(fields))
		for i, field := range fields {
			names[i] = nameOf(field)
		}
		return fmt.Errorf("unknown field %.40q: %s has %s", key, what, strings.Join(names, ", "))
	})
}

func nameOf(field string) string {
	name, _, _ := strings.Cut(field, " ")
	return name
}

// FieldIndex returns which of fields, as [Reader.Fields] takes them, a key in lower case names, or -1.
func FieldIndex(fields []string, key string) int {
	return slices.IndexFunc(fields, func(field string) bool {
		for name := range strings.SplitSeq(field, " ") {
			if name == key {
				return true
			}
		}
		return false
	})
}

// ErrEmptyName is the cause when a name has no characters.
var ErrEmptyName = errors.New("a name is empty")

// Name reads a string that is not empty, or a number as it is written.
func (r *Reader) Name() (string, error) {
	switch kind, token := r.token(); {
	case kind != '"' && kind != '0':
		return "", unexpected(token, "a name")
	case token == "":
		return "", ErrEmptyName
	default:
		return token, nil
	}
}

// Names reads a list of names, or one alone, and calls add with each.
func (r *Reader) Names(add func(name string)) error {
	return r.OneOrMore(func() error {
		name, err := r.Name()
		if err == nil {
			add(name)
		}
		return err
	})
}

// Bool reads true or false, in any letter case. Its error calls it what.
func (r *Reader) Bool(what string) (bool, error) {
	_, token := r.token()
	value, err := strconv.ParseBool(strings.ToLower(token))
	if err != nil {
		return false, unexpected(token, "true or false for "+what)
	}
	return value, nil
}

// Cost reads what [ParseCost] accepts, in quotes or not.
func (r *Reader) Cost(what string) (float64, error) {
	_, token := r.token()
	return ParseCost(token, what)
}

// ParseCost reads a finite number that is not negative. Its error calls it what.
func ParseCost(text, what string) (float64, error) {
	switch cost, err := strconv.ParseFloat(text, 64); {
	case cost < 0:
		return 0, fmt.Errorf("%s is negative: %.40s", what, text)
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%s overflows: %.40s", what, text)
	case err != nil || math.IsNaN(cost) || math.IsInf(cost, 0):
		return 0, unexpected(text, "a number for "+what)
	default:
		return max(cost, 0), nil // -0 becomes 0
	}
}
