package maze

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path"
	"path/filepath"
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
	// The map of the last query, or why it could not be read.
	mapName string
	grid    *Grid
	mapErr  error
}

func parseScenarios(name, text string, env puzzles.Env) iter.Seq[puzzles.Entry] {
	// Blanking the version line keeps the numbers of the others.
	header, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if version := strings.Join(puzzles.Fields(header)[1:], " "); version != "1" && version != "1.0" {
		return puzzles.Whole(nil, fmt.Errorf("the scenario's version is %.40q, and only version 1 is known", version))
	}
	text = strings.Replace(text, header, "", 1)
	return func(yield func(puzzles.Entry) bool) {
		s := &scenarios{name: name, env: env}
		for entry := range puzzles.Lines(text, s.entry) {
			// One message about a bad map is enough.
			if !yield(entry) || s.mapErr != nil {
				return
			}
		}
	}
}

func (s *scenarios) entry(line string) puzzles.Entry {
	words := puzzles.Fields(line)
	if extra := len(words) - columns; extra > 0 && strings.Count(line, "\t") == columns-1 {
		words = strings.Split(line, "\t") // The map's name holds spaces.
	}
	if len(words) != columns {
		return puzzles.Entry{Err: fmt.Errorf("a query has %d columns (bucket, map, width, height, start, goal, cost), not %d", columns, len(words))}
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
	}
	if s.mapErr != nil {
		return nil, s.mapErr
	}
	if size := words[columnWidth] + "x" + words[columnHeight]; size != fmt.Sprintf("%dx%d", s.grid.width, s.grid.height) {
		return nil, fmt.Errorf("the query is for a map of %.40s, but the map is %dx%d", size, s.grid.width, s.grid.height)
	}
	return route(Map{Grid: s.grid}, words[columnStart:columnGoal], words[columnGoal:columnCost])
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
