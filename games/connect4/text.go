package connect4

import (
	"fmt"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
)

// moveInColumn returns the move in a column counted from 0, or why there is none.
func (p *position) moveInColumn(column int) (games.Move, error) {
	if column < 0 || column >= p.width {
		return games.NoMove, fmt.Errorf("the columns are 1 to %d", p.width)
	}
	if p.Outcome() != games.Ongoing {
		return games.NoMove, games.ErrGameOver
	}
	cell := p.playable() & p.column[p.cell(column, 0)]
	if cell == 0 {
		return games.NoMove, fmt.Errorf("column %d is full", column+1)
	}
	return games.Move(cell.lowest()), nil
}

// loadColumns sets p up from one-digit columns, faster than playing them. It returns
// false, and changes nothing, unless they are legal and leave no line.
func (p *position) loadColumns(digits string) bool {
	var mine, filled bitboard
	for i := range len(digits) {
		column := int(digits[i] - '1')
		if column >= min(p.width, 9) {
			return false
		}
		cell := (filled + p.bottom) & p.column[p.cell(column, 0)&shiftMask]
		if cell == 0 {
			return false
		}
		mine, filled = mine^filled, filled|cell
	}
	if p.hasLine(mine) || p.hasLine(mine^filled) {
		return false
	}
	p.set(mine, filled)
	return true
}

// load sets p up from a possible board.
func (p *position) load(b board.Board) {
	var mine, filled bitboard
	mover := board.StoneOf(b.Turn())
	for cells := p.all; cells != 0; cells &= cells - 1 {
		at := cells.lowest()
		if stone := b.At(p.square(games.Move(at))); stone != board.Empty {
			if filled |= cellAt(at); stone == mover {
				mine |= cellAt(at)
			}
		}
	}
	p.set(mine, filled)
}

func (p *position) board() board.Board {
	b := board.New(p.width, p.height)
	for cells := p.filled; cells != 0; cells &= cells - 1 {
		at, owner := cells.lowest(), p.Turn()
		if p.mine&cellAt(at) == 0 {
			owner = owner.Other()
		}
		b.Set(p.square(games.Move(at)), board.StoneOf(owner))
	}
	return b
}

func (p *position) ReadMove(text string) (games.Move, error) { return p.readMove(p, text) }
func (p *position) PositionText() string                     { return p.board().Text(games.Plain) }
func (p *position) StyledPosition(style games.Style) string  { return p.board().Text(style) }
func (p *position) Diagram() string                          { return p.board().ColumnDiagram() }
