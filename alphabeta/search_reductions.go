package alphabeta

import (
	"math/bits"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

// onePly is the unit of reductions, which add up in fractions.
const onePly = 1024

// planLateMove applies late move reductions (LMR) to m, the seen-th move of n:
// the later a move comes and the worse its history, the shallower its first
// search. It returns false if m is pruned altogether.
func (w *worker) planLateMove(n *node, p *picker, planned *plan, m games.Move, seen int, mayPrune bool) bool {
	params := w.params
	if n.depth <= 2 && w.tactical == nil && !w.networkOrders && params.FutilityDepth|params.HistoryPruningDepth == 0 {
		// No reduction applies this near the horizon, and nothing else asks for one.
		return !mayPrune || !w.pruneQuiet(n, p, planned, m, seen, n.depth-1, 0)
	}
	reduction := w.lateReduction(n.depth, seen)
	if planned.noisy {
		losing := p.stage == pickBadNoisy
		// SEE pruning: the move loses more than its depth could win back.
		if losing && mayPrune && !w.gains(m, -params.NoisyExchangeMargin*games.Score(n.depth)) {
			return false
		}
		// Futility pruning of a capture that gains too little.
		if mayPrune && w.exchanger != nil && !n.wasPrincipal && w.futile(n, n.depth) && !w.gains(m, n.alpha-w.futilityBound(n.depth)+1) && !w.givesCheck(m) {
			return false
		}
		if (losing || !n.wasPrincipal && seen > 2) && !w.givesCheck(m) {
			planned.reduction = reduction*params.NoisyReduction/100 + params.ReduceCutNode*count(n.expectCut) -
				int(w.captureHistory(m))*params.SpareCapture/8192
		}
		return true
	}
	if w.networkOrders {
		// A learned order says how much less likely than the first this move is to be best.
		unlikely := max(int(p.gap), 0) / params.OrderWeight
		if mayPrune && unlikely > params.UnlikelyBase+params.UnlikelyMargin*n.depth {
			p.skipQuiet = true
			return false
		}
		reduction += unlikely * params.ReduceUnlikely / nnue.OrderScale
	}
	history := w.quietHistory(m)
	reduction -= history * params.SpareHistory / 8192
	if mayPrune && w.pruneQuiet(n, p, planned, m, seen, max(n.depth-1-reduction/onePly, 0), history) {
		return false
	}
	planned.reduction = reduction +
		params.ReduceNotImproving*count(!n.improving) +
		params.ReduceCutNode*count(n.expectCut) +
		params.ReduceAfterNoisy*count(n.noisyTableMove) +
		params.ReduceEasyCutoffs*count(w.frames[w.ply+1].cutoffs > 3) -
		params.SparePrincipal*count(n.wasPrincipal) -
		params.SpareKiller*count(m == p.killer) -
		params.SpareCorrection*int(w.doubt(n))
	return true
}

// lateReduction grows with the logarithms of the depth and the move's number.
func (w *worker) lateReduction(depth, seen int) int {
	return w.params.ReductionBase + log2x16(depth)*log2x16(seen)*w.params.ReductionGrowth/256
}

// log2x16 is close to 16·log₂(n), and linear between powers of two.
func log2x16(n int) int {
	whole := bits.Len(uint(n)) - 1
	return 16*whole + n<<4>>(whole&63) - 16
}

// maxDoubleExtensions keeps one line from swallowing an iteration.
const maxDoubleExtensions = 6

// extendSingular is the singular extension: the table move is searched deeper
// if no other comes close to it. It returns true for a multi-cut, where another
// move beats beta too.
func (w *worker) extendSingular(n *node, planned *plan) (multiCut bool) {
	score := n.stored.score()
	if !startsAt(w.params.SingularDepth, n.depth) || n.stored.depth() < n.depth-3 || n.stored.bound()&atLeast == 0 ||
		score.Decisive() || w.height() >= 2*w.rootDepth || w.picksCandidates(n.inCheck) {
		return false
	}
	// The picker has generated nothing yet, so this search may use its buffers.
	f := &w.frames[w.ply]
	bar := max(score-games.Score(n.depth*w.params.SingularMargin/16), -games.MaxEval+1)
	f.excluded = n.tableMove
	rival := w.search((n.depth-1)/2, bar-1, bar, n.expectCut)
	f.excluded = games.NoMove
	switch {
	case rival < bar-w.params.DoubleExtensionMargin && !n.principal && f.extensions < maxDoubleExtensions:
		f.extensions++
		planned.depth += 2 + count(!n.noisyTableMove && rival < bar-w.params.TripleExtensionMargin)
	case rival < bar:
		planned.depth++
	case rival >= n.beta && !n.principal && !n.beta.Decisive():
		n.depth = n.stored.depth() // No search went deeper, so the table must not say so.
		return true
	case score >= n.beta:
		planned.depth -= 2 - count(n.principal)
	case n.expectCut:
		planned.depth--
	}
	return false
}
