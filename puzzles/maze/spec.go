package maze

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/internal/format/textio"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

const octileWord = "octile"

// Spec returns the puzzle "maze".
func Spec() puzzles.Spec {
	spec := puzzles.Spec{
		Name:    "maze",
		About:   "a path on a drawing or a Moving AI map; moves are compass directions",
		Syntax:  "FILE|[octile] ROW/ROW/… [from X,Y] [to X,Y]",
		Example: "S..#..../.#.#.##./.#...#../.####.#./......#G",
		Parse:   parse,
	}
	spec.ParseFile = func(name, text string, env puzzles.Env) iter.Seq[puzzles.Entry] {
		first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
		switch {
		case startsWith(text, "version"):
			return parseScenarios(name, text, env)
		case strings.ContainsAny(first, "/,"):
			return spec.EachLine(text, env)
		}
		m, err := ParseMap(text)
		if err != nil {
			return puzzles.Whole(nil, err)
		}
		return puzzles.Whole(route(m, nil, nil))
	}
	return spec
}

func parse(text string, env puzzles.Env) (puzzles.Instance, error) {
	text, goal := cutCell(text, "to")
	text, start := cutCell(text, "from")
	m, err := findMap(text, env)
	if err != nil {
		return nil, err
	}
	return route(m, start, goal)
}

// cutCell takes word and the coordinates after it from the end of text. A file
// name may hold the word too, but no digit follows it there.
func cutCell(text, word string) (rest string, coordinates []string) {
	rest, cell, _ := textio.CutWord(text, word)
	if cell == "" || !strings.ContainsAny(cell[:1], "-(0123456789") {
		return text, nil
	}
	return rest, append([]string{}, puzzles.Fields(strings.Trim(cell, "()"))...)
}

// findMap reads a map's one-line form, or the file that text names.
func findMap(text string, env puzzles.Env) (Map, error) {
	if startsWith(text, octileWord) {
		rows := strings.TrimSpace(strings.TrimSpace(text)[len(octileWord):])
		return octileTerrain().parseLine(rows)
	}
	drawing := drawingTerrain()
	if strings.Trim(text, drawing.open+drawing.walls+"/") != "" {
		m, err := puzzles.ParseNamed(text, env, ParseMap)
		if missing := errors.Is(err, fs.ErrNotExist) || errors.Is(err, puzzles.ErrNoFiles); !missing || !strings.Contains(text, "#") {
			return m, err
		}
	}
	return drawing.parseLine(text)
}

// route returns the instance between two pairs of coordinates. Where one is
// nil, the map must mark the cell.
func route(m Map, from, to []string) (puzzles.Instance, error) {
	start, err := m.Grid.endpoint(from, m.Start)
	if err != nil {
		return nil, fmt.Errorf("the start: %w", err)
	}
	goal, err := m.Grid.endpoint(to, m.Goal)
	if err != nil {
		return nil, fmt.Errorf("the goal: %w", err)
	}
	r := &Route{m.Grid, goal}
	model := puzzles.Model[Cell]{
		Problem:    r,
		Start:      start,
		TextAt:     r.text,
		MoveText:   func(step statespace.Step[Cell]) string { return compass(step.Move) },
		Operators:  m.Grid.operators,
		Diagram:    func(c Cell) string { return r.draw(c, nil) },
		DrawPath:   r.draw,
		Textbook:   puzzles.Method{Algorithm: statespace.AStar.String()},
		Large:      true,
		Heuristics: []puzzles.Heuristic[Cell]{puzzles.Admissible("manhattan", r.Distance), puzzles.Admissible("euclidean", r.Euclidean)},
	}
	if m.Grid.diagonals {
		jumps := NewJumps(*r)
		model.Algorithm, model.Heuristics[0].Name = "jps", octileWord
		model.Rules = []puzzles.Rule[Cell]{{Name: "jps", Algorithm: statespace.AStar, Problem: jumps, Unfold: jumps.Unfold}}
	}
	return puzzles.New(model), nil
}

func (g *Grid) endpoint(coordinates []string, marked *Cell) (Cell, error) {
	switch {
	case coordinates == nil && marked != nil:
		return *marked, nil
	case coordinates == nil:
		return 0, errors.New(`it is not given: mark S and G on a drawing, or add "from X,Y to X,Y"`)
	case len(coordinates) == 2:
		x, xErr := strconv.Atoi(coordinates[0])
		y, yErr := strconv.Atoi(coordinates[1])
		if xErr == nil && yErr == nil {
			return g.Cell(x, y)
		}
	}
	return 0, fmt.Errorf("expected X,Y, not %.40q", strings.Join(coordinates, ","))
}

// compass names a move; for a jump, its last direction.
func compass(m statespace.Move) string {
	return [...]string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}[m%directions]
}

// text returns the one-line form of the route from start.
func (r *Route) text(start Cell) string {
	g := r.Grid
	rows := make([]string, g.height)
	marked := !g.diagonals && start != r.Goal
	for y := range rows {
		row := make([]byte, g.width)
		for x := range row {
			switch c := cellAt(x, y); {
			case !g.open[g.at(c)]:
				row[x] = '#'
			case marked && c == start:
				row[x] = 'S'
			case marked && c == r.Goal:
				row[x] = 'G'
			default:
				row[x] = '.'
			}
		}
		rows[y] = string(row)
	}
	text := strings.Join(rows, "/")
	if g.diagonals {
		text = octileWord + " " + text
	}
	if !marked {
		text += fmt.Sprintf(" from %v to %v", start, r.Goal)
	}
	return text
}
