// Package jsonline takes apart a line of JSON. Decoding one into a map would
// cost as much as solving an endgame does.
package jsonline

import (
	"encoding/json"
	"iter"
	"strings"
	"unicode/utf8"
)

// Value is the text of one valid JSON value, with no space around it.
type Value string

// Null is JSON's null.
const Null Value = "null"

const spaces = " \t\r\n"

// Parse returns the one value in line, or says why it is not JSON.
func Parse(line string) (Value, error) {
	if !json.Valid([]byte(line)) {
		return "", json.Unmarshal([]byte(line), new(json.RawMessage))
	}
	return Value(strings.Trim(line, spaces)), nil
}

// IsObject reports whether v is an object.
func (v Value) IsObject() bool { return v[0] == '{' }

// IsList reports whether v is a list.
func (v Value) IsList() bool { return v[0] == '[' }

// IsNumber reports whether v is a number, which keeps all its digits.
func (v Value) IsNumber() bool { return v[0] == '-' || '0' <= v[0] && v[0] <= '9' }

// Text returns what v says, if it is a string.
func (v Value) Text() (text string, ok bool) {
	if v[0] != '"' {
		return "", false
	}
	if plain := string(v[1 : len(v)-1]); !strings.Contains(plain, `\`) && utf8.ValidString(plain) {
		return plain, true
	}
	var decoded string
	err := json.Unmarshal([]byte(v), &decoded)
	return decoded, err == nil
}

// Items yields the items of a list, and nothing for any other value.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if !v.IsList() {
			return
		}
		for item, rest := cut(v[1:]); item != "" && yield(item); {
			item, rest = cut(rest)
		}
	}
}

// Members yields, in order, the names and values of an object, and nothing for
// any other value.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if !v.IsObject() {
			return
		}
		for key, rest := cut(v[1:]); key != ""; key, rest = cut(rest) {
			name, _ := key.Text()
			var value Value
			if value, rest = cut(rest); !yield(name, value) {
				return
			}
		}
	}
}

// cut returns the next value inside a list or object, or "" at its end.
func cut(text Value) (value, rest Value) {
	for text[0] <= ' ' || text[0] == ',' || text[0] == ':' {
		text = text[1:]
	}
	for i, depth := 0, 0; ; i++ {
		switch c := text[i]; {
		case c == '"':
			for i++; text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case c == '{' || c == '[':
			depth++
		case depth == 0 && (c <= ' ' || c == ',' || c == ':' || c == '}' || c == ']'):
			return text[:i], text[i:]
		case c == '}' || c == ']':
			depth--
		}
	}
}
