package alphabeta

import "github.com/boyi-engine/boyi/games"

// completeLines follows perfect play from each exactly solved move. The table
// holds most of the answers, so it gets only a small share of the effort.
func (j *job) completeLines() {
	w := j.main()
	if j.request.FirstMoveOnly && w.turner == nil {
		return
	}
	if (w.drawRules != nil || w.turner != nil) && j.request.Clock == nil {
		w.allow(unlimited) // Here a mate is announced only with its whole line.
	} else {
		w.allow(w.spent() + soloWork)
	}
	for i := 0; i < j.wanted && !w.stopped; i++ {
		r := &j.root[i]
		if plies, _ := r.lo.Plies(); r.lo != r.hi || r.lineIsProved || r.score == r.lo && len(r.line)+1 == plies {
			continue
		}
		r.line, r.lineIsProved = w.perfectPlay(r.move, r.lo), true
		if w.outgrown {
			w.allow(w.budget - w.spent())
		}
	}
}

// perfectPlay returns the moves that follow first, whose exact value is given.
func (w *worker) perfectPlay(first games.Move, value games.Score) []games.Move {
	for m := first; ; {
		// An exact value lies a ply nearer after the move, be it a win or a loss.
		if value = value.Later(); !w.play(m) {
			value = -value
		}
		if !w.visit() || w.height() >= w.maxHeight-framesBelowRoot || w.game.Outcome() != games.Ongoing {
			break
		}
		f := &w.frames[w.ply]
		moves := w.candidates(f.moves[:0])
		if m = moves[0]; len(moves) == 1 {
			continue
		}
		if !w.hold(f, moves) {
			break
		}
		if m = w.bookMove(moves, value); m != games.NoMove {
			continue
		}
		hint := w.tableFor(w.horizon(w.ply, value)).proof(w.proofHash(w.game.Key())).hint()
		if reached, _ := w.proveMoves(moves, value, hint); w.stopped || reached < value {
			break
		}
		m = f.played
	}
	line := make([]games.Move, w.height())
	for i := len(line) - 1; i >= 0; i-- {
		line[i] = w.frames[w.ply-1].played
		w.undo(line[i])
	}
	return line[1:]
}
