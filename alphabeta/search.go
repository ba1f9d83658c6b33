package alphabeta

import "github.com/boyi-engine/boyi/games"

// node is one position under depth-limited search.
type node struct {
	depth       int
	alpha, beta games.Score
	// principal nodes have an open window, and must come back with a line.
	principal bool
	// expectCut is a guess that the node will fail high.
	expectCut bool
	stored    estimate

	// Only selective search sets these.
	inCheck   bool
	improving bool
}

// search returns the position's value to the given depth: exact within the
// window (alpha, beta), and otherwise a bound on the side where it lies.
func (w *worker) search(depth int, alpha, beta games.Score, expectCut bool) games.Score {
	if depth <= 0 && w.tactical != nil {
		return w.quiesce(alpha, beta)
	}
	f := &w.frames[w.ply]

	// Step 1. What the rules settle.
	lo, hi, settled := w.enter(f, alpha, beta)
	if settled {
		return lo
	}
	if depth <= 0 {
		return clamp(w.evaluate(), lo, hi)
	}

	// Step 2. What the table settles.
	hash := estimateHash(w.game.Key())
	n := node{depth: depth, alpha: alpha, beta: min(beta, max(hi, alpha+2)), principal: beta-alpha > 1, expectCut: expectCut}
	n.stored = w.table.estimate(hash)
	whole := f.excluded == games.NoMove
	if whole && !n.principal && n.stored.depth() >= depth && n.stored.settles(alpha, beta) {
		return n.stored.score()
	}

	// Step 3. What selective search takes as settled.
	if w.tactical != nil {
		if score, cut := w.cutEarly(&n); cut {
			return clamp(score, lo, hi)
		}
	} else {
		f.eval = noEval
	}

	// Step 4. The moves.
	best, bestMove := w.searchMoves(&n)
	if w.stopped {
		return 0
	}
	best = clamp(best, lo, hi)

	// Step 5. Remember.
	if whole {
		if bestMove == games.NoMove {
			bestMove = n.stored.move()
		}
		w.table.storeEstimate(hash, bestMove, best, f.eval, boundOf(best, alpha, beta), min(depth, n.depth))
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
	// A tactical game's end shows as a lack of moves, which is cheaper.
	if w.tactical == nil || w.bounder != nil {
		lo, hi = w.bounds(alpha + 1)
	}
	switch {
	case lo == hi || lo >= beta:
		return lo, lo, true
	case hi <= alpha:
		return hi, hi, true
	case w.height() >= maxPly:
		return clamp(0, lo, hi), hi, true
	}
	return lo, hi, false
}

// searchMoves returns the best score among n's moves, and the move if it raised
// alpha.
func (w *worker) searchMoves(n *node) (games.Score, games.Move) {
	f, child := &w.frames[w.ply], &w.frames[w.ply+1]
	child.killer, child.excluded = games.NoMove, games.NoMove
	best, bestMove := -infinity, games.NoMove
	picker := w.newPicker(n.stored.move(), n.inCheck)
	if w.tactical != nil && w.hopeless(n) {
		best = f.eval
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
		if n.depth > 1 {
			w.foresee(m)
		}
		plan := plan{depth: n.depth - 1}
		if w.tactical != nil {
			// Nothing is pruned until a move avoids losing, so a loss is never imagined.
			plan = w.planMove(n, &picker, m, noisy, seen, best > -games.Winning)
			if plan.skip {
				continue
			}
			if plan.cut {
				return n.beta, games.NoMove
			}
		} else if picker.held == 1 && w.selector != nil {
			plan.depth++ // A forced move costs no depth.
		}
		score := w.searchMove(n, m, plan, best == -infinity)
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
				if w.learns {
					w.learn(m, f.tried[:tried], n.depth)
				}
				break
			}
		}
		if tried < maxTried {
			f.tried[tried] = m
			tried++
		}
	}
	switch {
	case seen > 0 || best > -infinity:
		return best, bestMove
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
	// skip passes over the move, and cut fails the whole node high.
	skip, cut bool
}

// searchMove returns m's score. Only a principal node's first move gets the
// whole window at once: the others must first show that they beat alpha.
func (w *worker) searchMove(n *node, m games.Move, plan plan, first bool) games.Score {
	again := w.play(m)
	score := infinity
	if plan.reduction > 0 && w.tactical.InCheck() {
		plan.reduction--
	}
	if reduced := max(plan.depth-plan.reduction, 1); reduced < plan.depth {
		score = w.searchChild(again, reduced, n.alpha, n.alpha+1, true)
	}
	if score > n.alpha && (!first || !n.principal) {
		score = w.searchChild(again, plan.depth, n.alpha, n.alpha+1, !n.expectCut)
	}
	if score > n.alpha && n.principal {
		score = w.searchChild(again, plan.depth, n.alpha, n.beta, false)
	}
	w.undo(m)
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

// infinity is beyond every score.
const infinity = games.Won + 1
