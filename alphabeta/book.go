package alphabeta

import "github.com/boyi-engine/boyi/games"

// bookOf returns the book that a request may use for g, or nil. A depth limit
// asks what a search of that depth sees, so it rules the book out.
func bookOf(g games.Game, request *Request) games.Book {
	if request.NoBook || request.Depth > 0 || request.weakened() != nil {
		return nil
	}
	return games.BookFor(g, request.Book)
}

// inBook reports whether the book reaches as far as the current ply.
func (w *worker) inBook() bool { return w.ply <= w.lastBookPly }

// known is plainBounds, made exact where the book has the position.
func (w *worker) known() (lo, hi games.Score) {
	if w.inBook() {
		if value, ok := w.job.book.Value(w.game.Key()); ok {
			return value, value
		}
	}
	return w.plainBounds()
}

// after turns the bounds of the position after m into bounds on m's worth.
func (w *worker) after(m games.Move, bounds func(*worker) (lo, hi games.Score)) (lo, hi games.Score) {
	again := w.play(m)
	lo, hi = bounds(w)
	w.undo(m)
	if !again {
		lo, hi = -hi, -lo
	}
	return lo.Earlier(), hi.Earlier()
}

// bookMove returns one of moves that the book shows to be worth value, or NoMove.
func (w *worker) bookMove(moves []games.Move, value games.Score) games.Move {
	if w.inBook() {
		for _, m := range moves {
			if lo, _ := w.after(m, (*worker).known); lo >= value {
				return m
			}
		}
	}
	return games.NoMove
}
