package graph

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxTitles is the most lines that a list's heading may have.
const maxTitles = 20

// countTitles returns how many lines at the top are titles:
// those that are no edge with a cost, and none of whose words come again.
func countTitles(text string) (titles int) {
	for line := range strings.Lines(text) {
		text = text[len(line):]
		words, _ := splitWords(strings.TrimSpace(line))
		if titles == maxTitles || strings.TrimSpace(text) == "" || !isTitle(words, text) {
			break
		}
		titles++
	}
	return titles
}

func isTitle(words []word, rest string) bool {
	if len(words) == 0 {
		return true
	}
	if len(words) == 2 && isNumber(words[0].text) && isCountOf(words[1].text, rest) {
		return true
	}
	if keywordOf(words[0]) != "" || isNumber(words[0].text) {
		return false
	}
	if e, err := parseEdge(words); err == nil && (e.cost != "" || e.way != unstated) {
		return false
	}
	return !slices.ContainsFunc(words, func(w word) bool { return !isNumber(w.text) && mentions(rest, w.text) })
}

// isCountOf reports whether text has count edges with costs, as it does under
// the line "NODES EDGES" of programming contests.
func isCountOf(count, text string) bool {
	edges := 0
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) == 3 && isNumber(words[2]) {
			edges++
		}
	}
	return edges > 0 && count == strconv.Itoa(edges)
}

// mentions reports whether name stands in text as a word.
func mentions(text, name string) bool {
	for at := 0; name != ""; {
		found := strings.Index(text[at:], name)
		if found < 0 {
			break
		}
		at += found + len(name)
		before, _ := utf8.DecodeLastRuneInString(text[:at-len(name)])
		after, _ := utf8.DecodeRuneInString(text[at:])
		if !isAlphanumeric(before) && !isAlphanumeric(after) {
			return true
		}
	}
	return false
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
