// Package usergraph holds what the puzzles that are a user's JSON graph share.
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

// Spec completes spec for instances that parse reads from JSON: given in place,
// in a file, or one to a line of a file.
func Spec(spec puzzles.Spec, parse func(text string) (puzzles.Instance, error)) puzzles.Spec {
	spec.Syntax = "JSON-FILE|JSON"
	spec.Parse = func(text string, env puzzles.Env) (puzzles.Instance, error) {
		if strings.HasPrefix(text, "{") {
			return parse(text)
		}
		return puzzles.ParseNamed(text, env, parse)
	}
	spec.ParseFile = func(_, text string, env puzzles.Env) iter.Seq[puzzles.Entry] {
		if first, _, more := strings.Cut(strings.TrimSpace(text), "\n"); more && json.Valid([]byte(first)) {
			return spec.EachLine(text, env)
		}
		return puzzles.Whole(parse(text))
	}
	return spec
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
