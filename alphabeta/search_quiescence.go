package alphabeta

import "github.com/boyi-engine/boyi/games"

// swingMargin is the most that a noisy move is expected to gain beyond its
// exchange.
const swingMargin = 130

// quiesce follows noisy moves and answers to checks until the position is
// quiet enough for its static evaluation to be believed. It leaves the table
// alone, since waiting for memory would cost more than the entries save.
func (w *worker) quiesce(alpha, beta games.Score) games.Score {
	f, child := &w.frames[w.ply], &w.frames[w.ply+1]
	lo, hi, settled := w.enter(f, alpha, beta)
	if settled {
		return lo
	}
	principal := beta-alpha > 1

	// Out of check, the mover may decline every noisy move.
	inCheck := w.tactical.InCheck()
	best, eval := -infinity, noEval
	if !inCheck {
		eval = w.evaluate()
		if best = eval; best >= beta {
			return clamp(best, lo, hi)
		}
	}

	picker := w.newPicker(games.NoMove, inCheck)
	picker.killer, picker.skipQuiet = games.NoMove, !inCheck
	raised := max(alpha, best)
	for raised < beta {
		m, _ := w.next(&picker)
		if m == games.NoMove || picker.stage == pickBadNoisy && best > -games.Winning {
			break
		}
		if hope := min(eval+swingMargin, games.MaxEval); !inCheck && hope <= raised && w.exchanger != nil && !w.gains(m, 1) {
			best = max(best, hope)
			continue
		}
		again := w.play(m)
		score := w.searchChild(again, 0, raised, beta, false)
		w.undo(m)
		if w.stopped {
			return 0
		}
		best = max(best, score)
		picker.skipQuiet = best > -games.Winning
		if score > raised {
			raised = score
			if principal {
				f.line = append(append(f.line[:0], m), child.line...)
			}
		}
	}
	if best == -infinity {
		return w.game.Outcome().Score()
	}
	return clamp(best, lo, hi)
}
