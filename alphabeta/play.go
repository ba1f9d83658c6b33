package alphabeta

import "github.com/boyi-engine/boyi/games"

const (
	// shortGame is the length up to which a proof is likely enough to get most
	// of the effort.
	shortGame = 36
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
	j.recall()
	j.confirming = j.request.Mate <= 0 && (j.request.Depth > 0 || w.drawRules != nil)
	var proved int64
	// owed is the work by which the prover is behind its share.
	owed := func() int64 { return int64(j.proofShare()*float64(w.spent()-proved)) - proved }
	state := interrupted
	if w.inBook() {
		state = j.proveLines(0)
	}
	for state != settled {
		j.deepen(func() bool { return state == interrupted && owed() > 0 })
		deepest := j.depth >= j.lastDepth()
		work := max(owed(), minProofWork)
		switch {
		case j.foundRequestedMate():
			work, deepest = work+mateProofWork, true
		case deepest && j.request.Depth <= 0 && (w.drawRules == nil || j.request.Mate > 0):
			work = unlimited
		case j.proofShare() == 0:
			work = 0
		}
		if work > 0 && state == interrupted && !j.outOfTime(j.patience) {
			before := w.spent()
			state = j.proveLines(work)
			proved += w.spent() - before
		}
		if deepest || state == exhausted && j.request.Mate > 0 || j.outOfTime(j.patience) {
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
	case j.pliesLeft <= shortGame:
		return 3
	case j.pliesLeft == unknownLength && w.tactical == nil:
		return 0.5
	default:
		return 0.1
	}
}

func (j *job) foundRequestedMate() bool {
	best := &j.root[0]
	plies, ok := best.score.Plies()
	return j.request.Mate > 0 && j.depth > 0 && ok && best.score != -games.Won && plies <= j.reach()
}
