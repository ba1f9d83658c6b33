package connect4

import "github.com/boyi-engine/boyi/internal/format/board"

func (p *position) WinningCells() []string { return p.board().WinningCells(board.Rules{Line: line}) }
func (p *positionWide) WinningCells() []string {
	return p.board().WinningCells(board.Rules{Line: line})
}
