package board

import (
	"iter"
	"slices"
	"strconv"

	"github.com/boyi-engine/boyi/games"
)

// HasLine reports whether stone has a winning line. It scans the whole board.
func (b Board) HasLine(stone Stone, rules Rules) bool {
	for range b.inLines(stone, rules) {
		return true
	}
	return false
}

// WinningCells returns the sorted names of the cells in winning lines.
func (b Board) WinningCells(rules Rules) (names []string) {
	for s := range b.inLines(StoneOf(b.Turn().Other()), rules) {
		names = append(names, s.String())
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Ending returns the words of [games.Ender] for a game that so many in a row win.
func Ending(outcome games.Outcome, line int) string {
	switch words := [...]string{2: "two", "three", "four", "five", "six"}; {
	case outcome == games.Ongoing:
		return ""
	case outcome == games.Draw:
		return "full board"
	case line < len(words):
		return words[line] + " in a row"
	default:
		return strconv.Itoa(line) + " in a row"
	}
}

// inLines yields the cells of each of stone's winning lines in turn.
func (b Board) inLines(stone Stone, rules Rules) iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for cell := range b.Cells {
			from := b.square(cell)
			for _, step := range [...]Square{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
				along := func(n int) Square { return Square{from.Col + n*step.Col, from.Row + n*step.Row} }
				if b.Cells[cell] != stone || b.At(along(-1)) == stone {
					continue
				}
				run := 1
				for b.At(along(run)) == stone {
					run++
				}
				if run < rules.Line || run > rules.Line && rules.Exact {
					continue
				}
				for n := range run {
					if !yield(along(n)) {
						return
					}
				}
			}
		}
	}
}
