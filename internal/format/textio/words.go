package textio

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// PageWidth is the columns of a terminal that output may fill.
const PageWidth = 80

// CutDigits splits text after the decimal digits that it starts with.
func CutDigits(text string) (digits, rest string) {
	n := 0
	for n < len(text) && '0' <= text[n] && text[n] <= '9' {
		n++
	}
	return text[:n], text[n:]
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

// Printable returns a user's text, quoted if it holds control characters.
func Printable(text string) string {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}

// Wrap joins words with spaces into lines that fit a terminal.
func Wrap(words []string) string {
	var text strings.Builder
	column := 0
	for i, word := range words {
		width := utf8.RuneCountInString(word)
		if i > 0 && column+1+width > PageWidth {
			text.WriteByte('\n')
			column = 0
		} else if i > 0 {
			text.WriteByte(' ')
			column++
		}
		text.WriteString(word)
		column += width
	}
	return text.String() + "\n"
}
