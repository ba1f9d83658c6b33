package analysis

import (
	"strconv"

	"github.com/boyi-engine/boyi/games"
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
	if b, ok := g.(games.Boarder); ok {
		o = o.texts("board", boardRows(b))
	}
	if i, ok := g.(games.Illustrator); ok {
		o = o.text("diagram", i.Diagram())
	}
	return o
}

// boardRows gives each cell one character: its piece's symbol, or a dot.
func boardRows(b games.Boarder) []string {
	board := b.Board()
	rows := make([]string, board.Rows)
	for i, cell := range b.Cells(nil) {
		symbol := '.'
		if cell != games.Empty {
			symbol = board.Pieces[cell-1].Symbol
		}
		rows[i/board.Columns] += string(symbol)
	}
	return rows
}
