package graph

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// tokens are quoted names, arrows, separators and words, which may hold a hyphen
// or an apostrophe. Plain spaces fall between them.
var tokens = regexp.MustCompile(`"[^"]*"|'[^']*'|<-+>|<=>|[-=]+>|<-+|--+|[↔→←–—,;\t:=|(){}\[\]]|(?:[^ ↔→←–—,;\t:=|(){}\[\]<>"-]|-[^ ↔→←–—,;\t:=|(){}\[\]<>"-])+|[^ ]`)

var straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'")

var errEmptyCell = errors.New("a cell is empty")

// word is a name or a number, and what stands before it.
type word struct {
	text string
	// mark is the arrow or separator before it, or "" for spaces.
	mark   string
	quoted bool
}

// arrows gives the way of each mark that joins two nodes.
var arrows = map[string]way{"->": oneWay, "<-": oneWay, "<->": bothWays, "-": dashed}

// markOf returns the plain spelling of a token that is no word, or false.
func markOf(token string) (string, bool) {
	back, forth := token[0] == '<' || token == "←" || token == "↔", token[len(token)-1] == '>' || token == "→" || token == "↔"
	switch {
	case back && forth:
		return "<->", true
	case forth:
		return "->", true
	case back && token != "<":
		return "<-", true
	case strings.Trim(token, "-–—") == "":
		return "-", true
	}
	return token, len(token) == 1 && strings.ContainsAny(token, ",;\t:=|(){}[]")
}

// splitWords returns the words of a line up to any comment. Brackets count as spaces.
func splitWords(line string) (words []word, err error) {
	mark := ""
	for _, token := range splitTokens(line) {
		if token[0] == '#' || strings.HasPrefix(token, "//") {
			break
		}
		next, isMark := markOf(token)
		_, afterArrow := arrows[mark]
		switch {
		case !isMark:
			words, mark = append(words, word{unquote(token), mark, unquote(token) != token}), ""
		case strings.ContainsAny(next, "(){}[]"), afterArrow && next == "\t":
		case mark == next && len(words) > 0 && strings.ContainsAny(next, ",;"):
			mark += next
		case mark != ",," && mark != ";;":
			mark = next
		}
	}
	if slices.ContainsFunc(words, func(w word) bool { return w.mark == ",," || w.mark == ";;" }) {
		return words, errEmptyCell
	}
	if len(words) > 0 {
		words[0].mark = ""
	}
	return words, nil
}

func splitTokens(line string) []string {
	isPlain := func(r rune) bool {
		return r == ' ' || r == '.' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	if strings.TrimFunc(line, isPlain) == "" {
		return strings.Fields(line) // The same tokens, twenty times as fast.
	}
	return tokens.FindAllString(line, -1)
}

func unquote(name string) string {
	if n := len(name); n >= 2 && name[0] == name[n-1] && strings.IndexByte(`"'`, name[0]) >= 0 && strings.IndexByte(name[1:n-1], name[0]) < 0 {
		return name[1 : n-1]
	}
	return name
}

func isNumber(text string) bool {
	digits := strings.TrimLeft(text, "+-.")
	if digits == "" || digits[0] < '0' || digits[0] > '9' {
		return false
	}
	_, err := strconv.ParseFloat(text, 64)
	return !errors.Is(err, strconv.ErrSyntax)
}

// splitBefore divides words before each one whose mark is among marks.
func splitBefore(words []word, marks ...string) (groups [][]word) {
	first := 0
	for i := 1; i <= len(words); i++ {
		if i == len(words) || slices.Contains(marks, words[i].mark) {
			groups, first = append(groups, words[first:i]), i
		}
	}
	return groups
}

// splitAfterCosts divides words where a name follows a number, as in "S-A:3 A-G:2".
func splitAfterCosts(words []word) [][]word {
	for i := 1; i < len(words); i++ {
		if w := &words[i]; w.mark == "" && isNumber(words[i-1].text) && !isNumber(w.text) {
			w.mark = ","
		}
	}
	return splitStatements(words, ",")
}

// nameOf joins words that only spaces divide.
func nameOf(words []word) (string, error) {
	texts := make([]string, len(words))
	for i, w := range words {
		if texts[i] = w.text; i > 0 && (w.mark != "" || w.quoted || words[0].quoted) {
			return "", fmt.Errorf("expected one name where %.40q follows %.40q", w.text, words[i-1].text)
		}
	}
	return strings.Join(texts, " "), nil
}

// splitNames returns the names in a list such as "G1, G2" or "G1 or G2".
func splitNames(text string) (names []string) {
	for name := range strings.SplitSeq(strings.ReplaceAll(text, " or ", ","), ",") {
		if name = unquote(strings.TrimSpace(name)); name != "" {
			names = append(names, name)
		}
	}
	return names
}
