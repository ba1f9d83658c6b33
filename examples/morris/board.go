package main

import (
	"fmt"

	"github.com/boyi-engine/boyi/games"
)

const side = 7

// cellOf places the points on a grid, counted from its top left.
var cellOf = [points]int{
	0, 3, 6, 27, 48, 45, 42, 21,
	8, 10, 12, 26, 40, 38, 36, 22,
	16, 17, 18, 25, 32, 31, 30, 23,
}

var board = games.Board{Columns: side, Rows: side, Pieces: []games.Piece{
	{Name: "white man", Symbol: 'o', Owner: games.First},
	{Name: "black man", Symbol: 'x', Owner: games.Second},
}}

func (p *position) Board() games.Board { return board }

func (p *position) Cells(buf []games.Cell) []games.Cell {
	var cells [side * side]games.Cell
	for point, cell := range cellOf {
		cells[cell] = games.Cell(p.men[0]>>point&1 | p.men[1]>>point&1<<1)
	}
	return append(buf, cells[:]...)
}

func (p *position) Touches(m games.Move, buf []int) []int {
	from, to, taken := parts(m)
	for _, point := range []int{from, to, taken} {
		if point != nowhere {
			buf = append(buf, cellOf[point])
		}
	}
	return buf
}

// MoveText writes "d2" for a placement, "d2d3" for a step, and "d2d3xa1" if it takes a man.
func (p *position) MoveText(m games.Move) string {
	name := func(prefix string, point int) string {
		if point == nowhere {
			return ""
		}
		return fmt.Sprintf("%s%c%d", prefix, 'a'+cellOf[point]%side, side-cellOf[point]/side)
	}
	from, to, taken := parts(m)
	return name("", from) + name("", to) + name("x", taken)
}
