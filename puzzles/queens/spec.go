package queens

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// Spec returns the puzzle "queens".
func Spec() puzzles.Spec {
	return puzzles.Spec{
		Name:    "queens",
		About:   "n queens; a move is a square of the next row, from a1 up",
		Syntax:  "N",
		Example: "8",
		Parse:   parse,
	}
}

func parse(text string, _ puzzles.Env) (puzzles.Instance, error) {
	size, err := puzzles.Number(text, "the number of queens", 1, MaxSize)
	if err != nil {
		return nil, err
	}
	p := Puzzle{size}
	return puzzles.New(puzzles.Model[Board]{
		Problem: p,
		Text:    func() string { return strconv.Itoa(size) },
		MoveText: func(step statespace.Step[Board]) string {
			return square(int(step.Move/MaxSize), int(step.Move%MaxSize))
		},
		Label:   p.label,
		Diagram: p.diagram,
		DrawPath: func(start Board, path []statespace.Step[Board]) string {
			return p.diagram(puzzles.End(start, path))
		},
		Algorithm:  "mrv",
		Heuristics: []puzzles.Heuristic[Board]{puzzles.Ready("remaining", p.Remaining())},
		Rules:      []puzzles.Rule[Board]{{Name: "mrv", Algorithm: statespace.Backtracking, Problem: Constrained{p}, Unfold: p.inRowOrder}},
	}), nil
}

// square names a square. The columns after z are aa, ab and so on.
func square(row, column int) string {
	const letters = 26
	name := string(rune('a'+column%letters)) + strconv.Itoa(row+1)
	if column >= letters {
		name = string(rune('a'+column/letters-1)) + name
	}
	return name
}

func (p Puzzle) label(b Board) string {
	var squares []string
	for row, column := range b[:p.Size] {
		if column != 0 {
			squares = append(squares, square(row, int(column-1)))
		}
	}
	return "(" + strings.Join(squares, ",") + ")"
}

func (p Puzzle) diagram(b Board) string {
	var text strings.Builder
	for row := p.Size - 1; row >= 0; row-- {
		marks := strings.Split(strings.Repeat(".", p.Size), "")
		if b[row] != 0 {
			marks[b[row]-1] = "Q"
		}
		fmt.Fprintln(&text, strings.Join(marks, " "))
	}
	return text.String()
}
