package alphabeta

import "github.com/boyi-engine/boyi/games"

const (
	// minProofWork is the least that a turn of the prover is given.
	minProofWork = 1 << 12
	// mateProofWork is what a mate search gives the prover to confirm or
	// shorten a mate that selective search has found.
	mateProofWork = 1 << 26
)

// play is the routine of [Engine.Search]. Deepening and proving take turns,
// each keeping its progress in the table, until the lines are proved or a limit
// is reached.
func (j *job) play() {
	if j.resultOnly() {
		j.findDistances(j.briefWork())
		return
	}
	w := j.main()
	j.reuseTable()
	j.confirming = j.request.Mate <= 0 && (j.request.Depth > 0 || w.drawRules != nil)
	if j.monteCarlo() {
		j.playMonteCarlo()
		return
	}
	var proved int64
	// owed is the work by which the prover is behind its share.
	owed := func() int64 { return int64(j.proofShare()*float64(w.spent()-proved)) - proved }
	state := interrupted
	if w.inBook() {
		state = j.proveLines(0)
	}
	for state != settled {
		j.deepen(func() bool { return state == interrupted && owed() > j.leastDebt() })
		deepest := j.depth >= j.lastDepth()
		work := max(owed(), minProofWork)
		switch {
		case j.foundRequestedMate():
			work, deepest = work+mateProofWork, true
		case deepest && j.request.Depth <= 0 && (w.drawRules == nil || j.request.Mate > 0):
			work = unlimited
		case j.proofShare() == 0 || j.leastDebt() > max(owed(), 0):
			work = 0
		}
		if work > 0 && state == interrupted && !j.outOfTime(j.timeScale) {
			before := w.spent()
			state = j.proveLines(work)
			proved += w.spent() - before
		}
		if deepest || state == exhausted && j.request.Mate > 0 || j.outOfTime(j.timeScale) {
			break
		}
	}
	j.completeLines()
}

// proofShare is the prover's work for each unit of the deepening's.
func (j *job) proofShare() float64 {
	w := j.main()
	switch {
	case j.request.Mate > 0:
		return 3
	case j.confirming:
		if j.depth > 0 && (j.root[0].score.Decisive() || j.root[j.wanted-1].score.Decisive()) {
			return 1
		}
		return 0
	case j.pliesLeft <= j.params.ProofPlies || j.nearEnd:
		return 3
	case j.depth > 0 && j.root[0].score.Decisive():
		return 1
	case !w.hasEvaluation():
		return 0.5 // The deepening has nothing but proofs to find either.
	default:
		return float64(j.params.ProofShare) / 100
	}
}

// leastDebt is the work that the prover must be owed for a turn. Where its share
// is small, a turn at once would take much of a short search.
func (j *job) leastDebt() int64 { return int64(count(j.proofShare() < 0.1)) * minProofWork }

func (j *job) foundRequestedMate() bool {
	best := &j.root[0]
	plies, ok := best.score.Plies()
	return j.request.Mate > 0 && j.depth > 0 && ok && best.score != -games.Won && plies <= j.reach()
}
