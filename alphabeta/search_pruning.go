package alphabeta

import "github.com/boyi-engine/boyi/games"

// Forward pruning guesses, so that the rest can be searched more deeply. None
// of it is sound, and the solver uses none.

// pruneNode evaluates n, and returns a score and true if it is so good or so
// bad that its moves need no search.
func (w *worker) pruneNode(n *node, hash uint64) (games.Score, bool) {
	f, params := &w.frames[w.ply], w.params
	whole := f.excluded == games.NoMove
	if whole {
		f.extensions = w.frames[w.ply-1].extensions
	}
	if w.tactical != nil {
		n.noisyTableMove = n.tableMove != games.NoMove && w.tactical.Noisy(n.tableMove)
		if n.inCheck = w.tactical.InCheck(); n.inCheck {
			f.eval = noEval
			if whole && w.height() < 2*w.rootDepth {
				n.depth += params.CheckExtension
			}
			return 0, false
		}
	}
	if whole {
		w.evaluateNode(n)
	}
	if n.improving = w.improving(); !whole {
		return 0, false
	}

	if w.tactical != nil {
		w.reviewLastMove(n)
	}

	// Internal iterative reduction: no earlier search found a move here, so the
	// node is unlikely to matter.
	if startsAt(params.InternalReductionDepth, n.depth) && n.tableMove == games.NoMove && (n.principal || n.expectCut) {
		n.depth--
	}
	if n.principal || n.beta.Decisive() || n.alpha.Decisive() {
		return 0, false
	}
	eval := n.stored.refine(f.eval)

	// Reverse futility pruning: far above beta, so assume a cutoff.
	margin := params.ReverseFutilityBase + params.ReverseFutilityMargin*games.Score(n.depth-count(n.improving && w.tactical != nil)) +
		params.ReverseFutilityDoubt*w.doubt(n)/64
	if n.depth <= params.ReverseFutilityDepth && eval-margin >= n.beta {
		return w.unlessOver((eval + n.beta) / 2), true
	}
	if w.tactical == nil {
		return 0, false
	}

	// Razoring: far below alpha, with no check to give, so look only at noisy moves.
	if n.depth <= params.RazorDepth && eval+params.RazorMargin*games.Score(n.depth) <= n.alpha && !w.canCheck(n.depth) {
		if score := w.quiesce(n.alpha, n.beta); score <= n.alpha {
			return w.unlessOver(score), true
		}
	}
	if eval >= n.beta && startsAt(params.NullMoveDepth, n.depth) {
		if score, cut := w.nullMove(n, eval); cut {
			return w.unlessOver(score), true
		}
	}
	if startsAt(params.ProbCutDepth, n.depth) {
		return w.probCut(n, hash)
	}
	return 0, false
}

// startsAt reports whether a technique that needs the least depth applies.
func startsAt(least, depth int) bool { return least > 0 && depth >= least }

// evaluateNode sets n's static evaluation, and its frame's corrected one.
func (w *worker) evaluateNode(n *node) {
	if n.static == noEval {
		n.static = n.stored.eval()
	}
	if n.static == noEval {
		n.static = w.evaluate()
	}
	w.frames[w.ply].eval = w.corrected(n.static)
}

// reviewLastMove judges the move that led here by the evaluations before and after
// it. That teaches history, and mends the move's reduction in hindsight.
func (w *worker) reviewLastMove(n *node) {
	f, before, params := &w.frames[w.ply], &w.frames[w.ply-1], w.params
	if before.eval == noEval || before.played == games.NoMove || before.side == f.side {
		return
	}
	gain := -f.eval - before.eval
	if params.GainBonus > 0 && n.stored == 0 {
		w.creditGain(gain)
	}
	switch {
	case params.HindsightMargin == 0:
	case before.reduced >= 3 && gain > 0:
		n.depth++
	case before.reduced >= 1 && n.depth >= 2 && gain < -params.HindsightMargin:
		n.depth--
	}
}

// improving reports whether the mover stands better than at its last turn that
// was evaluated.
func (w *worker) improving() bool {
	f := &w.frames[w.ply]
	for ply := w.ply - 2; ply >= max(w.ply-4, 0); ply -= 2 {
		if before := &w.frames[ply]; before.eval != noEval && before.side == f.side {
			return f.eval > before.eval
		}
	}
	return false
}

// unlessOver returns a guess made without trying any move, or the result if
// there is no move to try, as in stalemate.
func (w *worker) unlessOver(guess games.Score) games.Score {
	if !w.checksOutcome() {
		if outcome := w.game.Outcome(); outcome != games.Ongoing {
			return outcome.Score()
		}
	}
	return guess
}

