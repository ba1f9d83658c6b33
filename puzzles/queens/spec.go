package queens

import (
	"bytes"
	"fmt"
	"slices"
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
		Problem:  p,
		Text:     func() string { return strconv.Itoa(size) },
		MoveText: func(step statespace.Step[Board]) string { return squareName(squareOf(step.Move)) },
		Label:    p.label,
		Diagram:  func(b Board) string { return p.diagram(p.columnsOf(b)) },
		Large:    size > wordSize,
		DrawPath: func(start Board, path []statespace.Step[Board]) string {
			return p.diagram(p.columnsOf(end(start, path)))
		},
		Algorithm:  "mrv",
		Textbook:   puzzles.Method{Algorithm: statespace.Backtracking.String()},
		Heuristics: []puzzles.Heuristic[Board]{puzzles.Ready("remaining", p.Remaining())},
		Rules:      []puzzles.Rule[Board]{{Name: "mrv", Algorithm: statespace.Backtracking, Problem: constrained{p}, Unfold: p.inRowOrder}},
		// Search takes a moment on any small board, but on a few large ones it takes for ever.
		Solvers: []puzzles.Solver[Board]{{Name: "stairs", Solve: p.climb, Applies: p.onStairs, Preferred: func(b Board) bool { return size > wordSize && p.onStairs(b) }}},
	}), nil
}

// squareName names a square. The columns after z are aa, ab and so on.
func squareName(row, column int) string {
	const letters = 26
	name := make([]byte, 0, 16)
	for n := column + 1; n > 0; n = (n - 1) / letters {
		name = append(name, 'a'+byte((n-1)%letters))
	}
	slices.Reverse(name)
	return string(strconv.AppendInt(name, int64(row+1), 10))
}

func (p Puzzle) label(b Board) string {
	var squares []string
	for row, column := range p.columnsOf(b) {
		if column != noQueen {
			squares = append(squares, squareName(row, column))
		}
	}
	return "(" + strings.Join(squares, ",") + ")"
}

// diagram draws a queen in each of columns. A large board is scaled down.
func (p Puzzle) diagram(columns []int) string {
	scale := (p.Size + wordSize - 1) / wordSize
	side := (p.Size + scale - 1) / scale
	text := bytes.Repeat([]byte(strings.Repeat(". ", side-1)+".\n"), side)
	for row, column := range columns {
		if column != noQueen {
			text[2*((side-1-row/scale)*side+column/scale)] = 'Q'
		}
	}
	if scale > 1 {
		text = fmt.Appendf(text, "The board at 1:%d.\n", scale)
	}
	return string(text)
}
