// Package jsonread reads the JSON that users write, piece by piece, so that an
// error can name its line and a repeated key is not silently dropped.
package jsonread

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Reader reads one JSON value. Each method reads the next part of it; after an
// error, the reader is spent.
//
// Package json has checked the syntax, so a Reader only steps over the text.
// That is several times as fast as a json.Decoder's tokens.
type Reader struct {
	text string
	at   int
}

// Read calls read, which must read all of text's one value. The error that it
// returns gains the number of the line where reading stopped.
func Read(text string, read func(*Reader) error) error {
	r := &Reader{text: text}
	err := r.check()
	if err == nil {
		err = read(r)
	}
	if err != nil {
		return fmt.Errorf("line %d: %w", strings.Count(text[:r.at], "\n")+1, err)
	}
	return nil
}

// check returns the first fault of syntax, if there is one, and goes to it.
func (r *Reader) check() error {
	if !utf8.ValidString(r.text) {
		// Decoding would replace such bytes, and so could merge two names.
		for line := range strings.Lines(r.text) {
			if !utf8.ValidString(line) {
				return errors.New("the text is not UTF-8")
			}
			r.at += len(line)
		}
	}
	data := []byte(strings.TrimRight(r.text, " \t\r\n"))
	var fault *json.SyntaxError
	if json.Valid(data) || !errors.As(json.Unmarshal(data, new(any)), &fault) {
		return nil
	}
	r.at = max(int(fault.Offset)-1, 0)
	return fault
}

// peek goes to the next token and returns its first byte.
func (r *Reader) peek() byte {
	for ; ; r.at++ {
		if c := r.text[r.at]; c > ' ' && c != ',' && c != ':' {
			return c
		}
	}
}

// token reads a bracket, a string with its quotes, a number or a word.
func (r *Reader) token() string {
	first, start := r.peek(), r.at
	r.at++
	switch first {
	case '{', '}', '[', ']':
	case '"':
		for ; r.text[r.at] != '"'; r.at++ {
			if r.text[r.at] == '\\' {
				r.at++
			}
		}
		r.at++
	default:
		for r.at < len(r.text) && r.text[r.at] > ' ' && r.text[r.at] != ',' && r.text[r.at] != ']' && r.text[r.at] != '}' {
			r.at++
		}
	}
	return r.text[start:r.at]
}

func unexpected(token, what string) error {
	return fmt.Errorf("expected %s, not %.40q", what, strings.Trim(token, `"`))
}

// each reads what stands between two brackets, calling item for each value or key.
func (r *Reader) each(brackets, what string, item func() error) error {
	if token := r.token(); token[0] != brackets[0] {
		return unexpected(token, what)
	}
	for r.peek() != brackets[1] {
		if err := item(); err != nil {
			return err
		}
	}
	r.at++
	return nil
}

// Array reads an array, calling element to read each of its values.
func (r *Reader) Array(element func() error) error { return r.each("[]", "a list in [ ]", element) }

func (r *Reader) members(member func(key string) error) error {
	return r.each("{}", "an object in { }", func() error { return member(unquote(r.token())) })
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

// Fields reads an object whose keys are among the at most 64 names, in any
// letter case, calling field with the name to read its value. It skips remarks,
// such as "title" and "$schema". A misspelt key would change the answer, so it
// is refused, in an error that calls the object what.
func (r *Reader) Fields(what string, names []string, field func(name string) error) error {
	var seen uint64
	return r.members(func(key string) error {
		lower := strings.ToLower(key)
		switch at := slices.Index(names, lower); {
		case at >= 0 && seen>>at&1 != 0:
			return repeated(lower)
		case at >= 0:
			seen |= 1 << at
			return field(lower)
		case strings.IndexAny(key, "_$") == 0, slices.Contains([]string{"name", "title", "label", "comment", "description"}, lower):
			r.skip()
			return nil
		default:
			return fmt.Errorf("unknown field %.40q: %s has %s", key, what, strings.Join(names, ", "))
		}
	})
}

func (r *Reader) skip() {
	for depth, first := 0, true; first || depth > 0; first = false {
		switch r.token()[0] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
	}
}

func unquote(token string) string {
	if strings.IndexByte(token, '\\') < 0 {
		return token[1 : len(token)-1]
	}
	var text string
	_ = json.Unmarshal([]byte(token), &text) // It has been checked.
	return text
}

func isNumber(token string) bool { return token[0] == '-' || '0' <= token[0] && token[0] <= '9' }

// Name reads a string that is not empty, or a number as it is written.
func (r *Reader) Name() (string, error) {
	switch token := r.token(); {
	case token == `""`:
		return "", errors.New("a name is empty")
	case token[0] == '"':
		return unquote(token), nil
	case isNumber(token):
		return token, nil
	default:
		return "", unexpected(token, "a name")
	}
}

// Names reads a list of names, or one alone, and calls add with each.
func (r *Reader) Names(add func(name string)) error {
	one := func() error {
		name, err := r.Name()
		if err == nil {
			add(name)
		}
		return err
	}
	if r.peek() != '[' {
		return one()
	}
	return r.Array(one)
}

// Cost reads a finite number that is not negative. Its error calls it what.
func (r *Reader) Cost(what string) (float64, error) {
	token := r.token()
	if !isNumber(token) {
		return 0, unexpected(token, "a number for "+what)
	}
	switch cost, err := strconv.ParseFloat(token, 64); {
	case cost < 0:
		return 0, fmt.Errorf("%s is negative: %.40s", what, token)
	case err != nil:
		return 0, fmt.Errorf("%s overflows: %.40s", what, token)
	default:
		return max(cost, 0), nil // -0 becomes 0
	}
}
