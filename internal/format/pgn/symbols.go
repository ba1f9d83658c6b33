package pgn

import (
	"strings"
	"unicode"

	"github.com/boyi-engine/boyi/internal/format/textio"
)

// The results.
const (
	FirstWins  = "1-0"
	SecondWins = "0-1"
	Drawn      = "1/2-1/2"
	Unfinished = "*"
)

// isBlank includes the byte-order marks and end-of-file marks that joining
// files leaves between games.
func isBlank(c rune) bool { return c <= ' ' || c == '\uFEFF' || unicode.IsSpace(c) }

func endsWord(c rune) bool {
	switch c {
	case '{', '}', '(', ')', '[', ']', ';', '$', '*':
		return true
	}
	return isBlank(c)
}

// ResultOf returns the result that word spells, or "".
func ResultOf(word string) string {
	switch word {
	case FirstWins, "1–0":
		return FirstWins
	case SecondWins, "0–1":
		return SecondWins
	case Drawn, "½-½", "½–½", "1/2–1/2", "1/2":
		return Drawn
	case Unfinished:
		return Unfinished
	}
	return ""
}

// spacedResult returns the result that text starts with, if that is typed with spaces.
func spacedResult(text string) string {
	for _, result := range [...]string{"1 - 0", "0 - 1", "1/2 - 1/2", "½ - ½"} {
		if strings.HasPrefix(text, result) {
			return result
		}
	}
	return ""
}

// cutMove splits a word into a move, which may be empty, and the marks after it.
func cutMove(word string) (move, marks string) {
	move = strings.TrimRight(word, "!?")
	marks = word[len(move):]
	if move = strings.TrimSuffix(move, "e.p."); move == "Z0" || move == "0000" || move == "@@@@" {
		move = NullMove
	}
	return move, marks
}

// isPlainMove reports whether name, written as it is, would be read as that move.
// Games may call a move "(1,2)" or "0-1".
func isPlainMove(name string) bool {
	move, _ := cutMove(name)
	_, afterNumber := textio.CutDigits(name)
	return move == name && name != "" && name != "-" && name[0] != '"' && strings.TrimLeft(afterNumber, ".…") == afterNumber &&
		ResultOf(name) == "" && glyph(name) == 0 && !strings.ContainsFunc(name, endsWord)
}

// glyph returns the NAG that a symbol stands for, or 0.
func glyph(symbol string) uint8 {
	switch symbol {
	case "!":
		return 1
	case "?":
		return 2
	case "!!":
		return 3
	case "??":
		return 4
	case "!?":
		return 5
	case "?!":
		return 6
	case "=":
		return 10
	case "∞":
		return 13
	case "+=", "+/=", "⩲":
		return 14
	case "=+", "=/+", "⩱":
		return 15
	case "+/-", "±":
		return 16
	case "-/+", "∓":
		return 17
	case "+-":
		return 18
	case "-+":
		return 19
	}
	return 0
}
