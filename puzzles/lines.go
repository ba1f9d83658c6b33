package puzzles

import (
	"errors"
	"fmt"
	"iter"
	"strings"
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
