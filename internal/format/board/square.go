package board

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/games"
)

// Square is a cell, counted from 0 at the bottom left. Columns have one letter,
// so there are at most 26.
type Square struct{ Col, Row int }

// String returns the square's name, such as "b2".
func (s Square) String() string { return string(rune('a'+s.Col)) + strconv.Itoa(s.Row+1) }

// Cell returns the number that [games.Boarder] gives s on a board of this size.
func (s Square) Cell(width, height int) int { return (height-1-s.Row)*width + s.Col }

// Text returns the move to s: "P@b2" in [games.Drops], otherwise "b2".
func (s Square) Text(style games.Style) string {
	if style == games.Drops {
		return "P@" + s.String()
	}
	return s.String()
}

// ParseSquare reads "b2" or "P@b2" in any letter case, and refuses a square
// off the board. Its errors do not repeat text.
func ParseSquare(text string, width, height int) (Square, error) {
	name := strings.TrimPrefix(strings.ToLower(text), "p@")
	if name == "" || name[0] < 'a' || name[0] > 'z' || !isNumber(name[1:]) {
		return Square{}, errors.New("expected a square, such as b2")
	}
	row, err := strconv.Atoi(name[1:])
	col := int(name[0] - 'a')
	if err != nil || col >= width || row < 1 || row > height {
		return Square{}, fmt.Errorf("the squares run from a1 to %v", Square{width - 1, height - 1})
	}
	return Square{col, row - 1}, nil
}

// ParseSize reads numbers joined by "x", as many as form has: form is what to
// show the user, "WxH" or "WxHxK". The caller checks their range.
func ParseSize(text, form string) ([]int, error) {
	parts := strings.Split(strings.NewReplacer("X", "x", "×", "x", ",", "x").Replace(text), "x")
	if len(parts) != strings.Count(form, "x")+1 {
		return nil, fmt.Errorf("size %.40q is not of the form %s", text, form)
	}
	sizes := make([]int, len(parts))
	for i, part := range parts {
		n, err := strconv.ParseUint(strings.TrimSpace(part), 10, 15)
		if errors.Is(err, strconv.ErrRange) {
			return nil, fmt.Errorf("size %.40q is too large", text)
		}
		if err != nil {
			return nil, fmt.Errorf("size %.40q is not of the form %s: %.20q is not a number", text, form, part)
		}
		sizes[i] = int(n)
	}
	return sizes, nil
}

const digits = "0123456789"

func isNumber(text string) bool { return text != "" && strings.Trim(text, digits) == "" }
