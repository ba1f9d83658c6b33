package main

import (
	"math/bits"

	"github.com/boyi-engine/boyi/games"
)

// This file is optional: it lets people see the board, and click on it.

var board = games.Board{
	Columns: side, Rows: side, Colors: [2]games.Color{games.Blue, games.Orange}, Sides: [2]string{"Upright", "Flat"},
	Pieces: []games.Piece{
		{Name: "upright domino", Symbol: '|', Owner: games.First},
		{Name: "flat domino", Symbol: '-', Owner: games.Second},
	},
}

func (d *domineering) Board() games.Board { return board }

func (d *domineering) Cells(buf []games.Cell) []games.Cell {
	for cell := range side * side {
		buf = append(buf, games.Cell(d.laid[0]>>cell&1|d.laid[1]>>cell&1<<1))
	}
	return buf
}

func (d *domineering) Touches(m games.Move, buf []int) []int {
	return append(buf, int(m), bits.Len64(d.domino(m))-1)
}
