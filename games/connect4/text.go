package connect4

import (
	"fmt"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/board"
)

// drop returns the move in a column counted from 0, or why there is none.
func (p *position) drop(column int) (games.Move, error) {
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

// load copies a possible board into an empty position.
func (p *position) load(b board.Board) {
	for cells := p.all; cells != 0; cells &= cells - 1 {
		at := cells.lowest()
		stone := b.At(p.square(games.Move(at)))
		if stone == board.Empty {
			continue
		}
		shift := uint(0)
		if stone == board.X {
			shift = 1
		}
		p.stones++
		p.filled |= cellAt(at)
		p.code += cellAt(at) << shift
		p.mirrorCode += p.mirrored[at] << shift
		if stone == board.StoneOf(b.Turn()) {
			p.mine |= cellAt(at)
		}
	}
	theirs, empty := p.filled^p.mine, p.all&^p.filled
	p.threats = threats{p.threatsOf(p.mine) & empty, p.threatsOf(theirs) & empty}
	p.lost = p.threatsOf(theirs)&theirs != 0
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
