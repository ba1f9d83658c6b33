// Package boardview gathers what a front-end draws of a position, from the
// game's own description of its board.
package boardview

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
)

// Grid is a [games.Boarder]'s position. Cells count as in its Cells.
type Grid struct {
	games.Board
	// Cells is what the cells hold, and Before what they held a move ago.
	Cells, Before []games.Cell
	// Last are the cells that the last move touched.
	Last []int
	// Winning are the cells of the lines that have won.
	Winning []int
	// Checked are the cells of the mover's kings, if it is in check.
	Checked []int
}

// GridOf returns the view of a position, or false if its game has no board or
// one that cannot be drawn. It leaves the game as it was.
func GridOf(setup games.Setup) (Grid, bool) {
	b, ok := setup.Game.(games.Boarder)
	if !ok {
		return Grid{}, false
	}
	g := Grid{Board: b.Board(), Cells: b.Cells(nil)}
	if g.Check() != nil {
		return Grid{}, false
	}
	g.Before = g.Cells
	if len(setup.Moves) > 0 {
		last := setup.Moves[len(setup.Moves)-1]
		setup.Game.Undo(last)
		g.Before, g.Last = b.Cells(nil), b.Touches(last, nil)
		setup.Game.Play(last)
	}
	if l, ok := setup.Game.(games.LineMaker); ok {
		for _, name := range l.WinningCells() {
			if s, err := board.ParseSquare(name, g.Columns, g.Rows); err == nil {
				g.Winning = append(g.Winning, s.Cell(g.Columns, g.Rows))
			}
		}
	}
	if t, ok := setup.Game.(games.Tactical); ok && t.InCheck() {
		for cell := range g.Cells {
			if piece, _ := g.PieceAt(cell); piece.Figure == games.King && piece.Owner == setup.Turn() {
				g.Checked = append(g.Checked, cell)
			}
		}
	}
	return g, true
}

// PieceAt returns what stands on a cell, or false if nothing does.
func (g Grid) PieceAt(cell int) (games.Piece, bool) {
	if g.Cells[cell] == games.Empty {
		return games.Piece{}, false
	}
	return g.Pieces[g.Cells[cell]-1], true
}

// Text returns what stands on a cell as a symbol or a number, or "".
func (g Grid) Text(cell int) string {
	switch piece, ok := g.PieceAt(cell); {
	case !ok:
		return ""
	case piece.Count > 0:
		return strconv.Itoa(piece.Count)
	default:
		return string(piece.Symbol)
	}
}

// Check returns why g's Board and Cells cannot be drawn, or nil.
func (g Grid) Check() error {
	size := g.Columns * g.Rows
	switch {
	case min(g.Columns, g.Rows) < 1 || max(g.Columns, g.Rows) > games.MaxBoardSide:
		return fmt.Errorf("the Board has %d Columns and %d Rows: each must be 1 to %d", g.Columns, g.Rows, games.MaxBoardSide)
	case len(g.Cells) != size:
		return fmt.Errorf("there are %d Cells on a Board of %d×%d", len(g.Cells), g.Columns, g.Rows)
	case int(slices.Max(g.Cells)) > len(g.Pieces):
		return fmt.Errorf("one of the Cells holds %d, but the Board has %d Pieces", slices.Max(g.Cells), len(g.Pieces))
	case g.Names != nil && len(g.Names) != size:
		return fmt.Errorf("the Board has %d Names for %d cells", len(g.Names), size)
	case slices.ContainsFunc(g.Pieces, func(p games.Piece) bool { return p.Owner > games.Second }):
		return errors.New("a Piece's Owner is neither First nor Second")
	}
	return nil
}

// Sides returns what the players of g are called.
func Sides(g games.Game) [2]string {
	if b, ok := g.(games.Boarder); ok {
		return [2]string{b.Board().Side(games.First), b.Board().Side(games.Second)}
	}
	return [2]string{"Player 1", "Player 2"}
}
