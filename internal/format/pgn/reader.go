package pgn

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/boyi-engine/boyi/internal/format/lines"
)

// Limits on one game. A game past one is an [Error].
const (
	// MaxGameBytes is the most text.
	MaxGameBytes = 4 << 20
	// MaxTags is the most tags.
	MaxTags = 256
	// MaxNesting is the deepest nesting of variations.
	MaxNesting = 128
)

// maxTagLines is how many lines a tag may take after its first.
const maxTagLines = 4

// Reader streams the games of a file.
type Reader struct {
	lines *lines.Reader
	begun bool
}

// NewReader returns a Reader of the text in r.
func NewReader(r io.Reader) *Reader { return FromLines(lines.NewReader(r)) }

// FromLines returns a Reader of the lines that r has left.
func FromLines(r *lines.Reader) *Reader { return &Reader{lines: r} }

// Next returns the next game, or [io.EOF] after the last. With an [*Error] it
// also returns what came before the fault, and reading can go on. Any other
// error is the source's.
func (r *Reader) Next() (*Game, error) {
	if !r.begun {
		r.begun = true
		r.skipTitle()
	}
	p := newParser()
	for !p.ended {
		line, err := r.lines.Next()
		if errors.Is(err, io.EOF) && p.game.Line > 0 {
			break
		}
		if err != nil {
			return nil, err
		}
		if p.commentLine == 0 {
			line.Text = r.wholeTag(line.Text)
		}
		if line.Text = p.feed(line); line.Text != "" {
			r.lines.Unread(line)
		}
	}
	return p.finish()
}

// wholeTag returns text, joined with the next lines if it opens a tag that they close.
func (r *Reader) wholeTag(text string) string {
	if !strings.HasPrefix(strings.TrimSpace(text), "[") || strings.Contains(text, "]") {
		return text
	}
	var taken []lines.Line
	for joined := text; len(taken) < maxTagLines; {
		line, err := r.lines.Next()
		if err != nil {
			break
		}
		more := strings.TrimSpace(line.Text)
		if taken, joined = append(taken, line), joined+" "+more; strings.HasPrefix(more, "[") {
			break
		} else if StartsWithTag(joined) {
			return joined
		}
	}
	r.lines.Unread(taken...)
	return text
}

// skipTitle drops a line of prose that stands alone before the first tags.
// An error of the source is left for Next to meet again.
func (r *Reader) skipTitle() {
	title, ok := r.nextFilled()
	if !ok {
		return
	}
	if text := strings.TrimSpace(title.Text); title.TooLong || strings.ContainsAny(text[:1], "[{;%") || strings.HasPrefix(text, "1.") {
		r.lines.Unread(title)
		return
	}
	next, ok := r.nextFilled()
	if ok {
		r.lines.Unread(next)
	}
	if !ok || !StartsWithTag(next.Text) {
		r.lines.Unread(title)
	}
}

func (r *Reader) nextFilled() (lines.Line, bool) {
	for {
		line, err := r.lines.Next()
		if err != nil || line.TooLong || strings.TrimSpace(line.Text) != "" {
			return line, err == nil
		}
	}
}

// StartsWithTag reports whether text starts with a tag pair, as a game does.
func StartsWithTag(text string) bool {
	_, _, ok := cutTag(strings.TrimSpace(text))
	return ok
}

// cutTag splits a tag pair off the front of text. A quote ends the value only
// if the bracket follows, since many programs fail to escape quotes.
func cutTag(text string) (tag Tag, rest string, ok bool) {
	text, bracketed := strings.CutPrefix(text, "[")
	name, text, quoted := strings.Cut(text, `"`)
	if name = strings.TrimSpace(name); !bracketed || !quoted || name == "" || strings.ContainsFunc(name, notInTagName) {
		return Tag{}, "", false
	}
	value := make([]byte, 0, 64)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text) && (text[i+1] == '\\' || text[i+1] == '"' && text[i+2:] != "]"):
			i++
		case c == '"':
			if rest, ok = strings.CutPrefix(strings.TrimLeft(text[i+1:], " \t"), "]"); ok {
				return Tag{name, string(value)}, rest, true
			}
		}
		value = append(value, text[i])
	}
	return Tag{}, "", false
}

func notInTagName(c rune) bool {
	return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9') && !strings.ContainsRune("_+#=:-", c)
}

// tag reads the tag that text starts with, unless it belongs to the next game.
func (p *parser) tag(text string) (rest string) {
	tag, rest, ok := cutTag(text)
	switch {
	case !ok:
		p.begin()
		p.fail(p.line, fmt.Errorf(`%.40q is not a tag: write [Name "value"]`, text))
		return ""
	// Tags may be parted by a blank line, and a game may have no moves: only a
	// repeated name tells the two apart.
	case p.inMoves, p.afterBlank && p.game.tagIndex(tag.Name) >= 0:
		p.ended = true
		return text
	case len(p.game.Tags) == MaxTags:
		p.fail(p.line, fmt.Errorf("the game has more than the limit of %d tags", MaxTags))
	default:
		p.begin()
		p.game.Tags = append(p.game.Tags, tag)
	}
	return rest
}
