package sliding

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/internal/format/textio"
	"github.com/boyi-engine/boyi/puzzles"
)

var (
	sizeLine = regexp.MustCompile(`(?i)^(\d)(?:\s*[x×*, \t]\s*(\d))?[,;\s]*$`)
	heading  = regexp.MustCompile(`(?i)^(?:(?:start|initial)(?: state)?|(?:puzzle|board|instance|case) ?#?\d*)\s*(?:[:=]\s*|$)`)
	goalWord = regexp.MustCompile(`(?i)^(?:to\b|(?:goal|target)(?:[ _]state)?\b|->|=>|→)\s*[:=]?\s*`)
)

// foldBoards moves each instance that spans lines onto the first of them, and
// leaves the others blank, so that lines keep their numbers.
func foldBoards(text string) string {
	lines := strings.Split(puzzles.FoldLists(text), "\n")
	for i, line := range lines {
		if word := strings.TrimSpace(line); word != "" && word[0] > '9' || strings.HasPrefix(word, "->") || strings.HasPrefix(word, "=>") {
			lines[i] = goalWord.ReplaceAllString(heading.ReplaceAllString(word, ""), "to ")
		}
	}
	// A goal after the last row is put aside while the rows are joined.
	last := len(lines) - 1
	for last > 0 && strings.TrimSpace(lines[last]) == "" {
		last--
	}
	if row, goal, found := textio.CutWord(lines[last], "to"); found && row != "" {
		lines = append(lines[:last], row, "to "+goal)
	}
	if hasRowsOnLines(lines) {
		foldRows(lines)
	} else if len(lines) > 1 && sizeLine.MatchString(strings.TrimSpace(lines[0])) {
		if tiles, _ := tilesOf(lines[1]); statesSize(lines[0], squareSide(len(tiles)), squareSide(len(tiles))) {
			lines[0] = ""
		}
	}
	foldGoals(lines)
	return strings.Join(lines, "\n")
}

// tilesOf returns the tiles of a line that holds nothing else, but for one slip, and how many are blank.
func tilesOf(line string) (tiles []string, blanks int) {
	if len(line) > maxText {
		return nil, 0
	}
	tiles = puzzles.Fields(puzzles.SlashRows(line))
	if len(tiles) == 1 && isDigits(tiles[0]) {
		tiles = strings.Split(tiles[0], "")
	}
	slips := 0
	for _, word := range tiles {
		if tile, ok := parseTile(word); !ok && word != "" {
			slips++
		} else if ok && tile == 0 {
			blanks++
		}
	}
	if slips > 0 && (len(tiles) < 3 || slips > 1 || strings.ContainsAny(line, "/#") || tiles[0] == "to") {
		return nil, 0
	}
	return tiles, blanks
}

// hasRowsOnLines tells a row on each line from a board on each: every board has
// a blank, and at most half of the rows do.
func hasRowsOnLines(lines []string) bool {
	rows, blanks := 0, 0
	for _, line := range lines {
		tiles, n := tilesOf(line)
		if len(tiles) > MaxCells/2 || n > 0 && len(tiles) >= 9 && isBoard(tiles) {
			return false
		}
		if len(tiles) > 1 {
			rows, blanks = rows+1, blanks+min(n, 1)
		}
	}
	return rows > 1 && 2*blanks <= rows+1
}

// foldRows joins the rows of each board with slashes.
func foldRows(lines []string) {
	var run []int
	sizeAt := -1
	for i := 0; i <= len(lines); i++ {
		line, isSize := "end", false
		if i < len(lines) {
			line = strings.TrimSpace(lines[i])
			isSize = sizeLine.MatchString(line) && !isShortRow(lines, i)
		}
		if tiles, _ := tilesOf(line); len(tiles) > 0 && !isSize {
			run = append(run, i)
		} else if len(puzzles.Fields(line)) > 0 {
			foldRun(lines, run, sizeAt)
			if run, sizeAt = run[:0], -1; isSize {
				sizeAt = i
			}
		}
	}
}

// isShortRow tells a row such as "2 3" from a size by the width of the rows below.
// "4 x 6" is a row with a blank, unless its numbers are the same.
func isShortRow(lines []string, at int) bool {
	if tiles, _ := tilesOf(lines[at]); len(tiles) != 2 {
		return len(tiles) == 3 && tiles[0] != tiles[2]
	}
	for _, line := range lines[at+1:] {
		if tiles, _ := tilesOf(line); len(tiles) > 1 {
			return len(tiles) == 2
		}
	}
	return true
}

// foldRun joins the lines of run, which are rows, into boards. The line at
// sizeAt, if there is one, is dropped if it states the size of the first.
func foldRun(lines []string, run []int, sizeAt int) {
	blanks := 0
	for _, at := range run {
		_, n := tilesOf(lines[at])
		blanks += n
	}
	for height := len(run) / max(blanks, 1); len(run) > 0; {
		// Boards of one height need no empty line between them.
		end := 1
		for end < len(run) && run[end] == run[end-1]+1 {
			end++
		}
		if height > 1 && (end == 1 || end%height == 0) && len(run)%height == 0 {
			end = height
		}
		rows := make([]string, end)
		for i, at := range run[:end] {
			rows[i], lines[at] = strings.TrimSpace(puzzles.SlashRows(lines[at])), ""
		}
		lines[run[0]], run = strings.Join(rows, "/"), run[end:]
		if tiles, _ := tilesOf(rows[0]); sizeAt >= 0 && statesSize(lines[sizeAt], len(tiles), end) {
			lines[sizeAt] = ""
		}
		sizeAt = -1
	}
}

// statesSize reports whether line gives a board's side, or both sides in either order.
func statesSize(line string, width, height int) bool {
	sides := sizeLine.FindStringSubmatch(strings.TrimSpace(line))[1:]
	if sides[1] == "" {
		sides[1] = sides[0]
	}
	slices.Sort(sides)
	return sides[0] == strconv.Itoa(min(width, height)) && sides[1] == strconv.Itoa(max(width, height))
}

// foldGoals adds each line that starts with "to", and the board after it, to the board before.
func foldGoals(lines []string) {
	last := -1
	for i, line := range lines {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case last >= 0 && (strings.HasPrefix(line+" ", "to ") || strings.HasSuffix(strings.TrimSpace(lines[last]), " to")) && len(lines[last]) < 2*maxText:
			lines[last], lines[i] = lines[last]+" "+line, ""
		default:
			last = i
		}
	}
}
