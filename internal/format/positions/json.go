package positions

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/boyi-engine/boyi/internal/format/pgn"
)

// startsDocument reports whether a file's first line opens JSON that is not JSON
// lines. Read line by line, its parts could pass for positions.
func startsDocument(text string) bool {
	return text == "{" || text[0] == '[' && !pgn.StartsWithTag(text)
}

// readJSON reads an object, or a string or number that holds a position.
func (e *Entry) readJSON(text string) {
	value, err := ParseJSON(strings.TrimRight(text, ",; \t"))
	switch {
	case err != nil:
		e.Err = fmt.Errorf("the line is not one JSON object: %w", err)
		return
	case value.IsArray():
		e.Err = errors.New("the line is a JSON array: write one object a line")
		return
	case !value.IsObject():
		value = gjson.Parse(`{"position":` + value.Raw + "}")
	}
	var f fields
	named := false
	for key, member := range value.ForEach {
		name := strings.ToLower(strings.TrimSpace(key.Str))
		field := f.field(name)
		if field == nil && cmp.Or(f.position, f.fen, f.epd) == "" {
			text, _ := flatten(member)
			f.unknown = append(f.unknown, cell{name, text})
		}
		// A score that is an object is an earlier result, not an expectation.
		if field == nil || name == "score" && member.IsObject() {
			continue
		}
		text, ok := flatten(member)
		if !ok {
			e.Err = fmt.Errorf("the field %q is not text, a number or a list of them", key.Str)
			return
		}
		*field, named = text, named || namesPosition(name)
		f.movesListed = f.movesListed || name == "moves" && member.IsArray()
	}
	if e.setFields(&f); !named {
		e.Err = fmt.Errorf("the object has no %q field", "position")
	}
}

// ParseJSON returns the one value in line, or says why it is not JSON. Decoding
// it into a map would cost as much as solving an endgame does.
func ParseJSON(line string) (gjson.Result, error) {
	// Unlike gjson, the standard library limits nesting and names the fault.
	if !json.Valid([]byte(line)) {
		return gjson.Result{}, json.Unmarshal([]byte(line), new(json.RawMessage))
	}
	return gjson.Parse(line), nil
}

// flatten joins a list's items with spaces.
func flatten(value gjson.Result) (text string, ok bool) {
	if !value.IsArray() {
		return word(value)
	}
	var words []string
	for _, item := range value.ForEach {
		if text, ok = word(item); !ok || item.Type == gjson.Null {
			return "", false
		}
		words = append(words, text)
	}
	return strings.Join(words, " "), true
}

// word keeps all the digits of a number.
func word(value gjson.Result) (text string, ok bool) {
	if value.Type == gjson.Number {
		return whole(value.Raw), true
	}
	return strings.TrimSpace(value.Str), value.Type == gjson.String || value.Type == gjson.Null
}
