package alphabeta

import (
	"math/bits"

	"github.com/boyi-engine/boyi/games"
)

// This file holds the guesses that let a tactical game search deeply. None is
// sound, and the solver uses none. Margins are in evaluation units, per ply.
const (
	// A node this far above beta is taken to stay there.
	surplusMargin   = 70
	maxSurplusDepth = 8
	// A node this far below alpha, with no check to give, gets only a look at
	// its noisy moves.
	deficitMargin   = 240
	maxDeficitDepth = 3
	// A quiet move is not expected to gain more than this.
	futilityBase     = 110
	futilityMargin   = 90
	maxFutilityDepth = 7
	// What a move may lose in its exchange.
	noisyLossMargin = 90
	quietLossMargin = 22
	// A quiet move whose history is worse than this is not tried near the leaves.
	badHistoryMargin = 4000

	minNullDepth     = 3
	minSingularDepth = 7
	// maxDoubleExtensions keeps one line from swallowing an iteration.
	maxDoubleExtensions = 6
)

// cutEarly sizes up n, and returns a score and true if it is so good or so bad
// that its moves need no search.
func (w *worker) cutEarly(n *node) (games.Score, bool) {
	f := &w.frames[w.ply]
	whole := f.excluded == games.NoMove
	if whole {
		f.extensions = w.frames[w.ply-1].extensions
	}
	if n.inCheck = w.tactical.InCheck(); n.inCheck {
		f.eval = noEval
		if whole && w.height() < 2*w.rootDepth {
			n.depth++
		}
		return 0, false
	}
	if !whole {
		n.improving = f.eval > w.frames[w.ply-2].eval
		return 0, false
	}
	if f.eval = n.stored.eval(); f.eval == noEval {
		f.eval = w.evaluate()
	}
	n.improving = f.eval > w.frames[w.ply-2].eval

	// A node that no earlier iteration found a move for is unlikely to matter.
	if n.depth >= 4 && n.stored.move() == games.NoMove && (n.principal || n.expectCut) {
		n.depth--
	}
	if n.principal || n.beta.Decisive() || n.alpha.Decisive() {
		return 0, false
	}
	eval := n.stored.refine(f.eval)
	if n.depth <= maxSurplusDepth && eval-surplusMargin*games.Score(n.depth-count(n.improving))-15 >= n.beta {
		return (eval + n.beta) / 2, true
	}
	if n.depth <= maxDeficitDepth && eval+deficitMargin*games.Score(n.depth) <= n.alpha && !w.canCheck(n.depth) {
		if score := w.quiesce(n.alpha, n.beta); score <= n.alpha {
			return score, true
		}
	}
	if eval >= n.beta && n.depth >= minNullDepth {
		return w.tryNullMove(n, eval)
	}
	return 0, false
}

// hopeless reports that every quiet move of n is futile, so that they need not
// be generated.
func (w *worker) hopeless(n *node) bool {
	return !n.principal && !n.inCheck && n.depth <= maxFutilityDepth && w.outOfReach(n, n.depth-1)
}

// outOfReach reports that no quiet move searched to depth should reach alpha.
func (w *worker) outOfReach(n *node, depth int) bool {
	return w.frames[w.ply].eval+futilityBase+futilityMargin*games.Score(depth) <= n.alpha && !n.alpha.Decisive()
}

