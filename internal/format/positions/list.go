package positions

import (
	"errors"
	"strings"

	"github.com/boyi-engine/boyi/internal/format/pgn"
	"github.com/boyi-engine/boyi/internal/format/textio"
)

// Parse returns the entry for one position, written as a list's line is.
func Parse(text string) Entry {
	e := Entry{Line: 1, Text: strings.TrimPrefix(strings.TrimSpace(text), "position ")}
	e.interpret("")
	return e
}

// readListed reads a list's line, and reports whether it holds an entry. Perft
// files spread one over "id", "epd" and "perft" lines.
func (r *Reader) readListed(e *Entry, text string) bool {
	text = unpad(text)
	switch first, rest := cutWord(text); first {
	case "id":
		r.nextID = strings.TrimSpace(rest)
		return false
	case "perft", "":
		return false
	case "epd", "position":
		text = strings.TrimSpace(rest)
	}
	e.Text, e.ID, e.scores, r.nextID = text, r.nextID, &r.scores, ""
	e.first, r.begun = !r.begun, true
	e.interpret("")
	if r.survey(e.Text); e.Text == "" && e.Err == nil {
		e.Err = errors.New("the line starts with no position; if it is a comment, start it with #")
	}
	return true
}

// unpad undoes what a spreadsheet does: it pads rows with separators, and quotes
// cells that hold any.
func unpad(text string) string {
	text = strings.TrimRight(text, ", \t")
	if last := len(text) - 1; last > 0 && text[0] == '"' && text[last] == '"' {
		return strings.TrimSpace(strings.ReplaceAll(text[1:last], `""`, `"`))
	}
	return text
}

// interpret leaves in Text only a position and its moves, with more at the end.
func (e *Entry) interpret(more string) {
	before := *e
	e.cutOperations()
	e.Text, _, _ = strings.Cut(e.Text, " #")
	e.Text = withoutNumbers(WithMoves(strings.TrimSpace(e.Text), more))
	if before.Text = WithMoves(before.Text, more); before.Text != e.Text && !strings.Contains(before.Text, ";") {
		e.literal = new(before)
	}
}

// isNumbered reports whether text starts as a game record does: "1. e4". A
// board or a rounded number may start with those two characters too.
func isNumbered(text string) bool {
	if !strings.HasPrefix(text, "1.") || rounded.MatchString(text) {
		return false
	}
	word, _ := cutWord(text)
	return !strings.Contains(word, "/")
}

// withoutNumbers turns the moves "1. e4 e5 2.Nf3 1-0" into "e4 e5 Nf3".
func withoutNumbers(text string) string {
	if !strings.Contains(text, ".") || !strings.Contains(text, " ") {
		return text
	}
	position, numbered, found := textio.CutWord(text, "moves")
	if !found && isNumbered(text) {
		// The keyword keeps numbers that are moves from being read as a position.
		position, numbered = "startpos", text
	}
	if _, found := cutNumber(numbered); !found {
		return text
	}
	var moves []string
	for word := range strings.FieldsSeq(numbered) {
		if word, _ = cutNumber(word); word != "" {
			moves = append(moves, word)
		}
	}
	if last := len(moves) - 1; last >= 0 && pgn.ResultOf(moves[last]) != "" {
		moves = moves[:last]
	}
	return WithMoves(position, strings.Join(moves, " "))
}

func cutNumber(text string) (rest string, found bool) {
	if digits, rest := textio.CutDigits(text); digits != "" && strings.HasPrefix(rest, ".") {
		return strings.TrimLeft(rest, "."), true
	}
	return text, false
}
