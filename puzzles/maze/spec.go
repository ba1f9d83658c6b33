package maze

import (
	"errors"
	"fmt"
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
		if isScenarios(text) {
			return parseScenarios(name, text, env)
		}
		for line := range strings.Lines(text) {
			_, from, _ := cutEnds(line)
			if isBlank(line) || from == nil && isTitle(line) {
				continue
			}
			if from != nil || strings.ContainsAny(line, "/,") {
				return spec.EachLine(text, env)
			}
			break
		}
		return puzzles.Whole(parseWhole(text))
	}
	return spec
}

func parse(text string, env puzzles.Env) (puzzles.Instance, error) {
	text, start, goal := cutEnds(text)
	m, err := findMap(text, env)
	if err != nil {
		return nil, err
	}
	return route(m, start, goal)
}

// parseWhole reads a map or a drawing, which "from X,Y to X,Y" may follow.
func parseWhole(text string) (puzzles.Instance, error) {
	last := strings.LastIndexByte(strings.TrimRight(text, " \t\n"), '\n') + 1
	rest, start, goal := cutEnds(text[last:])
	if start != nil || goal != nil {
		// The last row keeps its indent.
		row := text[last:]
		text = text[:last] + row[:strings.IndexFunc(row, func(r rune) bool { return r != ' ' && r != '\t' })] + rest
	}
	m, err := ParseMap(text)
	if err != nil {
		return nil, err
	}
	return route(m, start, goal)
}

// cutEnds takes "from X,Y" and "to X,Y" from the end of text.
func cutEnds(text string) (rest string, start, goal []string) {
	text, goal = cutCell(text, "to")
	text, start = cutCell(text, "from")
	return text, start, goal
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
	if strings.Trim(text, drawing.open+drawing.walls+"/") == "" {
		return drawing.parseLine(text)
	}
	return puzzles.ParseNamedOrTyped(text, env, "S.#/..G", ParseMap, drawing.parseLine)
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
	if m.Grid.isWater(start) != m.Grid.isWater(goal) {
		model.Remark = func(Cell, puzzles.Solution) string { return "No step leads between water and land." }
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
			case g.isWater(c):
				row[x] = waterMark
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
