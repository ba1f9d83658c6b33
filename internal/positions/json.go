package positions

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// readJSON reads an object, or a string that holds a position.
func (e *Entry) readJSON(text string) {
	if text[0] == '[' {
		e.Err = errors.New("the line starts a JSON array: write one object a line")
		return
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	// Packed moves written as a number have more digits than a float keeps.
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		e.Err = fmt.Errorf("the line is not one JSON object: %w", err)
		return
	}
	if rest := text[decoder.InputOffset():]; !isFiller(rest) {
		e.Err = fmt.Errorf("the line is not one JSON object: %.40q follows it", rest)
		return
	}
	object, ok := value.(map[string]any)
	if !ok {
		object = map[string]any{"position": value}
	}
	var names, values []string
	for _, key := range slices.Sorted(maps.Keys(object)) {
		name := strings.ToLower(strings.TrimSpace(key))
		text, ok := flatten(object[key])
		// A score that is an object is an earlier result, not an expectation.
		if !ok && name != "score" && (name == "moves" || new(Entry).set(name, "")) {
			e.Err = fmt.Errorf("the field %q is not text, a number or a list of them", key)
			return
		}
		names, values = append(names, name), append(values, text)
	}
	if e.setFields(names, values); !slices.ContainsFunc(names, namesPosition) {
		e.Err = fmt.Errorf("the object has no %q field", "position")
	}
}

func flatten(value any) (text string, ok bool) {
	switch value := value.(type) {
	case nil:
		return "", true
	case string:
		return value, true
	case json.Number:
		return value.String(), true
	case []any:
		words := make([]string, len(value))
		for i, item := range value {
			if words[i], ok = flatten(item); !ok {
				return "", false
			}
		}
		return strings.Join(words, " "), true
	}
	return "", false
}
