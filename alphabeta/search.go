package alphabeta

import "github.com/boyi-engine/boyi/games"

// infinity is beyond every score.
const infinity = games.Won + 1

// wideCutoff is the lead over beta that earns a move the history bonus of one more ply.
const wideCutoff = 60

// node is one position under depth-limited search.
type node struct {
	depth       int
	alpha, beta games.Score
	// principal nodes (PV nodes) have an open window, and must come back with a line.
	principal bool
	// expectCut is a guess that the node will fail high.
	expectCut bool
	stored    estimate
	tableMove games.Move

	// Only selective search sets these.
	inCheck   bool
	improving bool
	// wasPrincipal is set if the position is principal now, or was when stored.
	wasPrincipal bool
	// noisyTableMove suggests that quiet moves will not do.
	noisyTableMove bool
	// static is the evaluation before correction history, or noEval.
	static games.Score
}

// search is negamax with a principal-variation search. It returns the
// position's value to the given depth: exact within the window (alpha, beta),
// and otherwise a bound on the side where it lies.
func (w *worker) search(depth int, alpha, beta games.Score, expectCut bool) games.Score {
	if depth <= 0 && w.tactical != nil {
		return w.quiesce(alpha, beta)
	}
	f := &w.frames[w.ply]

	// Step 1. The rules: finished games, draws and the game's proved bounds.
	lo, hi, settled := w.enter(f, alpha, beta)
	if settled {
		return lo
	}
	if depth <= 0 {
		return clamp(w.evaluate(), lo, hi)
	}

	// Step 2. Transposition table cutoff: an earlier search went deep enough.
	hash := w.estimateHash(w.game.Key())
	n := node{depth: depth, alpha: alpha, beta: min(beta, max(hi, alpha+2)), principal: beta-alpha > 1, expectCut: expectCut, static: noEval}
	if w.evaluatesEarly {
		w.table.prefetchOne(hash)
		n.static = w.evaluate()
	}
	n.stored = w.table.estimate(hash)
	n.wasPrincipal = n.principal || n.stored.wasPrincipal()
	whole := f.excluded == games.NoMove
	if whole && !n.principal && n.stored.depth() >= depth && n.stored.settles(alpha, beta) {
		w.creditTableCutoff(&n)
		return n.stored.score()
	}
	n.tableMove = w.tableMove(n.stored)

	// Step 3. Endgame tables.
	if w.tablebase != nil && whole {
		if score, known := w.probeTablebase(&n, hash); known {
			return clamp(score, lo, hi)
		}
	}

	// Step 4. Forward pruning: guess the result without searching the moves.
	if w.selective {
		if score, cut := w.pruneNode(&n, hash); cut {
			return clamp(score, lo, hi)
		}
	} else {
		f.eval = noEval
	}

	// Step 5. Search the moves, unless a sequence of threats wins.
	var best games.Score
	var bestMove games.Move
	// A stored move says that the sequences have been tried, unless it won.
	tried := n.tableMove != games.NoMove && n.stored.score() < games.Winning
	if w.threatener != nil && whole && !tried && w.winsByThreats(alpha, &best) {
		bestMove = f.line[0]
	} else {
		best, bestMove = w.searchMoves(&n)
	}
	if w.stopped {
		return 0
	}
	best = clamp(best, lo, hi)

	// Step 6. Store the result, and learn how far the evaluation was off.
	if whole {
		b := boundOf(best, alpha, beta)
		w.storeEstimate(&n, hash, bestMove, best, b, min(depth, n.depth))
		if w.structured != nil && !n.inCheck && (bestMove == games.NoMove || !w.noisy(bestMove)) {
			w.learnCorrection(best, b, n.depth)
		}
	}
	return best
}

// enter counts a node and applies the rules to it. It returns bounds on its
// value or, if they decide the window, that value and true.
func (w *worker) enter(f *frame, alpha, beta games.Score) (lo, hi games.Score, settled bool) {
	f.line = f.line[:0]
	if !w.visit() {
		return 0, 0, true
	}
	w.selDepth = max(w.selDepth, w.ply)
	if w.drawRules != nil && w.drawRules.Drawn(w.height()) {
		return 0, 0, true
	}
	lo, hi = -games.Won, games.Won
	if w.checksOutcome() {
		lo, hi = w.bounds(alpha + 1)
	}
	switch {
	case lo == hi || lo >= beta:
		w.endings++
		return lo, lo, true
	case hi <= alpha:
		return hi, hi, true
	case w.height() >= w.maxHeight:
		return clamp(0, lo, hi), hi, true
	}
	return lo, hi, false
}

