package maze

import (
	"errors"
	"slices"
	"strings"
	"unicode"
)

var errDoubtfulMargin = errors.New("the spaces around the drawing could be a margin, or open cells that lead round it: remove them, or draw open cells as dots")

func isBlank(row string) bool { return strings.TrimSpace(row) == "" }

// isTitle reports whether a line is words, and not a row with a slip in it.
func isTitle(line string) bool {
	isForeign := func(r rune) bool { return unicode.IsLetter(r) && !strings.ContainsRune("SGsg", r) }
	rest := strings.TrimLeftFunc(line, func(r rune) bool { return !isForeign(r) })
	for _, first := range rest {
		other := strings.ContainsFunc(rest, func(r rune) bool { return isForeign(r) && r != first })
		return other && !strings.Contains(strings.TrimPrefix(strings.TrimSpace(line), "# "), "#")
	}
	return false
}

// trimMargins returns a drawing without its title and the spaces on all four
// sides, and the number of lines above it.
func trimMargins(lines []string) (rows []string, above int, err error) {
	above = slices.IndexFunc(lines, func(line string) bool { return !isBlank(line) && !isTitle(line) })
	if above < 0 {
		above = max(slices.IndexFunc(lines, isTitle), 0)
	}
	end := len(lines)
	for end > above && isBlank(lines[end-1]) {
		end--
	}
	if end == above {
		return nil, 0, nil
	}
	left, right, shortest := len(lines[above]), 0, len(lines[above])
	for _, line := range lines[above:end] {
		if !isBlank(line) {
			left = min(left, len(line)-len(strings.TrimLeft(line, " \t")))
			right = max(right, len(strings.TrimRight(line, " \t")))
		}
		shortest = min(shortest, len(line))
	}
	for _, line := range lines[above:end] {
		rows = append(rows, line[min(left, len(line)):min(right, len(line))])
	}
	isOpenRow := func(at int) bool {
		return at >= 0 && at < len(lines) && lines[at] == strings.Repeat(" ", len(lines[above]))
	}
	m := margins{
		left: left > 0 && lines[above][left-1] == ' ', right: shortest > right && lines[above][right] == ' ',
		top: isOpenRow(above - 1), bottom: isOpenRow(end),
	}
	if shortest >= right && m.couldBeCells(rows) {
		return nil, 0, errDoubtfulMargin
	}
	return unspaced(rows), above, nil
}

// unspaced drops the spaces of a drawing that has one after each cell, as in "S . #".
func unspaced(rows []string) []string {
	all, packed := strings.Join(rows, "\n"), make([]string, len(rows))
	// A small drawing may have such columns by chance.
	if len(rows) < 2 || !strings.Contains(all, ".") && !strings.Contains(all, "# # #") {
		return rows
	}
	for y, row := range rows {
		var cells []byte
		for x := range len(row) {
			if x%2 == 0 {
				cells = append(cells, row[x])
			} else if row[x] != ' ' {
				return rows
			}
		}
		packed[y] = string(cells)
	}
	return packed
}

// margins says on which sides of a drawing there is a whole line of spaces.
type margins struct{ left, right, top, bottom bool }

// couldBeCells reports whether rows have no dots, so that spaces are their open
// cells, and a path could leave them for a margin and come back elsewhere.
func (m margins) couldBeCells(rows []string) bool {
	if slices.ContainsFunc(rows, func(row string) bool { return strings.Contains(row, ".") }) {
		return false
	}
	var left, right, top, bottom int
	for y, row := range rows {
		left += int(bit(m.left && row[0] != '#'))
		right += int(bit(m.right && row[len(row)-1] != '#'))
		doors := len(row) - strings.Count(row, "#")
		top += doors * int(bit(m.top && y == 0))
		bottom += doors * int(bit(m.bottom && y == len(rows)-1))
	}
	if (m.left || m.right) && (m.top || m.bottom) {
		return left+right+top+bottom > 1
	}
	return max(left, right, top, bottom) > 1
}
