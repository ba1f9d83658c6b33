package queens

import (
	"context"
	"errors"
	"slices"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// stairs returns the column of each row's queen in the classic solution for
// four queens or more: two flights of knight's moves, up the odd columns and
// then the even. For two sizes in six, a few queens must change places.
func (p Puzzle) stairs() []int {
	var odd, even []int
	for column := range p.Size {
		if column%2 == 1 {
			odd = append(odd, column)
		} else {
			even = append(even, column)
		}
	}
	switch p.Size % 6 {
	case 2:
		return slices.Concat(odd, []int{2, 0}, even[3:], []int{4})
	case 3:
		return slices.Concat(odd[1:], odd[:1], even[2:], even[:2])
	}
	return append(odd, even...)
}

// onStairs reports whether the stairs complete b.
func (p Puzzle) onStairs(b Board) bool {
	return p.Size >= 4 && slices.Equal(p.columnsOf(b)[:b.queens], p.stairs()[:b.queens])
}

// climb completes the stairs, with no search.
func (p Puzzle) climb(_ context.Context, start Board, _ puzzles.Request) (s puzzles.Solution, err error) {
	if !p.onStairs(start) {
		return s, puzzles.RequestError{Err: errors.New("stairs needs four queens or more, and those already placed to be part of its pattern")}
	}
	columns := p.stairs()
	for row := int(start.queens); row < p.Size; row++ {
		s.Moves = append(s.Moves, squareName(row, columns[row]))
	}
	s.Status, s.Optimal, s.Cost, s.Length = statespace.Solved, true, float64(len(s.Moves)), len(s.Moves)
	s.Draw = func() string { return p.diagram(columns) }
	return s, nil
}
