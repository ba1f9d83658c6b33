package tictactoe

import "github.com/boyi-engine/boyi/internal/format/board"

// WinningCells implements [games.LineMaker].
func (g *grid) WinningCells() []string {
	return g.board().WinningCells(board.Rules{Line: g.k, Exact: g.exact})
}
