package tsp

import (
	"context"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// Spec returns the puzzle "tsp".
func Spec() puzzles.Spec {
	spec := puzzles.Spec{
		Name:    "tsp",
		About:   "the travelling salesman; a move is the next city, and the tour starts and ends at 1",
		Syntax:  "TSPLIB-FILE|DISTANCE,…/DISTANCE,…/…",
		Example: "0,7,6,10,13/7,0,7,10,10/6,7,0,5,9/10,10,5,0,6/13,10,9,6,0",
		Parse: func(text string, env puzzles.Env) (puzzles.Instance, error) {
			if isMatrix(text) {
				return instance(parseMatrix(text))
			}
			return puzzles.ParseNamed(text, env, func(text string) (puzzles.Instance, error) { return instance(ParseTSPLIB(text)) })
		},
	}
	spec.ParseFile = func(_, text string, env puzzles.Env) iter.Seq[puzzles.Entry] {
		if first, _, _ := strings.Cut(strings.TrimSpace(text), "\n"); isMatrix(first) {
			return spec.EachLine(text, env)
		}
		return puzzles.Whole(instance(ParseTSPLIB(text)))
	}
	return spec
}

// isMatrix tells the one-line form from a file's name.
func isMatrix(text string) bool {
	return strings.Contains(text, "/") && strings.Trim(text, "0123456789+-.eE,;/ \t") == ""
}

func parseMatrix(text string) (*Cities, error) {
	if err := checkCount(strings.Count(text, "/") + 1); err != nil {
		return nil, err
	}
	var distance [][]float64
	for row := range strings.SplitSeq(text, "/") {
		var numbers []float64
		for _, word := range puzzles.Fields(row) {
			d, err := strconv.ParseFloat(word, 64)
			if err != nil {
				return nil, fmt.Errorf("row %d: %.40q is not a number", len(distance)+1, word)
			}
			numbers = append(numbers, d)
		}
		distance = append(distance, numbers)
	}
	return New(distance)
}

func instance(c *Cities, err error) (puzzles.Instance, error) {
	if err != nil {
		return nil, err
	}
	return puzzles.New(puzzles.Model[Tour]{
		Problem:  c,
		Text:     c.text,
		MoveText: func(step statespace.Step[Tour]) string { return cityName(int(step.Move)) },
		Label:    c.label,
		DrawPath: puzzles.DrawChain(func(t Tour) string { return cityName(int(t.city)) }),
		Heuristics: []puzzles.Heuristic[Tour]{
			{Name: oneTree, Prepare: func(ctx context.Context, _ Tour) (statespace.Heuristic[Tour], error) { return c.OneTree(ctx) }},
			{Name: "mst", Prepare: func(context.Context, Tour) (statespace.Heuristic[Tour], error) { return c.SpanningTree(), nil }},
		},
		Solvers: []puzzles.Solver[Tour]{{Name: "branch", Solve: c.branch, Preferred: func(Tour) bool { return true }}},
	}), nil
}

const oneTree = "onetree"

func cityName(city int) string { return strconv.Itoa(city + 1) }

func (c *Cities) text() string {
	rows := make([]string, len(c.distance))
	for i, row := range c.distance {
		words := make([]string, len(row))
		for j, d := range row {
			words[j] = strconv.FormatFloat(d, 'f', -1, 64)
		}
		rows[i] = strings.Join(words, ",")
	}
	return strings.Join(rows, "/")
}

// label lists the cities that the tour has left, then where it is.
func (c *Cities) label(t Tour) string {
	if t.steps == 0 {
		return "1"
	}
	left := []string{"1"}
	for city := 1; city < len(c.distance); city++ {
		if t.hasEntered(city) && city != int(t.city) {
			left = append(left, cityName(city))
		}
	}
	return fmt.Sprintf("{%s} %d", strings.Join(left, ","), t.city+1)
}
