package pgn

import (
	"cmp"
	"strconv"
	"strings"
)

// lineWidth is where lines break. Comments are never broken, so that other
// readers return them unchanged.
const lineWidth = 79

// Append appends the record, and the blank line that ends it, to buf. Control
// characters in tags and comments become spaces, and "}" in a comment ")",
// since PGN cannot hold them. A move that would be misread is put in quotes.
func (g *Game) Append(buf []byte) []byte {
	for _, tag := range g.Tags {
		buf = append(append(append(buf, '['), tag.Name...), ` "`...)
		for i := range len(tag.Value) {
			if c := tag.Value[i]; c == '"' || c == '\\' {
				buf = append(buf, '\\')
			}
			buf = append(buf, max(tag.Value[i], ' '))
		}
		buf = append(buf, "\"]\n"...)
	}
	if len(g.Tags) > 0 {
		buf = append(buf, '\n')
	}
	w := writer{buf: buf, lineStart: len(buf), joined: true}
	w.variation(g.Variation, g.FirstPly)
	w.token(cmp.Or(g.Result, Unfinished))
	return append(w.buf, "\n\n"...)
}

// MoveNumber returns "1." for ply 0, "1..." for ply 1, and so on.
func MoveNumber(ply int) string { return strconv.Itoa(ply/2+1) + [...]string{".", "..."}[ply%2] }

type writer struct {
	buf       []byte
	lineStart int
	// joined is set where the next token needs no space before it.
	joined bool
}

func (w *writer) token(text string) {
	switch {
	case w.joined:
	// A line that starts with "%" would be skipped.
	case len(w.buf)-w.lineStart+1+len(text) > lineWidth && !strings.HasPrefix(text, "%"):
		w.buf = append(w.buf, '\n')
		w.lineStart = len(w.buf)
	default:
		w.buf = append(w.buf, ' ')
	}
	w.buf, w.joined = append(w.buf, text...), false
}

func (w *writer) variation(v Variation, ply int) {
	w.comments(v.Comments)
	interrupted := true
	for _, m := range v.Moves {
		text := m.Text
		if !isPlainMove(text) {
			text = strconv.Quote(text)
		}
		if ply%2 == 0 || interrupted {
			text = MoveNumber(ply) + " " + text
		}
		w.token(text)
		for _, nag := range m.NAGs {
			w.token("$" + strconv.Itoa(int(nag)))
		}
		w.comments(m.Comments)
		for _, alternative := range m.Variations {
			w.token("(")
			w.joined = true
			w.variation(alternative, ply)
			w.buf, w.joined = append(w.buf, ')'), false
		}
		interrupted = len(m.Comments)+len(m.Variations) > 0
		ply++
	}
}

func (w *writer) comments(comments []string) {
	for _, comment := range comments {
		text := []byte(comment)
		for i, c := range text {
			if text[i] = max(c, ' '); c == '}' {
				text[i] = ')'
			}
		}
		w.token("{" + string(text) + "}")
	}
}
