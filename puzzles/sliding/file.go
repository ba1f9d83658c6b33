package sliding

import (
	"fmt"
	"iter"
	"regexp"
	"strings"
	"unicode"

	"github.com/boyi-engine/boyi/internal/format/textio"
	"github.com/boyi-engine/boyi/puzzles"
)

// label numbers an instance, as in "7:", "7." or "7)".
var label = regexp.MustCompile(`^\d+(?::|[.)]\s)\s*`)

// parseFile returns the instances in a file's text.
func parseFile(spec puzzles.Spec, text string, env puzzles.Env) iter.Seq[puzzles.Entry] {
	text = foldBoards(text)
	file := surveyExtras(text)
	return puzzles.Lines(text, func(line string) (entry puzzles.Entry) {
		line, cost, err := file.cutExtras(line)
		if err == nil && cost != "" {
			var expected int
			expected, err = puzzles.Number(cost, "the expected cost after the tiles", 0, 1000)
			entry.Expected, entry.HasExpected = float64(expected), true
		}
		if err != nil {
			return puzzles.Entry{Err: err}
		}
		entry.Instance, entry.Err = spec.Setup(line, env)
		return entry
	})
}

// extras counts the flat rows of a file whose one number too many can only be a
// label before the tiles, and those where it can only be a cost after them.
type extras struct{ labels, costs int }

func surveyExtras(text string) (e extras) {
	for line := range strings.Lines(text) {
		if words := flatWords(line); squareSide(len(words)-1) != 0 && !label.MatchString(strings.TrimSpace(line)) {
			labelled, costed := isBoard(words[1:]), isBoard(words[:len(words)-1])
			if labelled && !costed {
				e.labels++
			} else if costed && !labelled {
				e.costs++
			}
		}
	}
	return e
}

// cutExtras returns the instance on a line without its label, and its expected cost if it has one.
func (e extras) cutExtras(line string) (instance, cost string, err error) {
	instance = line[len(label.FindString(line)):]
	labelled := instance != line
	instance, cost, _ = textio.CutWord(instance, "cost")
	words := flatWords(instance)
	switch last := len(words) - 1; {
	case squareSide(len(words)-2) != 0 && !labelled && cost == "":
		words, cost = words[1:last], words[last]
	case squareSide(len(words)-1) == 0:
		return instance, cost, nil
	case cost != "":
		words = words[1:]
	case !labelled && (e.labels > 0) == (e.costs > 0) && isBoard(words[1:]) && isBoard(words[:last]):
		return "", "", fmt.Errorf(`either the first %[1]s is a label or the last is the expected cost: write "%[1]s:" before the tiles, or "cost %[1]s" after them`, words[0])
	case !labelled && e.labels > e.costs:
		words = words[1:]
	default:
		words, cost = words[:last], words[last]
	}
	return strings.Join(words, ","), cost, nil
}

// flatWords returns the words of a line that is just one row of numbers.
func flatWords(line string) []string {
	if len(line) > maxText || strings.ContainsFunc(line, func(r rune) bool { return strings.ContainsRune("/#[({", r) || unicode.IsLetter(r) }) {
		return nil
	}
	return puzzles.Fields(line)
}

// isBoard reports whether words hold each tile of a board once.
func isBoard(words []string) bool {
	seen := uint64(0)
	for _, word := range words {
		if tile, ok := parseTile(word); ok && tile >= 0 {
			seen |= 1 << tile
		}
	}
	return seen == 1<<len(words)-1
}
