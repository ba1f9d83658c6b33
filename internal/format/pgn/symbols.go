package pgn

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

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

const chessMove = `(?:[NBKRQ]?[a-h]?[1-8]?[-x]?[a-h][1-8](?:=?[NBRQ])?|O-O(?:-O)?|0-0(?:-0)?)[+#]?`

var (
	wholeChessMove = regexp.MustCompile(`^` + chessMove + `$`)
	// Other games' moves may hold any of what follows, as Nim's "11-0" would.
	gluedChessMove = regexp.MustCompile(`^(` + chessMove + `)(?:1-0$|0-1$|1/2|\d+\.|(?:,|=|\+/?[-=]|[-=]/?\+)$)`)
)

// IsChessMove reports whether word is written as a chess move is.
func IsChessMove(word string) bool { return wholeChessMove.MatchString(word) }

// wordEnd returns the length of the move, glyph or result that text starts with.
// What follows may be glued to it, as in "f6?±", "e5!2.Nf3" and "Qh4#0-1".
func wordEnd(text string) int {
	end := strings.IndexFunc(text, endsWord)
	if end < 0 {
		end = len(text)
	}
	word := text[:end]
	if word == "" || ResultOf(word) != "" || glyph(word) != 0 {
		return end
	}
	if rest := strings.TrimLeft(word, "!?"); rest != word {
		return end - len(rest)
	}
	plain := true
	for i, c := range word {
		if c == '!' || c == '?' || c == '½' || c >= utf8.RuneSelf && glyph(string(c)) != 0 {
			if end, word = i, word[:i]; i == 0 {
				return utf8.RuneLen(c)
			}
			break
		}
		plain = plain && (c >= 'A' || '0' <= c && c <= '9' || i == len(word)-1 && (c == '+' || c == '#'))
	}
	if !plain {
		if glued := gluedChessMove.FindStringSubmatchIndex(word); glued != nil {
			return glued[3]
		}
	}
	return end
}

// moveOf returns the move that a word names, which may be none.
func moveOf(word string) string {
	switch word = strings.TrimSuffix(strings.TrimLeft(word, "!?"), "e.p."); word {
	case "Z0", "0000", "@@@@":
		return NullMove
	}
	return word
}

// isPlainMove reports whether name, written as it is, would be read as that move.
// Games may call a move "(1,2)" or "0-1".
func isPlainMove(name string) bool {
	_, afterNumber := textio.CutDigits(name)
	return name != "" && wordEnd(name) == len(name) && moveOf(name) == name && name != "-" && name[0] != '"' && name[0] != ',' &&
		strings.TrimLeft(afterNumber, ".…") == afterNumber && ResultOf(name) == "" && glyph(name) == 0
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
	case "□":
		return 7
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
	case "+-", "+−", "+–":
		return 18
	case "-+", "−+", "–+":
		return 19
	case "⨀":
		return 22
	case "↑":
		return 36
	case "=/∞":
		return 44
	case "⇆", "⇄":
		return 132
	}
	return 0
}
