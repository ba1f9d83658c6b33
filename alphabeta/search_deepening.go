package alphabeta

import (
	"cmp"
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// minAspirationDepth is the first iteration to start with a narrow window.
const minAspirationDepth = 4

// deepening is what the iterations so far say about how long to go on.
type deepening struct {
	stableIterations int
	// timeScale stretches the soft limit.
	timeScale float64
	// nearEnd is set if the last iteration's lines mostly reached the end of the game.
	nearEnd bool
}

// lastDepth is the deepest iteration that is allowed and can tell anything new.
func (j *job) lastDepth() int {
	last := MaxDepth
	if j.request.Depth > 0 {
		last = min(j.request.Depth, last)
	}
	if j.main().tactical == nil {
		last = min(last, j.pliesLeft)
	}
	return last
}

// deepen runs iterations on all threads until enough says so, or a limit does.
func (j *job) deepen(enough func() bool) {
	first, last := j.depth+1, j.lastDepth()
	iterations := func(w *worker) {
		for depth := first; depth <= last; depth++ {
			best, score := j.root[0].move, j.root[0].score
			w.endings, w.evaluations = 0, 0
			if !w.iterate(j.root, j.wanted, depth) {
				j.ended.Store(true)
				return
			}
			j.depth, j.nearEnd = depth, w.endings > w.evaluations
			j.judgeStability(best, score)
			if depth == last || j.outOfTime(j.timeScale) {
				return
			}
			if j.report(); enough() {
				return
			}
		}
	}
	if len(j.engine.workers) == 1 {
		j.main().allow(unlimited)
		iterations(j.main())
		return
	}
	shared := slices.Clone(j.root)
	j.together(unlimited, func(w *worker) bool {
		if w.id == 0 {
			iterations(w)
			return true
		}
		root := slices.Clone(shared)
		// Half the helpers run a ply ahead, so that they fill the table for the rest.
		for depth := first + w.id%2; depth <= last && w.iterate(root, j.wanted, depth); {
			depth++
		}
		return false
	})
}

func (j *job) judgeStability(lastBest games.Move, lastScore games.Score) {
	best := &j.root[0]
	if j.stableIterations++; best.move != lastBest {
		j.stableIterations = 0
	}
	j.timeScale = 1
	switch {
	case len(j.root) == 1:
		j.timeScale = 0.02
	case j.depth >= minAspirationDepth && j.main().selective:
		var nodes int64
		for i := range j.root {
			nodes += j.root[i].nodes
		}
		j.timeScale = timeScale(j.stableIterations, float64(best.nodes)/float64(nodes+1), float64(lastScore-best.score))
	}
}

// iterate searches the best lines of root to depth, and reports whether it got
// through. If not, root still starts with the best move as far as is known.
func (w *worker) iterate(root []rootMove, lines, depth int) bool {
	w.rootDepth = depth
	w.expectSlowNodes()
	if w.selective && (w.tactical == nil || !w.tactical.InCheck()) {
		w.frames[w.ply].eval = w.corrected(w.evaluate())
	}
	for i := 0; i < lines && !w.stopped; i++ {
		if lines == len(root) {
			w.aspire(root[i:i+1], depth)
		} else {
			w.aspire(root[i:], depth)
		}
	}
	if lines > 1 {
		sortByScore(root[:lines])
	}
	if depth == 1 && w.selective && w.params.LookAheadDepth > 0 && !w.stopped {
		// At this depth the bound on a move is its evaluation.
		slices.SortStableFunc(root[lines:], func(a, b rootMove) int { return cmp.Compare(b.ceiling, a.ceiling) })
	}
	if w.stopped && root[0].score != noEval && root[0].score <= -games.MaxEval {
		avoidLoss(root)
	}
	return !w.stopped
}

// avoidLoss follows an iteration that was cut short after its first move lost.
// That is not yet the position's loss, so it puts first the move with most hope.
func avoidLoss(root []rootMove) {
	best := 0
	for i := range root {
		if root[i].hope() > root[best].hope() {
			best = i
		}
	}
	if r := &root[best]; best > 0 && !r.lineIsProved {
		if r.score, r.line = r.hope(), nil; r.score >= games.Winning {
			r.score = noEval
		}
	}
	promote(root, best, 0)
}

// aspire finds the best of root with an aspiration window, which it widens until the score fits.
func (w *worker) aspire(root []rootMove, depth int) {
	alpha, beta := -infinity, infinity
	margin := w.params.AspirationMargin
	if last := root[0].score; depth >= minAspirationDepth && !last.Decisive() {
		alpha, beta = last-margin, last+margin
	}
	for shallower := 0; ; {
		score := w.searchRoot(root, max(depth-shallower, 1), alpha, beta)
		margin += margin / 2
		if score.Decisive() {
			margin = 2 * infinity
		}
		switch {
		case w.stopped:
			return
		case score <= alpha:
			alpha, beta = max(score-margin, -infinity), (alpha+beta)/2+2
			shallower = 0
		case score >= beta:
			beta = min(score+margin, infinity)
			// A move that keeps failing high is good enough to confirm cheaply.
			if w.tactical != nil && !score.Decisive() {
				shallower = min(shallower+1, 3)
			}
		default:
			return
		}
	}
}

// searchRoot is searchMoves for the root, whose list it keeps best first.
func (w *worker) searchRoot(root []rootMove, depth int, alpha, beta games.Score) games.Score {
	child := &w.frames[w.ply+1]
	child.killer, child.excluded, child.cutoffs = games.NoMove, games.NoMove, 0
	n := node{depth: depth, alpha: alpha, beta: beta, principal: true}
	best := -infinity
	for i := 0; i < len(root) && best < beta; i++ {
		r := &root[i]
		score := r.hi
		if w.networkOrders && i > w.rootMoveCount(depth) && best > -games.Winning && r.lo <= n.alpha && !r.threat && !w.noisy(r.move) {
			// Move-count pruning, which a learned order makes safe enough even here.
			r.ceiling = min(r.ceiling, -games.MaxEval)
			continue
		}
		if r.hi > n.alpha && r.lo < r.hi {
			plan := plan{depth: depth - 1, noisy: w.noisy(r.move)}
			if w.selective && i > 2 && !plan.noisy {
				plan.reduction = w.lateReduction(depth, i+1) - onePly
			}
			nodes := w.nodes
			score = clamp(w.searchMove(&n, r.move, plan, best), r.lo, r.hi)
			if r.nodes += w.nodes - nodes; w.stopped {
				break
			}
		} else if child.line = child.line[:0]; score == r.score {
			child.line = append(child.line, r.line...)
		}
		best, r.ceiling = max(best, score), score
		if score <= n.alpha {
			// This is only an upper bound, so it may lower a score but not give one.
			r.score = min(r.score, score)
			continue
		}
		if r.score = score; !r.lineIsProved {
			r.line = slices.Clone(child.line)
		}
		n.alpha = score
		promote(root, i, 0)
	}
	return best
}

// rootMoveCount is how many first moves are worth a search to depth.
func (w *worker) rootMoveCount(depth int) int {
	if w.job.request.Mate > 0 {
		return len(w.job.root)
	}
	return 2*w.params.MoveCountBase + depth*depth*w.params.MoveCountGrowth/100
}
