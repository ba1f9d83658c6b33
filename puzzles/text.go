package puzzles

import (
	"errors"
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
// line after them holds one. Otherwise they may be mistyped instances. A
// line that starts with more empty cells than another is refused.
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
		number, atTop, margin := 0, true, marginOf(text)
		for line := range strings.Lines(text) {
			number++
			shifted := emptyCells(line) > margin
			if line = strings.TrimFunc(line, isSeparator); line == "" || isComment(line) {
				continue
			}
			entry, wordy := parse(line), isWordy(line)
			if shifted && !wordy {
				entry = Entry{Err: errors.New("the first cell is empty, unlike that of other rows")}
			}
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

func isWordy(line string) bool { return !strings.ContainsAny(line, "0123456789/") }

// marginOf returns the number of empty columns to the left of all instances.
func marginOf(text string) int {
	margin := len(text)
	for line := range strings.Lines(text) {
		if !isWordy(line) && !isComment(strings.TrimLeftFunc(line, isSeparator)) {
			margin = min(margin, emptyCells(line))
		}
	}
	return margin
}

// emptyCells counts the cells that end before text's first word.
func emptyCells(text string) (n int) {
	for _, r := range text {
		if endsCell(r) {
			n++
		} else if !isSeparator(r) {
			break
		}
	}
	return n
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
		if emptyCells(rest[end:]) > 1 {
			fields = append(fields, "")
		}
		rest = strings.TrimLeftFunc(rest[end:], isSeparator)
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
