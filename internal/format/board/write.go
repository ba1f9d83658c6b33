package board

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/games"
)

// Text returns the line that [Parse] reads: "3/1x1/3 o", or in [games.Drops]
// "3/1P1/3[PPPPpppp] b - - 0 1". Cute Chess insists that the pocket holds
// exactly the stones that would fill the board.
func (b Board) Text(style games.Style) string {
	if style != games.Drops {
		return b.rows(".xo") + " " + StoneOf(b.Turn()).String()
	}
	x, o := b.Count(X), b.Count(O)
	pocket := strings.Repeat("P", (len(b.Cells)+1)/2-x) + strings.Repeat("p", len(b.Cells)/2-o)
	return fmt.Sprintf("%s[%s] %c - - 0 %d", b.rows(".Pp"), cmp.Or(pocket, "-"), "wb"[b.Turn()], o+1)
}

func (b Board) rows(symbols string) string {
	rows := make([]string, b.Height)
	for i := range rows {
		var text []byte
		gap := 0
		for col := range b.Width {
			stone := b.At(Square{col, b.Height - 1 - i})
			if stone == Empty {
				gap++
			}
			if gap > 0 && (stone != Empty || col == b.Width-1) {
				text, gap = strconv.AppendInt(text, int64(gap), 10), 0
			}
			if stone != Empty {
				text = append(text, symbols[stone])
			}
		}
		rows[i] = string(text)
	}
	return strings.Join(rows, "/")
}

// Diagram draws the board with row numbers and column letters.
func (b Board) Diagram() string {
	return b.diagram(func(col int) string { return string(rune('a' + col)) })
}

// ColumnDiagram is Diagram with numbered columns, for games whose moves are columns.
func (b Board) ColumnDiagram() string {
	return b.diagram(func(col int) string { return strconv.Itoa(col + 1) })
}

func (b Board) diagram(label func(col int) string) string {
	var out strings.Builder
	margin, cell := len(strconv.Itoa(b.Height)), len(label(b.Width-1))
	for row := b.Height - 1; row >= 0; row-- {
		fmt.Fprintf(&out, "%-*d", margin, row+1)
		for col := range b.Width {
			fmt.Fprintf(&out, " %*v", cell, b.At(Square{col, row}))
		}
		out.WriteByte('\n')
	}
	fmt.Fprintf(&out, "%-*s", margin, "+")
	for col := range b.Width {
		fmt.Fprintf(&out, " %*s", cell, label(col))
	}
	return out.String() + "\n"
}
