package connect4

import (
	"slices"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
)

// Cells visits only the filled cells.
func (p *position) Cells(buf []games.Cell) []games.Cell {
	buf = slices.Grow(buf, p.cells)[:len(buf)+p.cells]
	cells := buf[len(buf)-p.cells:]
	clear(cells)
	for rest := p.filled; rest != 0; rest &= rest - 1 {
		at := rest.lowest()
		cells[p.drawnAt[at&shiftMask]] = 1 + games.Cell(p.Turn().Other()^games.Player(p.mine.has(at)))
	}
	return buf
}

func (p *position) WinningCells() []string { return p.board().WinningCells(board.Rules{Line: line}) }
func (p *position) Ending() string         { return board.Ending(p.Outcome(), line) }
