package tictactoe

import (
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
)

var (
	marks = []games.Piece{
		{Name: "X", Symbol: 'x', Figure: games.Cross},
		{Name: "O", Symbol: 'o', Figure: games.Ring, Owner: games.Second},
	}
	stones = []games.Piece{{Name: "black stone", Symbol: 'x'}, {Name: "white stone", Symbol: 'o', Owner: games.Second}}
)

// Board implements [games.Boarder]. Gomoku is played with
// stones, and the rest with pencil marks.
func (g *grid) Board() games.Board {
	if g.isGomoku() {
		return games.Board{Columns: g.width, Rows: g.height, Pieces: stones, Surface: games.Lines}
	}
	return games.Board{
		Columns: g.width, Rows: g.height, Pieces: marks,
		Colors: [2]games.Color{games.Blue, games.Orange}, Sides: [2]string{"X", "O"},
	}
}

// Cells implements [games.Boarder].
func (g *grid) Cells(buf []games.Cell) []games.Cell {
	for first := g.cells - g.width; first >= 0; first -= g.width {
		for c := cell(first); c < cell(first+g.width); c++ {
			holds := games.Empty
			if !g.free.has(c) {
				holds = 1 + games.Cell(g.owner[c])
			}
			buf = append(buf, holds)
		}
	}
	return buf
}

// Touches implements [games.Boarder].
func (g *grid) Touches(m games.Move, buf []int) []int {
	return append(buf, g.square(m).Cell(g.width, g.height))
}

// WinningCells implements [games.LineMaker].
func (g *grid) WinningCells() []string {
	return g.board().WinningCells(board.Rules{Line: g.k, Exact: g.exact})
}

// Ending implements [games.Ender].
func (g *grid) Ending() string { return board.Ending(g.Outcome(), g.k) }