// affordable reports whether the check m loses little enough to be searched.
func (w *worker) affordable(m games.Move, depth int) bool {
	return w.gains(m, -noisyLossMargin*games.Score(depth-1))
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

// tryNullMove reports whether the mover stays above beta even after passing.
func (w *worker) tryNullMove(n *node, eval games.Score) (games.Score, bool) {
	if w.nullMover == nil || w.frames[w.ply-1].played == games.NoMove || !w.nullMover.PlayNull() {
		return 0, false
	}
	f, child := &w.frames[w.ply], &w.frames[w.ply+1]
	w.table.prefetchOne(estimateHash(w.game.Key()))
	f.played = games.NoMove
	child.side, child.killer, child.excluded = f.side^1, games.NoMove, games.NoMove
	reduction := 4 + n.depth/4 + min(int(eval-n.beta)/180, 3)
	w.ply++
	score := -w.search(n.depth-reduction, -n.beta, -n.alpha, !n.expectCut)
	w.ply--
	w.nullMover.UndoNull()
	if score >= games.Winning {
		score = n.beta // A win that needs a pass is no win.
	}
	return score, score >= n.beta || w.stopped
}

// planMove decides how deeply to search m, the seen-th move of n.
func (w *worker) planMove(n *node, p *picker, m games.Move, noisy bool, seen int, mayPrune bool) plan {
	planned := plan{depth: n.depth - 1}
	if seen == 1 {
		if m == n.stored.move() && w.frames[w.ply].excluded == games.NoMove {
			return w.planTableMove(n, m)
		}
		return planned
	}
	reduction := lateReduction(n.depth, seen)
	if noisy {
		losing := p.stage == pickBadNoisy
		if losing && mayPrune && !w.gains(m, -noisyLossMargin*games.Score(n.depth)) {
			return plan{skip: true}
		}
		if (losing || !n.principal && seen > 3) && !w.givesCheck(m) {
			planned.reduction = reduction/2 + count(n.expectCut)
		}
		return planned
	}
	history := w.quietHistory(m)
	if mayPrune && w.futile(n, p, m, seen, max(n.depth-1-reduction+history/8192, 0), history) {
		return plan{skip: true}
	}
	planned.reduction = reduction + count(!n.improving) + count(n.expectCut) -
		count(n.principal) - count(m == p.killer) - history/8192
	return planned
}

// futile reports whether the quiet move m is not worth the depth it would get,
// and tells p if the quiet moves after it, checks aside, are not either.
func (w *worker) futile(n *node, p *picker, m games.Move, seen, depth, history int) bool {
	// A check may mate however far behind the mover is.
	if w.givesCheck(m) {
		return !w.affordable(m, n.depth)
	}
	if !n.inCheck {
		if seen >= (4+n.depth*n.depth)>>count(!n.improving) {
			p.skipQuiet = true
		}
		if depth <= maxFutilityDepth && w.outOfReach(n, depth) {
			w.keepOnlyChecks(p)
			return true
		}
	}
	return depth < 4 && history < -badHistoryMargin*n.depth ||
		depth < 8 && !w.gains(m, -quietLossMargin*games.Score(depth*depth))
}

// planTableMove extends the table's move if no other comes close to it.
func (w *worker) planTableMove(n *node, m games.Move) plan {
	planned := plan{depth: n.depth - 1}
	score := n.stored.score()
	if n.depth < minSingularDepth || n.stored.depth() < n.depth-3 || n.stored.bound()&atLeast == 0 ||
		score.Decisive() || w.height() >= 2*w.rootDepth || n.inCheck && w.selector != nil {
		return planned
	}
	// The picker has generated nothing yet, so this search may use its buffers.
	f := &w.frames[w.ply]
	bar := max(score-games.Score(n.depth*3/2), -games.MaxEval+1)
	f.excluded = m
	rival := w.search((n.depth-1)/2, bar-1, bar, n.expectCut)
	f.excluded = games.NoMove
	switch {
	case rival < bar-20 && !n.principal && f.extensions < maxDoubleExtensions:
		f.extensions++
		planned.depth += 2
	case rival < bar:
		planned.depth++
	case bar >= n.beta && !n.principal && !n.beta.Decisive():
		planned.cut = true // Two moves beat beta.
	case score >= n.beta || n.expectCut:
		planned.depth--
	}
	return planned
}

// lateReduction grows with the logarithms of the depth and the move's number.
func lateReduction(depth, seen int) int {
	return (log2x16(depth)*log2x16(seen) + 900) / 1180
}

// log2x16 is close to 16·log₂(n), and linear between powers of two.
func log2x16(n int) int {
	whole := bits.Len(uint(n)) - 1
	return 16*whole + n<<4>>(whole&63) - 16
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
