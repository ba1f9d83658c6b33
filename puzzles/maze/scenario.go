package maze

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/puzzles"
)

// The columns of a Moving AI scenario.
const (
	columnMap = iota + 1
	columnWidth
	columnHeight
	columnStart
	columnGoal = columnStart + 2
	columnCost = columnGoal + 2
	columns    = columnCost + 1
)

// scenarios reads the queries of one scenario file.
type scenarios struct {
	name string
	env  puzzles.Env
	// sized says that the version line promises the map's size in each query.
	sized bool
	// The map of the last query, or why it could not be read, and that map at the query's size.
	mapName      string
	grid, scaled *Grid
	mapErr       error
}

// maxHeading is the most lines that may come before a scenario's version or first query.
const maxHeading = 20

// isScenarios reports whether text has a version line or a query near its top.
func isScenarios(text string) bool {
	number := 0
	for line := range strings.Lines(text) {
		if number++; number > maxHeading {
			break
		}
		if words := splitQuery(line); versionOf(line) != "" || len(words) == columns && isWhole(words[0]) && isWhole(words[columnStart]) {
			return true
		}
	}
	return false
}

func isWhole(word string) bool {
	_, err := strconv.Atoi(word)
	return err == nil
}

// versionOf returns the version that a line states, or "".
func versionOf(line string) string {
	if words := puzzles.Fields(line); len(words) > 1 && strings.EqualFold(words[0], "version") {
		return strings.Join(words[1:], " ")
	}
	return ""
}

// splitQuery returns the columns of a line. Version 0, which has no version
// line, leaves out the map's size, and those columns are then empty.
func splitQuery(line string) []string {
	words := puzzles.Fields(line)
	if cells := strings.Split(strings.TrimSpace(line), "\t"); len(cells) < len(words) && (len(cells) == columns || len(cells) == columns-2) {
		words = cells // The map's name holds spaces.
	}
	if len(words) == columns-2 {
		words = slices.Insert(words, columnWidth, "", "")
	}
	return words
}

func parseScenarios(name, text string, env puzzles.Env) iter.Seq[puzzles.Entry] {
	sized, lines := false, strings.SplitN(text, "\n", maxHeading+1)
	for i, line := range lines[:min(len(lines), maxHeading)] {
		switch version := versionOf(line); version {
		case "":
			continue
		case "0", "0.0", "1", "1.0":
			sized = version[0] == '1'
			clear(lines[:i+1]) // Blank lines keep the numbers of the others.
		default:
			return puzzles.Whole(nil, fmt.Errorf("the scenario's version is %.40q, and only versions 0 and 1 are known", version))
		}
		break
	}
	text = strings.Join(lines, "\n")
	return func(yield func(puzzles.Entry) bool) {
		s := &scenarios{name: name, env: env, sized: sized}
		for entry := range puzzles.Lines(text, s.entry) {
			// One message about a bad map is enough.
			if !yield(entry) || s.mapErr != nil {
				return
			}
		}
	}
}

func (s *scenarios) entry(line string) puzzles.Entry {
	words := splitQuery(line)
	if len(words) != columns || s.sized && words[columnWidth] == "" {
		return puzzles.Entry{Err: fmt.Errorf("a query has %d columns (bucket, map, width, height, start, goal, cost), not %d", columns, len(puzzles.Fields(line)))}
	}
	if !isWhole(strings.TrimSuffix(words[0], ".0")) {
		return puzzles.Entry{Err: fmt.Errorf("the bucket %.40q is not a whole number", words[0])}
	}
	cost, err := strconv.ParseFloat(words[columnCost], 64)
	if err != nil || !(cost >= 0 && cost < 1e12) {
		return puzzles.Entry{Err: fmt.Errorf("the cost %.40q is not a number from 0 up", words[columnCost])}
	}
	// Files give six significant digits, or two decimals.
	entry := puzzles.Entry{Expected: cost, HasExpected: true, Tolerance: 1e-5 * cost}
	if _, decimals, _ := strings.Cut(words[columnCost], "."); len(decimals) == 2 {
		entry.Tolerance = max(entry.Tolerance, 0.01)
	}
	entry.Instance, entry.Err = s.instance(words)
	return entry
}

func (s *scenarios) instance(words []string) (puzzles.Instance, error) {
	if name := words[columnMap]; name != s.mapName {
		s.mapName = name
		s.grid, s.mapErr = s.readMap(strings.ReplaceAll(name, `\`, "/"))
		s.scaled = s.grid
	}
	if s.mapErr != nil {
		return nil, s.mapErr
	}
	grid, err := s.gridAt(words[columnWidth], words[columnHeight])
	if err != nil {
		return nil, err
	}
	return route(Map{Grid: grid}, words[columnStart:columnGoal], words[columnGoal:columnCost])
}

// gridAt returns the map at the size that a query states, if it states one.
func (s *scenarios) gridAt(widthText, heightText string) (*Grid, error) {
	if widthText == "" && heightText == "" {
		return s.grid, nil
	}
	width, widthErr := puzzles.Number(widthText, "the width", 1, MaxSide)
	height, heightErr := puzzles.Number(heightText, "the height", 1, MaxSide)
	if err := cmp.Or(widthErr, heightErr); err != nil {
		return nil, err
	}
	if width != s.scaled.width || height != s.scaled.height {
		scaled, err := s.grid.scaled(width, height)
		if err != nil {
			return nil, err
		}
		s.scaled = scaled
	}
	return s.scaled, nil
}

// readMap looks for a map from the scenario's folder, then in that folder, then
// from the current one.
func (s *scenarios) readMap(name string) (*Grid, error) {
	folder := filepath.Dir(s.name)
	for _, candidate := range []string{filepath.Join(folder, name), filepath.Join(folder, path.Base(name)), name} {
		m, err := puzzles.ParseNamed(candidate, s.env, ParseMap)
		if !errors.Is(err, fs.ErrNotExist) {
			return m.Grid, err
		}
	}
	return nil, fmt.Errorf("the map %.80q was not found: put it beside the scenario file", name)
}
