package tictactoe

import (
	"fmt"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
)

// MoveText implements [games.MoveWriter].
func (g *grid) MoveText(m games.Move) string { return g.StyledMove(m, games.Plain) }

// StyledMove implements [games.Styler].
func (g *grid) StyledMove(m games.Move, style games.Style) string { return g.square(m).Text(style) }

// ReadMove implements [games.MoveReader].
func (g *grid) ReadMove(text string) (games.Move, error) {
	if g.Outcome() != games.Ongoing {
		return games.NoMove, games.ErrGameOver
	}
	s, err := board.ParseSquare(text, g.width, g.height)
	if err != nil {
		return games.NoMove, err
	}
	if !g.free.has(g.cellAt(s)) {
		return games.NoMove, fmt.Errorf("%v is taken", s)
	}
	return g.cellAt(s), nil
}

// PositionText implements [games.PositionWriter].
func (g *grid) PositionText() string { return g.StyledPosition(games.Plain) }

// StyledPosition implements [games.Styler].
func (g *grid) StyledPosition(style games.Style) string { return g.board().Text(style) }

// Diagram implements [games.Illustrator].
func (g *grid) Diagram() string { return g.board().Diagram() }

func (g *grid) board() board.Board {
	b := board.New(g.width, g.height)
	for c := range b.Cells {
		if !g.free.has(cell(c)) {
			b.Cells[c] = board.StoneOf(g.owner[c])
		}
	}
	return b
}
