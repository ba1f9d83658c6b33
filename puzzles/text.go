package puzzles

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
)

// Lines returns what parse makes of each line of text, with its Line set. It
// skips lines that start with #, lines that hold only separators, and titles:
// lines at the top that parse refuses and that hold no digit.
func Lines(text string, parse func(line string) Entry) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		number, titles := 0, true
		for line := range strings.Lines(text) {
			number++
			if line = strings.TrimFunc(line, isSeparator); line == "" || isComment(line) {
				continue
			}
			entry := parse(line)
			entry.Line = number
			if titles = titles && entry.Err != nil && !strings.ContainsAny(line, "0123456789"); titles {
				continue
			}
			if !yield(entry) {
				return
			}
		}
	}
}

// isComment tells a comment from a maze whose first row starts with a wall.
func isComment(line string) bool {
	word, _, _ := strings.Cut(line, " ")
	return line[0] == '#' && !strings.Contains(word, "/")
}

// Whole returns the entries of a file that is one instance.
func Whole(instance Instance, err error) iter.Seq[Entry] {
	return func(yield func(Entry) bool) { yield(Entry{Instance: instance, Err: err}) }
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;"，`, r) }

// Fields splits text at commas, semicolons, quotes and spaces.
func Fields(text string) []string { return strings.FieldsFunc(text, isSeparator) }

// Number reads a whole number from least to most. Its error calls it what.
func Number(text, what string, least, most int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s must be a whole number from %d to %d, not %.40q", what, least, most, text)
	}
	return n, nil
}

// CutWord splits text around the last time that word stands alone in it, in
// any letter case.
func CutWord(text, word string) (before, after string, found bool) {
	isSpace := func(i int) bool { return i < 0 || i >= len(text) || text[i] == ' ' || text[i] == '\t' }
	for i := len(text) - len(word); i >= 0; i-- {
		if end := i + len(word); isSpace(i-1) && isSpace(end) && strings.EqualFold(text[i:end], word) {
			return strings.TrimSpace(text[:i]), strings.TrimSpace(text[end:]), true
		}
	}
	return text, "", false
}

// FormatCost writes a cost with at most six decimals, unless it is tiny or huge.
func FormatCost(cost float64) string {
	if cost != 0 && (cost < 1e-3 || cost >= 1e15) {
		return strconv.FormatFloat(cost, 'g', 6, 64)
	}
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(cost, 'f', 6, 64), "0"), ".")
}

// Printable returns a user's text, quoted if it holds control characters.
func Printable(text string) string {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}
