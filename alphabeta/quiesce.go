package alphabeta

import "github.com/boyi-engine/boyi/games"

// swingMargin is the most that a noisy move is expected to gain beyond its
// exchange.
const swingMargin = 130

// quiesce follows noisy moves and answers to checks until the position is
// quiet enough for its static evaluation to be believed.
func (w *worker) quiesce(alpha, beta games.Score) games.Score {
	f, child := &w.frames[w.ply], &w.frames[w.ply+1]
	lo, hi, settled := w.enter(f, alpha, beta)
	if settled {
		return lo
	}
	principal := beta-alpha > 1
	hash := estimateHash(w.game.Key())
	stored := w.table.estimate(hash)
	if !principal && stored.settles(alpha, beta) {
		return stored.score()
	}

	// Out of check, the mover may decline every noisy move.
	inCheck := w.tactical.InCheck()
	best, eval := -infinity, noEval
	if !inCheck {
		if eval = stored.eval(); eval == noEval {
			eval = w.evaluate()
		}
		if best = stored.refine(eval); best >= beta {
			if stored == 0 {
				w.table.storeEstimate(hash, games.NoMove, best, eval, atLeast, 0)
			}
			return clamp(best, lo, hi)
		}
	}

	picker := w.newPicker(stored.move(), inCheck)
	picker.killer, picker.skipQuiet = games.NoMove, !inCheck
	bestMove, raised := games.NoMove, max(alpha, best)
	for raised < beta {
		m, _ := w.next(&picker)
		if m == games.NoMove || picker.stage == pickBadNoisy && best > -games.Winning {
			break
		}
		w.foresee(m)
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
			bestMove, raised = m, score
			if principal {
				f.line = append(append(f.line[:0], m), child.line...)
			}
		}
	}
	if best == -infinity {
		return w.game.Outcome().Score()
	}
	best = clamp(best, lo, hi)
	if stored.depth() <= 2 && !w.stopped {
		w.table.storeEstimate(hash, bestMove, best, eval, boundOf(best, beta-1, beta), 0)
	}
	return best
}
