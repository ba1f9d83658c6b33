package main

import "github.com/boyi-engine/boyi/games"

const side = 7

// cellOf places the points on a grid, counted from its top left.
var cellOf = [points]int{
	0, 3, 6, 27, 48, 45, 42, 21,
	8, 10, 12, 26, 40, 38, 36, 22,
	16, 17, 18, 25, 32, 31, 30, 23,
}

var board = games.Board{
	Columns: side, Rows: side, Surface: games.Lines, Links: links(), Colors: [2]games.Color{games.White, games.Black},
	Pieces: []games.Piece{
		{Name: "white man", Symbol: 'o', Owner: games.First},
		{Name: "black man", Symbol: 'x', Owner: games.Second},
	},
}

func links() (pairs [][2]int) {
	for a := range points {
		for b := range a {
			if beside(1<<a)>>b&1 != 0 {
				pairs = append(pairs, [2]int{cellOf[a], cellOf[b]})
			}
		}
	}
	return pairs
}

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
		return prefix + board.CellName(cellOf[point])
	}
	from, to, taken := parts(m)
	return name("", from) + name("", to) + name("x", taken)
}
