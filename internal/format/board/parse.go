package board

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/boyi-engine/boyi/games"
)

// Parse reads a board of the given size: rows from the top as in FEN, then
// optionally a pocket, the side to move and FEN's other four fields. Stones are
// x and o in either case, or P and p; a dot is one empty cell. It refuses stone
// counts that play cannot reach; [Board.Check] looks at the rest.
func Parse(text string, width, height int) (Board, error) {
	text, err := withoutPocket(text)
	if err != nil {
		return Board{}, err
	}
	fields := strings.Fields(text)
	if len(fields) == 0 {
		return Board{}, errors.New("the board is missing")
	}
	if rows := strings.Count(fields[0], "/") + 1; rows != height {
		return Board{}, fmt.Errorf("the board needs %d rows joined by /, but %.40q has %d", height, fields[0], rows)
	}
	b := New(width, height)
	for i, cells := range strings.Split(fields[0], "/") {
		row := height - 1 - i
		if err := b.readRow(row, cells); err != nil {
			return Board{}, fmt.Errorf("row %d (%.40q) %w", row+1, cells, err)
		}
	}
	if x, o := b.Count(X), b.Count(O); x != o && x != o+1 {
		return Board{}, fmt.Errorf("wrong stone counts: x has %d and o has %d, but x begins and turns alternate", x, o)
	}
	if err := b.checkFields(fields[1:]); err != nil {
		return Board{}, err
	}
	return b, nil
}

// withoutPocket drops the stones in hand, which follow from those on the board.
func withoutPocket(text string) (string, error) {
	before, rest, found := strings.Cut(text, "[")
	if !found {
		return text, nil
	}
	pocket, after, closed := strings.Cut(rest, "]")
	if !closed {
		return "", errors.New("the pocket lacks its closing ]")
	}
	if stray := strings.Trim(pocket, "PpXxOo-"+digits); stray != "" {
		return "", fmt.Errorf("the pocket holds %.1q, which is no stone", stray)
	}
	return before + " " + after, nil
}

func (b Board) readRow(row int, text string) error {
	col := 0
	for text != "" {
		symbol, size := utf8.DecodeRuneInString(text)
		stone, cells := Empty, 1
		switch {
		case strings.ContainsRune("xXP", symbol):
			stone = X
		case strings.ContainsRune("oOp", symbol):
			stone = O
		case symbol >= '1' && symbol <= '9':
			size = len(text) - len(strings.TrimLeft(text, digits))
			cells, _ = strconv.Atoi(text[:size]) // Overflow gives the largest int.
		case symbol != '.':
			return fmt.Errorf("holds %q: expected x, o or a count of empty cells", symbol)
		}
		if cells > b.Width-col {
			return fmt.Errorf("has more than %d cells", b.Width)
		}
		b.Set(Square{col, row}, stone)
		col, text = col+cells, text[size:]
	}
	if col < b.Width {
		return fmt.Errorf("has %d cells, not %d", col, b.Width)
	}
	return nil
}

func (b Board) checkFields(fields []string) error {
	if len(fields) == 0 {
		return nil
	}
	var turn games.Player
	switch fields[0] {
	case "x", "X", "w", "W", "P", "p1", "P1":
		turn = games.First
	case "o", "O", "b", "B", "p", "p2", "P2":
		turn = games.Second
	default:
		return fmt.Errorf("the side to move is %.20q: expected x or o", fields[0])
	}
	if turn != b.Turn() {
		return fmt.Errorf("wrong side to move: the stone counts (x %d, o %d) make it %v's turn",
			b.Count(X), b.Count(O), StoneOf(b.Turn()))
	}
	const fenExtras = 4 // Castling, en passant and the two counters.
	for i, field := range fields[1:] {
		if i >= fenExtras || field != "-" && !isNumber(field) {
			return fmt.Errorf(`unexpected %.20q after the board: moves must follow the word "moves"`, field)
		}
	}
	return nil
}