// searchMoves returns the best score among n's moves, and the move if it raised
// alpha.
func (w *worker) searchMoves(n *node) (games.Score, games.Move) {
	f, child := &w.frames[w.ply], &w.frames[w.ply+1]
	child.killer, child.excluded, child.cutoffs = games.NoMove, games.NoMove, 0
	best, bestMove := -infinity, games.NoMove
	picker := w.newPicker(n)
	if w.tactical != nil && !n.principal && w.futile(n, n.depth-1) {
		// Futility pruning for the whole node: the quiet moves need not be generated.
		best = w.futilityBound(n.depth - 1)
		w.keepOnlyChecks(&picker)
	}
	seen, tried := 0, 0
	for {
		m, noisy := w.next(&picker)
		if m == games.NoMove {
			break
		}
		if m == f.excluded {
			continue
		}
		seen++
		plan := plan{depth: n.depth - 1, noisy: noisy}
		switch {
		case w.tactical == nil && picker.held == 1 && w.selector != nil:
			plan.depth++ // A forced move costs no depth.
		case !w.selective:
		case seen > 1:
			// Nothing is pruned until a move avoids losing, so a loss is never imagined.
			if !w.planLateMove(n, &picker, &plan, m, seen, best > -games.Winning) {
				if plan.futile {
					best = max(best, w.futilityBound(plan.depth))
				}
				continue
			}
		case m == n.tableMove && f.excluded == games.NoMove:
			if w.extendSingular(n, &plan) {
				return n.beta, games.NoMove
			}
		}
		score := w.searchMove(n, m, plan, best)
		if w.stopped {
			break
		}
		best = max(best, score)
		if score > n.alpha {
			bestMove, n.alpha = m, score
			if n.principal {
				f.line = append(append(f.line[:0], m), child.line...)
			}
			if score >= n.beta {
				if f.cutoffs++; w.learns {
					w.creditCutoff(m, f.tried[:tried], n.depth+count(w.tactical != nil && score > n.beta+wideCutoff))
				}
				break
			}
			if w.tactical != nil && n.depth > 3 && n.depth < 13 && !score.Decisive() {
				n.depth-- // With one good move found, the rest get a shorter look.
			}
		}
		if tried < maxTried {
			f.tried[tried] = m
			tried++
		}
	}
	if picker.shortlisted && best <= -games.Winning {
		return -games.MaxEval, games.NoMove // A move that was left out may hold.
	}
	switch {
	case seen > 0:
		if bestMove == games.NoMove && w.selective && n.expectCut && !w.stopped {
			w.creditFailLow(n.depth)
		}
		return best, bestMove
	case best > -infinity:
		return w.unlessOver(best), games.NoMove
	case f.excluded != games.NoMove:
		return n.alpha, games.NoMove
	default:
		return w.game.Outcome().Score(), games.NoMove
	}
}

// plan is how deeply to search one move.
type plan struct {
	depth int
	// reduction shortens a first look, which must succeed to earn the full depth.
	reduction int
	noisy     bool
	// futile marks a move that is pruned for what it could gain at depth.
	futile bool
}

// searchMove returns m's score, given the best of the moves before it. Only a
// principal node's first move gets the whole window at once: the others must
// first show that they beat alpha.
func (w *worker) searchMove(n *node, m games.Move, plan plan, best games.Score) games.Score {
	again := w.descend(m, plan.noisy)
	if plan.depth <= 0 && w.tactical == nil {
		// A leaf's score needs no second look.
		score := w.searchChild(again, 0, n.alpha, n.beta, false)
		w.ascend(m)
		return score
	}
	score := infinity
	if plan.reduction > 0 && w.tactical != nil && w.tactical.InCheck() {
		plan.reduction -= w.params.SpareCheck
	}
	if reduced := max(plan.depth-plan.reduction/onePly, 1); reduced < plan.depth {
		f := &w.frames[w.ply-1]
		f.reduced = plan.depth - reduced
		score = w.searchChild(again, reduced, n.alpha, n.alpha+1, true)
		f.reduced = 0
		if score > n.alpha && w.height() > 1 {
			plan.depth += count(score > best+w.params.DeeperMargin+games.Score(2*plan.depth)) -
				count(score < best+w.params.ShallowerMargin && reduced < plan.depth-1)
		}
	}
	if score > n.alpha && (best > -infinity || !n.principal) {
		score = w.searchChild(again, plan.depth, n.alpha, n.alpha+1, !n.expectCut)
	}
	if score > n.alpha && n.principal {
		score = w.searchChild(again, plan.depth, n.alpha, n.beta, false)
	}
	w.ascend(m)
	return score
}

// searchChild searches the position after a move. The window and the result are
// as the mover saw them before it.
func (w *worker) searchChild(again bool, depth int, alpha, beta games.Score, expectCut bool) games.Score {
	alpha, beta = (alpha+1).Later()-1, beta.Later()
	if again {
		return w.search(depth, alpha, beta, !expectCut).Earlier()
	}
	return (-w.search(depth, -beta, -alpha, expectCut)).Earlier()
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