// nullMove is null-move pruning: if the mover stays above beta even after
// passing, a real move would do as well.
func (w *worker) nullMove(n *node, eval games.Score) (games.Score, bool) {
	if w.nullMover == nil || w.frames[w.ply-1].played == games.NoMove || !w.nullMover.PlayNull() {
		return 0, false
	}
	f, child := &w.frames[w.ply], &w.frames[w.ply+1]
	w.table.prefetchOne(w.estimateHash(w.game.Key()))
	f.played, f.noisy = games.NoMove, false
	child.side, child.killer, child.excluded = f.side^1, games.NoMove, games.NoMove
	reduction := (w.params.NullMoveReduction+n.depth*w.params.NullMoveGrowth)/onePly + min(int((eval-n.beta)/w.params.NullMoveMargin), 3)
	w.ply++
	w.network.Push(games.NoMove)
	score := -w.search(n.depth-reduction, -n.beta, -n.alpha, !n.expectCut)
	w.network.Pop()
	w.ply--
	w.nullMover.UndoNull()
	if score >= games.Winning {
		score = n.beta // A win that needs a pass is no win.
	}
	return score, score >= n.beta || w.stopped
}

// probCut assumes a cutoff if a noisy move beats beta by a wide margin in a
// shallower search.
func (w *worker) probCut(n *node, hash uint64) (games.Score, bool) {
	const reduction = 4
	f, child := &w.frames[w.ply], &w.frames[w.ply+1]
	bar := n.beta + w.params.ProbCutMargin - w.params.ProbCutMargin/4*games.Score(count(n.improving))
	if bar.Decisive() || n.stored.depth() > n.depth-reduction && n.stored.score() < bar {
		return 0, false
	}
	picker := w.newPicker(n)
	picker.skipQuiet = true
	for m, _ := w.next(&picker); m != games.NoMove && picker.stage != pickBadNoisy; m, _ = w.next(&picker) {
		if !w.gains(m, bar-f.eval) {
			continue
		}
		child.killer, child.excluded = games.NoMove, games.NoMove
		again := w.descend(m, true)
		score := w.searchChild(again, 0, bar-1, bar, false)
		if score >= bar && n.depth > reduction {
			score = w.searchChild(again, n.depth-reduction, bar-1, bar, !n.expectCut)
		}
		w.ascend(m)
		if w.stopped {
			return 0, true
		}
		if score >= bar {
			w.storeEstimate(n, hash, m, score, atLeast, max(n.depth-reduction, 0)+1)
			return score, true
		}
	}
	return 0, false
}

// futilityBound is the most that a quiet move searched to depth should reach.
func (w *worker) futilityBound(depth int) games.Score {
	return w.frames[w.ply].eval + w.params.FutilityBase + w.params.FutilityMargin*games.Score(depth)
}

// futile reports that no quiet move of n searched to depth should reach alpha.
func (w *worker) futile(n *node, depth int) bool {
	return !n.inCheck && depth < w.params.FutilityDepth && w.futilityBound(depth) <= n.alpha && !n.alpha.Decisive()
}

// affordable reports whether the check m loses little enough to be searched.
func (w *worker) affordable(m games.Move, depth int) bool {
	return w.gains(m, -w.params.NoisyExchangeMargin*games.Score(depth-1))
}

// canCheck reports whether the mover has a quiet check worth searching.
func (w *worker) canCheck(depth int) bool {
	if w.spotter == nil {
		return false
	}
	for _, m := range w.spotter.QuietChecks(w.frames[w.ply].moves[:0]) {
		if w.affordable(m, depth) {
			return true
		}
	}
	return false
}

// pruneQuiet reports whether the quiet move m is not worth the depth it would
// get, and tells p if the quiet moves after it are not either.
func (w *worker) pruneQuiet(n *node, p *picker, planned *plan, m games.Move, seen, depth, history int) bool {
	params := w.params
	// A check may mate however far behind the mover is.
	if w.givesCheck(m) {
		return !w.affordable(m, n.depth)
	}
	// Move-count pruning: late quiet moves near the leaves rarely matter.
	if !n.inCheck && n.depth <= params.MoveCountDepth &&
		seen >= (params.MoveCountBase+n.depth*n.depth*params.MoveCountGrowth/100)>>count(!n.improving) {
		p.skipQuiet = true
	}
	// Futility pruning: even a good quiet move would stay below alpha.
	if w.futile(n, depth) {
		w.keepOnlyChecks(p)
		planned.futile, planned.depth = true, depth
		return true
	}
	// History pruning, and SEE pruning of a move that hangs its piece.
	return depth < params.HistoryPruningDepth && history < -params.HistoryPruningMargin*n.depth ||
		depth < 8 && !w.gains(m, -params.QuietExchangeMargin*games.Score(depth*depth))
}
