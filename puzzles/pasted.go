package puzzles

import (
	"errors"
	"fmt"
	"iter"
	"strings"
)

// ErrNoInstance is the cause when text holds nothing to solve.
var ErrNoInstance = errors.New("the text holds no instance")

// First returns the first instance in text, which is one line for [Spec.Setup]
// or else what a file holds, and whether more follow.
func (s Spec) First(text string, env Env) (first Instance, more bool, err error) {
	if text, err = ReadText(strings.NewReader(text)); err != nil {
		return nil, false, err
	}
	if line := strings.TrimSpace(text); !strings.Contains(line, "\n") {
		first, err = s.Setup(line, env)
		return first, false, err
	}
	return FirstOf(s.Entries("pasted text", text, env))
}

// FirstOf returns the first of entries, and whether more follow.
func FirstOf(entries iter.Seq[Entry]) (first Instance, more bool, err error) {
	for entry := range entries {
		switch {
		case first != nil:
			return first, true, nil
		case entry.Err != nil && entry.Line > 0:
			return nil, false, fmt.Errorf("line %d: %w", entry.Line, entry.Err)
		case entry.Err != nil:
			return nil, false, entry.Err
		}
		first = entry.Instance
	}
	if first == nil {
		return nil, false, ErrNoInstance
	}
	return first, false, nil
}
