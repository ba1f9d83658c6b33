// Package usergraph holds what the puzzles that are a user's graph share.
package usergraph

import (
	"bytes"
	"encoding/json"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"github.com/boyi-engine/boyi/puzzles"
)

// IsInPlace reports whether text is JSON or its like, and not the name of a file.
func IsInPlace(text string) bool {
	return strings.IndexAny(text, "{｛") == 0 || strings.HasPrefix(text, "[") && !puzzles.LooksLikeFile(text)
}

// ParseFile returns a reader of files that hold one graph, which parse reads, or
// a line of JSON for each of several.
func ParseFile(spec puzzles.Spec, parse func(text string) (puzzles.Instance, error)) func(name, text string, env puzzles.Env) iter.Seq[puzzles.Entry] {
	return func(_, text string, env puzzles.Env) iter.Seq[puzzles.Entry] {
		first, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
		if strings.HasPrefix(first, "{") && strings.Contains(rest, "{") && json.Valid([]byte(first)) {
			return spec.EachLine(text, env)
		}
		return puzzles.Whole(parse(text))
	}
}

// Line returns valid JSON on one line that survives the squeezing of its spaces.
func Line(text []byte) string {
	var line bytes.Buffer
	_ = json.Compact(&line, text) // It is valid.
	// Runs of spaces are left only within names.
	return strings.ReplaceAll(line.String(), "  ", ` \u0020`)
}

// Words returns a different single word for each of names, which all differ:
// the name itself if it is one.
func Words(names []string) []string {
	words := make([]string, len(names))
	var taken map[string]bool
	for i, name := range names {
		words[i] = strings.Map(func(r rune) rune {
			if unicode.IsSpace(r) || unicode.IsControl(r) || r == '"' {
				return '_'
			}
			return r
		}, name)
		if words[i] == name {
			continue
		}
		if taken == nil {
			taken = make(map[string]bool, len(names))
			for _, other := range names {
				taken[other] = true
			}
		}
		for taken[words[i]] {
			words[i] += "_" + strconv.Itoa(i)
		}
		taken[words[i]] = true
	}
	return words
}
