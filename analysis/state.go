package analysis

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/boardview"
	"github.com/boyi-engine/boyi/internal/format/pgn"
)

// maxListedMoves bounds the answer to a state query: a heap can have a million moves.
const maxListedMoves = 4096

// state answers what a game server needs in order to hold no rules.
func (s *server) state(q *query) object {
	_, setup, err := q.setUp(&s.options)
	if err != nil {
		return q.failure(err)
	}
	g := setup.Game
	o := q.answer(nil, true).text("action", q.action).text("position", q.position).text("fen", games.FormatPosition(g, games.Plain))
	o = o.number("player", int64(setup.Turn())+1).raw("over", strconv.FormatBool(g.Outcome() != games.Ongoing))
	o = o.text("outcome", pgn.ResultAt(g, setup.Turn()))
	if ender, ok := g.(games.Ender); ok {
		o = o.optional("ending", ender.Ending())
	}
	moves := g.Moves(nil)
	listed := moves[:min(len(moves), maxListedMoves)]
	names := make([]string, len(listed))
	for i, m := range listed {
		names[i] = games.FormatMove(g, m, games.Plain)
	}
	if o = o.texts("moves", names); len(listed) < len(moves) {
		o = o.number("more_moves", int64(len(moves)-len(listed)))
	}
	if grid, ok := boardview.GridOf(games.Setup{Game: g}); ok {
		o = o.texts("board", boardRows(grid))
	}
	if i, ok := g.(games.Illustrator); ok {
		o = o.text("diagram", i.Diagram())
	}
	return o
}

// boardRows gives each cell its piece's symbol, or a dot. Piles are numbers, so
// on a board that has any, spaces part the cells.
func boardRows(grid boardview.Grid) (rows []string) {
	gap := ""
	if slices.ContainsFunc(grid.Pieces, func(p games.Piece) bool { return p.Count > 0 }) {
		gap = " "
	}
	texts := make([]string, len(grid.Cells))
	for cell := range texts {
		texts[cell] = cmp.Or(grid.Text(cell), ".")
	}
	for row := range slices.Chunk(texts, grid.Columns) {
		rows = append(rows, strings.Join(row, gap))
	}
	return rows
}
