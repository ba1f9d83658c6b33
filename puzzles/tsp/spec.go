package tsp

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/internal/format/textio"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// Spec returns the puzzle "tsp".
func Spec() puzzles.Spec {
	spec := puzzles.Spec{
		Name:    "tsp",
		About:   "the travelling salesman; a move is the next city, and the tour starts and ends at 1",
		Syntax:  "FILE|DISTANCE,…/DISTANCE,…/…|EUC_2D X,Y/X,Y/…",
		Example: "0,7,6,10,13/7,0,7,10,10/6,7,0,5,9/10,10,5,0,6/13,10,9,6,0",
		Parse: func(text string, env puzzles.Env) (puzzles.Instance, error) {
			if isLine(text) {
				return instance(parseLine(text))
			}
			return puzzles.ParseNamedOrTyped(text, env, "0,3,4/3,0,5/4,5,0",
				func(text string) (puzzles.Instance, error) { return instance(parseWhole(text)) },
				func(text string) (puzzles.Instance, error) { return instance(parseLine(text)) })
		},
	}
	spec.ParseFile = func(_, text string, env puzzles.Env) iter.Seq[puzzles.Entry] {
		if !isTSPLIB(text) {
			if folded := puzzles.FoldLists(text); slices.ContainsFunc(strings.Split(folded, "\n"), isLine) {
				return spec.EachLine(folded, env)
			}
		}
		return puzzles.Whole(instance(parseWhole(text)))
	}
	return spec
}

// isLine tells the one-line forms from a file's name, and from a row of a matrix.
func isLine(text string) bool {
	text = strings.TrimSpace(puzzles.SlashRows(text))
	if name, rest, _ := strings.Cut(text, " "); metricOf(strings.ToUpper(name)).measure != nil {
		text = rest
	}
	text, _, _ = textio.CutWord(text, "moves")
	return strings.Contains(text, "/") && strings.Trim(text, "0123456789+-.eE,，;/ \t") == ""
}

// parseWhole reads a file that holds one instance.
func parseWhole(text string) (table, error) {
	if isTSPLIB(text) || strings.TrimSpace(text) == "" {
		return parseTSPLIB(text)
	}
	return parseMatrixLines(text)
}

func instance(t table, err error) (puzzles.Instance, error) {
	if err != nil {
		return nil, err
	}
	if max(len(t.points), len(t.matrix)) > MaxCities {
		l, err := t.large()
		if err != nil {
			return nil, err
		}
		return l, nil
	}
	c, err := t.cities()
	if err != nil {
		return nil, err
	}
	return puzzles.New(puzzles.Model[Tour]{
		Problem:  c,
		Text:     func() string { return joinRows(c.distance) },
		MoveText: func(step statespace.Step[Tour]) string { return cityName(int(step.Move)) },
		Label:    c.label,
		DrawPath: puzzles.DrawChain(func(t Tour) string { return cityName(int(t.city)) }),
		Heuristics: []puzzles.Heuristic[Tour]{
			{Name: oneTree, Prepare: func(ctx context.Context, _ Tour) (statespace.Heuristic[Tour], error) { return c.OneTree(ctx) }},
			{Name: "mst", Prepare: func(context.Context, Tour) (statespace.Heuristic[Tour], error) { return c.SpanningTree(), nil }},
		},
		Solvers: []puzzles.Solver[Tour]{{Name: "branch", Solve: c.branch, Preferred: func(Tour) bool { return true }}, {Name: local, Solve: c.searchLocally}},
	}), nil
}

const oneTree = "onetree"

func cityName(city int) string { return strconv.Itoa(city + 1) }

func (c *Cities) label(t Tour) string { return label(c.left(t), int(t.city)) }

// left returns the cities that a tour has left.
func (c *Cities) left(t Tour) []int {
	return slices.DeleteFunc(numbers(len(c.distance)), func(city int) bool {
		return t.steps == 0 || city != 0 && (!t.hasEntered(city) || city == int(t.city))
	})
}

// label lists the cities that a tour has left, then where it is.
func label(left []int, at int) string {
	if len(left) == 0 {
		return cityName(at)
	}
	return fmt.Sprintf("{%s} %s", strings.Join(cityNames(left), ","), cityName(at))
}
