package alphabeta

import "github.com/boyi-engine/boyi/games"

// quiesce is quiescence search. It follows noisy moves and answers to checks
// until the position is quiet enough for its static evaluation to be believed.
func (w *worker) quiesce(alpha, beta games.Score) games.Score {
	f := &w.frames[w.ply]
	lo, hi, settled := w.enter(f, alpha, beta)
	if settled {
		return lo
	}
	n := node{alpha: alpha, beta: beta, principal: beta-alpha > 1, inCheck: w.tactical.InCheck(), static: noEval}
	var hash uint64
	usesTable := w.params.QuiescenceTable != 0
	if usesTable {
		hash = w.estimateHash(w.game.Key())
		if n.stored = w.table.estimate(hash); !n.principal && n.stored.settles(alpha, beta) {
			return n.stored.score()
		}
		n.wasPrincipal = n.stored.wasPrincipal()
	}

	// Stand pat: out of check, the mover may decline every noisy move.
	best, bestMove := -infinity, games.NoMove
	if f.eval = noEval; !n.inCheck {
		w.evaluateNode(&n)
		best = n.stored.refine(f.eval)
	}
	if best < beta && (w.threatener == nil || !w.winsByThreats(alpha, &best)) {
		n.tableMove = w.tableMove(n.stored)
		if best, bestMove = w.quiesceMoves(&n, best); w.stopped {
			return 0
		}
	}
	if best > beta && !best.Decisive() && !beta.Decisive() {
		best = (best + beta) / 2 // So shallow a look vouches for only part of its lead.
	}
	best = clamp(best, lo, hi)
	if usesTable {
		b := atMost // Quiet moves were left out, so no score is exact.
		if best >= beta {
			b = atLeast
		}
		w.storeEstimate(&n, hash, bestMove, best, b, 0)
	}
	return best
}

// quiesceMoves returns the best of n's noisy moves, or of all in check, and of
// standing pat.
func (w *worker) quiesceMoves(n *node, best games.Score) (_ games.Score, bestMove games.Move) {
	f, child := &w.frames[w.ply], &w.frames[w.ply+1]
	picker := w.newPicker(n)
	picker.killer, picker.skipQuiet = games.NoMove, !n.inCheck
	hope := min(f.eval+w.params.DeltaMargin, games.MaxEval)
	bestMove = games.NoMove
	tried := 0
	for alpha := max(n.alpha, best); alpha < n.beta; {
		m, noisy := w.next(&picker)
		if m == games.NoMove || picker.stage == pickBadNoisy && best > -games.Winning {
			break
		}
		// Delta pruning: the exchange gains too little to reach alpha.
		if !n.inCheck && hope <= alpha && !alpha.Decisive() && !w.gains(m, (alpha-hope)/2+1) {
			best = max(best, hope)
			continue
		}
		// Move-count pruning.
		if tried++; startsAt(w.params.QuiescenceMoves, tried-1) && best > -games.Winning && !w.givesCheck(m) {
			continue
		}
		// Once one answer to a check holds, those that hang a piece can go.
		if !noisy && best > -games.Winning && !w.gains(m, 0) {
			continue
		}
		again := w.descend(m, noisy)
		score := w.searchChild(again, 0, alpha, n.beta, false)
		w.ascend(m)
		if w.stopped {
			break
		}
		best = max(best, score)
		if score > alpha {
			if alpha, bestMove = score, m; n.principal {
				f.line = append(append(f.line[:0], m), child.line...)
			}
		}
	}
	if best == -infinity {
		best = w.game.Outcome().Score()
	}
	return best, bestMove
}
