package maze

import (
	"slices"

	"github.com/boyi-engine/boyi/puzzles"
)

// operators returns the moves, with the names that courses give them.
func (g *Grid) operators() []puzzles.Operator {
	all := []puzzles.Operator{
		{"N", "north", "up", "U"}, {"NE", "northeast"}, {"E", "east", "right", "R"}, {"SE", "southeast"},
		{"S", "south", "down", "D"}, {"SW", "southwest"}, {"W", "west", "left", "L"}, {"NW", "northwest"},
	}
	return slices.DeleteFunc(all, func(o puzzles.Operator) bool { return len(o[0]) > 1 && !g.diagonals })
}
