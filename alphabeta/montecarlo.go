package alphabeta

import (
	"cmp"
	"math"
	"slices"
	"unsafe"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/mcts"
)

// Without an evaluation, alpha-beta sees nothing short of the end of the game.
// So Monte-Carlo tree search takes the place of the deepening, and takes turns
// with the solver as that does. Each thread grows a tree of its own, and their
// first moves are added up (root parallelism).

const (
	// A round of playouts is an eighth of those so far, within these bounds.
	minRound, maxRound = 16, 1 << 14
	// Progress is reported each time the work doubles, and at least this often.
	reportWork = 1 << 24
)

// monteCarlo reports whether the position is one for Monte-Carlo tree search.
func (j *job) monteCarlo() bool {
	w := j.main()
	return !w.hasEvaluation() && !j.depthGiven && j.request.Mate <= 0 && len(j.root) <= mcts.MaxMoves && (w.finite == nil || !w.inBook())
}

// shareHash gives half of the engine's memory to the trees in a game without
// an evaluation, and otherwise all of it to the table.
func (e *Engine) shareHash(hasEvaluation bool) {
	limit := e.buckets
	if !hasEvaluation {
		limit = max(limit/2, 1)
	}
	if limit == e.table.limit {
		return
	}
	if full := e.table.full; full != nil {
		go full.Free() // It could take longer than the move may.
	}
	e.table.sizes = sizes{mayWait: e.table.mayWait}
	e.table.init(limit)
	e.table.used.Store(0)
	for _, w := range e.workers {
		w.tree = nil
	}
}

// playMonteCarlo is play for a game without an evaluation.
func (j *job) playMonteCarlo() {
	w := j.main()
	var proved, reported int64
	for state, playouts, stable := interrupted, 0, 0; state != settled; {
		round, best := min(max(playouts/8, minRound), maxRound), j.root[0].move
		decided := j.growTrees(round, playouts == 0)
		playouts += round
		if stable++; j.root[0].move != best {
			stable = 0
		}
		// A new favourite deserves more time.
		scale := max(2-0.2*float64(stable), 1)
		if len(j.root) == 1 {
			scale = 0.02
		}
		before := w.spent()
		work := int64(j.solverShare()*float64(before-proved)) - proved
		if decided {
			work = max(min(before/8, reportWork), minProofWork)
		}
		if work >= minProofWork && state == interrupted && !j.outOfTime(scale) {
			state = j.proveLines(work)
			proved += w.spent() - before
		}
		if decided && w.spent() == before || j.outOfTime(scale) {
			break
		}
		if w.spent() >= reported+min(reported, reportWork) && state != settled {
			reported = w.spent()
			j.report()
		}
	}
	for i := range j.root {
		if r := &j.root[i]; r.lo == r.hi {
			r.line = nil // A tree's line need not be perfect play.
		}
	}
	j.completeLines()
}

// solverShare is the solver's work for each unit of the playouts'.
func (j *job) solverShare() float64 {
	w := j.main()
	switch {
	case j.confirming && !j.root[0].score.Decisive():
		return 0
	// Alpha-beta visits about the square root of all the games that can be played.
	case j.confirming || w.tree.LogSize()/2 <= math.Log2(float64(w.spent())):
		return 1
	default:
		return 0.1
	}
}

// growTrees runs a round of playouts on each thread, and orders the root by
// them. It reports whether proofs have decided the wanted lines.
func (j *job) growTrees(playouts int, first bool) (decided bool) {
	j.together(unlimited, func(w *worker) bool {
		if first {
			w.plant()
		}
		for i := range j.root {
			if proof, ok := j.root[i].proof(); ok {
				w.tree.Prove(j.root[i].move, proof)
			}
		}
		if w.id == 0 {
			decided = w.tree.Grow(playouts, j.wanted, w.visit)
		} else {
			w.tree.Grow(math.MaxInt, j.wanted, w.visit)
		}
		return false
	})
	j.rankByPlayouts()
	return decided
}

// plant turns the worker's tree to the job's position.
func (w *worker) plant() {
	j := w.job
	if w.tree == nil {
		// Together the trees are as large as the table.
		w.tree = mcts.New(j.engine.table.limit*int(unsafe.Sizeof(bucket{}))/len(j.engine.workers), uint64(w.id))
	}
	moves := make([]games.Move, len(j.root))
	for i := range j.root {
		moves[i] = j.root[i].move
	}
	w.expectSlowNodes()
	w.tree.SetRoot(w.game, moves, w.toil)
}

// proof returns the move's result, if it is known, as [mcts.Candidate.Proof].
func (r *rootMove) proof() (games.Score, bool) {
	if r.lo >= games.Winning {
		return r.lo, true
	}
	return r.hi, r.hi <= -games.Winning || r.lo == r.hi
}

// rankByPlayouts gives the root the trees' order, scores, lines and proofs.
func (j *job) rankByPlayouts() {
	w := j.main()
	found := make(map[games.Move]mcts.Candidate, len(j.root))
	for _, each := range j.engine.workers {
		for _, c := range each.tree.Candidates(nil) {
			c.Merge(found[c.Move])
			found[c.Move] = c
		}
	}
	for i := range j.root {
		r := &j.root[i]
		c := found[r.move]
		r.merit = c.Merit()
		switch {
		case !c.Proved:
			r.score = games.Score(math.Round(-eval.LogitScale * math.Log(1/c.Expectation()-1)))
			continue
		case w.drawRules != nil: // The solver has the last word where the path matters.
		case c.Proof > 0:
			r.narrow(c.Proof, r.hi)
		case c.Proof < 0:
			r.narrow(r.lo, c.Proof)
		default:
			r.narrow(0, 0)
		}
		r.score = clamp(c.Proof, r.lo, r.hi)
	}
	slices.SortStableFunc(j.root, func(a, b rootMove) int {
		return cmp.Or(cmp.Compare(b.tableValue.Rank, a.tableValue.Rank), cmp.Compare(b.merit, a.merit))
	})
	sortByScore(j.root[:j.wanted])
	for i := range j.wanted {
		j.root[i].line = w.tree.Line(j.root[i].move)
	}
	j.depth = max(j.depth, min(1+len(j.root[0].line), MaxDepth))
	w.selDepth = max(w.selDepth, min(framesBelowRoot+w.tree.Height(), maxPly))
}
