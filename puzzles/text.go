package puzzles

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
)

// maxTitles is the most lines that a file's heading may have.
const maxTitles = 20

// Lines returns what parse makes of each line of text, with its Line set. It
// skips lines that start with #, lines that hold only separators, and titles:
// lines at the top that parse refuses and that hold no digit or slash, if the
// line after them holds one. Otherwise they may be mistyped instances.
func Lines(text string, parse func(line string) Entry) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		var titles []Entry
		refuseTitles := func() bool {
			for _, title := range titles {
				title.Err = fmt.Errorf("%w; if the line is a title, start it with #", title.Err)
				if !yield(title) {
					return false
				}
			}
			return true
		}
		number, atTop := 0, true
		for line := range strings.Lines(text) {
			number++
			if line = strings.TrimFunc(line, isSeparator); line == "" || isComment(line) {
				continue
			}
			entry, wordy := parse(line), !strings.ContainsAny(line, "0123456789/")
			entry.Line = number
			if atTop = atTop && entry.Err != nil && wordy && len(titles) < maxTitles; atTop {
				titles = append(titles, entry)
				continue
			}
			if wordy && !refuseTitles() || !yield(entry) {
				return
			}
			titles = nil
		}
		refuseTitles()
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

func endsCell(r rune) bool { return r == ',' || r == ';' || r == '，' }

func isSeparator(r rune) bool { return unicode.IsSpace(r) || r == '"' || endsCell(r) }

// Fields splits text at commas, semicolons, quotes and spaces. A gap of empty
// cells between two others, as in "1,,2", is one empty field, since dropping it
// would shift the rest unnoticed.
func Fields(text string) (fields []string) {
	for rest := strings.TrimFunc(text, isSeparator); rest != ""; {
		end := strings.IndexFunc(rest, isSeparator)
		if end < 0 {
			return append(fields, rest)
		}
		fields = append(fields, rest[:end])
		gap := rest[end:]
		rest = strings.TrimLeftFunc(gap, isSeparator)
		cells := 0
		for _, r := range gap[:len(gap)-len(rest)] {
			if endsCell(r) {
				cells++
			}
		}
		if cells > 1 {
			fields = append(fields, "")
		}
	}
	return fields
}

// Number reads a whole number from least to most. Its error calls it what.
func Number(text, what string, least, most int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s must be a whole number from %d to %d, not %.40q", what, least, most, text)
	}
	return n, nil
}

// FormatCost writes a cost with at most six decimals, unless it is tiny or huge.
func FormatCost(cost float64) string {
	if cost != 0 && (cost < 1e-3 || cost >= 1e15) {
		return strconv.FormatFloat(cost, 'g', 6, 64)
	}
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(cost, 'f', 6, 64), "0"), ".")
}
