package positions

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/boyi-engine/boyi/internal/format/pgn"
	"github.com/boyi-engine/boyi/internal/format/textio"
)

const (
	// A FEN has fenFields fields that EPD shares, then two counters.
	fenFields = 4
	// maxOperations is the most that one position may have.
	maxOperations = 256
)

// cutOperations moves EPD operations from the end of Text to their fields.
func (e *Entry) cutOperations() {
	if !strings.ContainsFunc(e.Text, unicode.IsLetter) {
		e.Text = strings.TrimRight(e.Text, "; ")
		return
	}
	at := operationsStart(e.Text)
	text, operations := strings.TrimRight(e.Text[:at], "; \t"), e.Text[at:]
	var halfMoves, fullMove string
	for count := 1; strings.TrimLeft(operations, "; ") != ""; count++ {
		operation, rest, err := cutOperation(strings.TrimLeft(operations, "; "))
		if count > maxOperations {
			err = fmt.Errorf("the position has more than the limit of %d EPD operations", maxOperations)
		}
		if err != nil {
			e.Err = err
			return
		}
		opcode, operands := cutWord(operation)
		operands, operations = unquote(strings.TrimSpace(operands)), rest
		switch strings.ToLower(opcode) {
		case "hmvc":
			halfMoves = operands
		case "fmvn":
			fullMove = operands
		case "id":
			e.ID = operands
		case "dm":
			e.Expected.Mate = operands
		case "bm":
			e.Expected.addBest(operands)
		case "am":
			e.Expected.Avoid = strings.TrimSpace(e.Expected.Avoid + " " + operands)
		}
	}
	if e.Text = text; halfMoves+fullMove != "" && len(strings.Fields(text)) == fenFields {
		e.Text += " " + cmp.Or(halfMoves, "0") + " " + cmp.Or(fullMove, "1")
	}
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}

// operationsStart finds where the position ends. Any opcode may follow a FEN
// if a semicolon ends it; elsewhere it must be one that cannot be a move.
func operationsStart(text string) int {
	head, _, terminated := strings.Cut(text, ";")
	isFEN := false
	for n, rest := 0, head; ; n++ {
		word, after := cutWord(rest)
		switch {
		case word == "":
			// In "3;4;5" the semicolons are the position's own.
			if digits, _ := textio.CutDigits(text[min(len(head)+1, len(text)):]); digits != "" {
				return len(text)
			}
			return len(head)
		case n == 1 && (word == "w" || word == "b"):
			isFEN = true
		case strings.EqualFold(word, "moves"):
			isFEN = false
		case n > 0 && isOpcode(word, after),
			isFEN && n >= fenFields && (isBareOpcode(word) || terminated && mayBeOpcode(word, after)):
			return len(head) - len(rest)
		}
		rest = after
	}
}

func isOpcode(word, after string) bool {
	switch strings.ToLower(word) {
	case "bm", "am", "dm", "id", "ce", "pv", "sm", "acd", "acn", "acs", "hmvc", "fmvn", "noop":
		return true
	}
	return len(word) == 2 && word[0] == 'c' && strings.HasPrefix(strings.TrimSpace(after), `"`)
}

// isBareOpcode knows the standard's operations that take no operand.
func isBareOpcode(word string) bool {
	word = strings.ToLower(word)
	return word == "resign" || strings.HasPrefix(word, "draw_")
}

// mayBeOpcode tells an unknown operation from a move that lacks its keyword.
func mayBeOpcode(word, after string) bool {
	if strings.TrimSpace(after) == "" {
		return strings.IndexFunc(word, func(c rune) bool { return c != '_' && !unicode.IsLetter(c) }) < 0
	}
	return unicode.IsLetter(rune(word[0])) && (len(word) <= 2 || !pgn.IsChessMove(word))
}

// cutOperation splits at the first semicolon outside quotes.
func cutOperation(text string) (operation, rest string, err error) {
	quoted := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && quoted:
			i++
		case c == '"':
			quoted = !quoted
		case c == ';' && !quoted:
			return text[:i], text[i+1:], nil
		}
	}
	if quoted {
		return "", "", errors.New("an EPD operation's quote is never closed")
	}
	return text, "", nil
}

func unquote(operand string) string {
	last := len(operand) - 1
	if last < 1 || operand[0] != '"' || operand[last] != '"' {
		return operand
	}
	if operand = operand[1:last]; strings.Contains(operand, `\`) {
		return strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(operand)
	}
	return operand
}
