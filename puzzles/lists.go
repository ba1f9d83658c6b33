package puzzles

import (
	"regexp"
	"strings"
)

var (
	betweenLists = regexp.MustCompile(`[\])}][\s,;，]*[\[({]`)
	noBrackets   = strings.NewReplacer("[", "", "]", "", "(", "", ")", "", "{", "", "}", "")
)

// SlashRows writes nested lists, such as "[[1,2],[3,0]]", with slashes between
// their rows and no brackets.
func SlashRows(text string) string {
	if !strings.ContainsAny(text, "[](){}") {
		return text
	}
	return noBrackets.Replace(betweenLists.ReplaceAllString(text, "/"))
}

// FoldLists moves each list that spans lines onto the first of them, and leaves
// the others blank, so that lines keep their numbers.
func FoldLists(text string) string {
	if !strings.ContainsAny(text, "[({") {
		return text
	}
	lines := strings.Split(text, "\n")
	first, depth := 0, 0
	for i, line := range lines {
		if line = strings.TrimSpace(line); line == "" || isComment(line) {
			continue
		}
		if depth <= 0 {
			first, depth = i, 0
		}
		for _, pair := range []string{"[]", "()", "{}"} {
			depth += strings.Count(line, pair[:1]) - strings.Count(line, pair[1:])
		}
		if depth == 0 && i > first {
			lines[first] = strings.Join(lines[first:i+1], " ")
			clear(lines[first+1 : i+1])
		}
	}
	return strings.Join(lines, "\n")
}
