package maze

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/boyi-engine/boyi/puzzles"
)

// Map is a grid as a file gives it.
type Map struct {
	Grid *Grid
	// Start and Goal are the cells that a drawing marks with S and G, if it does.
	Start, Goal *Cell
}

// terrain says which characters are open cells and which are walls.
type terrain struct {
	open, walls string
	diagonals   bool
}

func drawingTerrain() terrain { return terrain{open: ". SGsg", walls: "#"} }

// octileTerrain is Moving AI's: ground and swamp are open; out of bounds and
// trees are not, and nor is water, except from other water.
func octileTerrain() terrain { return terrain{open: ".GS", walls: "@OTW#", diagonals: true} }

const waterMark = 'W'

// ParseMap reads a Moving AI map, which starts with "type octile", or a drawing
// with # for walls, dots or spaces for open cells, S and G. A title above
// either, and spaces around a drawing, are no part of it.
func ParseMap(text string) (Map, error) {
	lines, err := splitRows(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	if err != nil {
		return Map{}, err
	}
	if at := slices.IndexFunc(lines, func(line string) bool { return startsWith(line, "type") || !isBlank(line) && !isTitle(line) }); at >= 0 && startsWith(lines[at], "type") {
		clear(lines[:at])
		return parseOctile(lines)
	}
	rows, above, err := trimMargins(lines)
	if err != nil {
		return Map{}, err
	}
	return drawingTerrain().parse(rows, "line", above+1)
}

// splitRows refuses far too many rows before it cuts any. Some may be blank.
func splitRows(text, separator string) ([]string, error) {
	if rows := strings.Count(text, separator) + 1; rows > 4*MaxSide {
		return nil, fmt.Errorf("the map has %d rows: the limit is %d", rows, MaxSide)
	}
	return strings.Split(text, separator), nil
}

// parseLine reads rows that slashes divide.
func (t terrain) parseLine(text string) (Map, error) {
	separator := "/"
	if strings.Count(text, " / ") == strings.Count(text, "/") && strings.Contains(text, ".") {
		separator = " / "
	}
	rows, err := splitRows(text, separator)
	if err != nil {
		return Map{}, err
	}
	return t.parse(rows, "row", 1)
}

// startsWith reports whether word, in any letter case, is the first of text.
func startsWith(text, word string) bool {
	for first := range strings.FieldsSeq(text) {
		return strings.EqualFold(first, word)
	}
	return false
}

func parseOctile(lines []string) (m Map, err error) {
	width, height := 0, 0
	for i, line := range lines {
		switch words := strings.Fields(strings.ToLower(line)); {
		case len(words) == 0, len(words) == 2 && words[0] == "type" && words[1] == "octile":
		case len(words) == 2 && words[0] == "width":
			width, err = puzzles.Number(words[1], "the width", 1, MaxSide)
		case len(words) == 2 && words[0] == "height":
			height, err = puzzles.Number(words[1], "the height", 1, MaxSide)
		case len(words) == 1 && words[0] == "map" && width*height > 0:
			return parseOctileRows(lines[i+1:], i+2, width, height)
		default:
			err = fmt.Errorf(`expected "type octile", "height N", "width N" and then "map", not %.40q`, line)
		}
		if err != nil {
			return Map{}, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return Map{}, fmt.Errorf(`line %d: the file ends before the line "map"`, len(lines))
}

func parseOctileRows(lines []string, firstLine, width, height int) (Map, error) {
	var rows []string
	for i, line := range lines {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if err := octileTerrain().check(line, width); err != nil {
			return Map{}, fmt.Errorf("line %d: %w", firstLine+i, err)
		}
		rows = append(rows, line)
	}
	if len(rows) != height {
		return Map{}, fmt.Errorf("line %d: the map has %d rows, but its height is %d", firstLine+len(lines)-1, len(rows), height)
	}
	return octileTerrain().build(rows)
}

// parse reads rows. Its errors call them unit, and count them from first.
func (t terrain) parse(rows []string, unit string, first int) (Map, error) {
	if len(rows) == 0 {
		return Map{}, checkSize(0, 0)
	}
	for y, row := range rows {
		if err := t.check(row, len(rows[0])); err != nil {
			return Map{}, fmt.Errorf("%s %d: %w", unit, first+y, err)
		}
	}
	m, err := t.build(rows)
	if err != nil || t.diagonals {
		return m, err
	}
	for y, row := range rows {
		if !strings.ContainsAny(row, "SGsg") {
			continue
		}
		for x, mark := range []byte(strings.ToUpper(row)) {
			marked := &m.Start
			if mark == 'G' {
				marked = &m.Goal
			} else if mark != 'S' {
				continue
			}
			if *marked != nil {
				return Map{}, fmt.Errorf("%s %d: a second %c", unit, first+y, mark)
			}
			*marked = new(cellAt(x, y))
		}
	}
	return m, nil
}

func (t terrain) check(row string, width int) error {
	if rest := strings.TrimLeft(row, t.open+t.walls); rest != "" {
		mark, _ := utf8.DecodeRuneInString(rest)
		return fmt.Errorf("%q is neither an open cell (%q) nor a wall (%q)", mark, t.open, t.walls)
	}
	if len(row) != width && strings.TrimSpace(row) == "" {
		return errors.New("a blank row inside a drawing could be open cells or nothing: fill it with dots, or remove it")
	}
	if len(row) != width {
		return fmt.Errorf("the map is ragged: this row has %d cells, not %d", len(row), width)
	}
	return nil
}

func (t terrain) build(rows []string) (m Map, err error) {
	var open [256]bool
	for _, mark := range []byte(t.open) {
		open[mark] = true
	}
	m.Grid, err = NewGrid(len(rows[0]), len(rows), t.diagonals, func(x, y int) bool { return open[rows[y][x]] })
	if err == nil && slices.ContainsFunc(rows, func(row string) bool { return strings.IndexByte(row, waterMark) >= 0 }) {
		m.Grid.water = m.Grid.flood(func(x, y int) bool { return rows[y][x] == waterMark })
	}
	return m, err
}
