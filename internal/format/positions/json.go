package positions

import (
	"errors"
	"fmt"
	"strings"

	"github.com/boyi-engine/boyi/internal/format/jsonline"
	"github.com/boyi-engine/boyi/internal/format/pgn"
)

// startsDocument reports whether a file's first line opens JSON that is not JSON
// lines. Read line by line, its parts could pass for positions.
func startsDocument(text string) bool {
	return text == "{" || text[0] == '[' && !pgn.StartsWithTag(text)
}

// readJSON reads an object, or a string or number that holds a position.
func (e *Entry) readJSON(text string) {
	value, err := jsonline.Parse(strings.TrimRight(text, ",; \t"))
	switch {
	case err != nil:
		e.Err = fmt.Errorf("the line is not one JSON object: %w", err)
		return
	case value.IsList():
		e.Err = errors.New("the line is a JSON array: write one object a line")
		return
	case !value.IsObject():
		value = `{"position":` + value + "}"
	}
	var f fields
	named := false
	for key, member := range value.Members() {
		name := strings.ToLower(strings.TrimSpace(key))
		field := f.field(name)
		// A score that is an object is an earlier result, not an expectation.
		if field == nil || name == "score" && member.IsObject() {
			continue
		}
		text, ok := flatten(member)
		if !ok {
			e.Err = fmt.Errorf("the field %q is not text, a number or a list of them", key)
			return
		}
		*field, named = text, named || namesPosition(name)
		f.movesListed = f.movesListed || name == "moves" && member.IsList()
	}
	if e.setFields(&f); !named {
		e.Err = fmt.Errorf("the object has no %q field", "position")
	}
}

// flatten joins a list's items with spaces.
func flatten(value jsonline.Value) (text string, ok bool) {
	if !value.IsList() {
		return word(value)
	}
	var words []string
	for item := range value.Items() {
		if text, ok = word(item); !ok {
			return "", false
		}
		words = append(words, text)
	}
	return strings.Join(words, " "), true
}

func word(value jsonline.Value) (text string, ok bool) {
	if value.IsNumber() {
		return string(value), true
	}
	text, ok = value.Text()
	return strings.TrimSpace(text), ok || value == jsonline.Null
}
