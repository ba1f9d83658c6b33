package alphabeta

import (
	"sync/atomic"

	"github.com/boyi-engine/boyi/games"
)

const (
	// soloWork is the scale of a proof that is over before threads or interim
	// reports would help.
	soloWork = 1 << 15
	// blindWork is how long a proof runs before it makes an estimate to fall
	// back on, unless it has a limit of time.
	blindWork = 1 << 18
	// distanceWork is the effort spent on a distance when the game's bounds
	// already give the result. One beyond farDistance is found at once or never,
	// so it gets only farDistanceWork.
	distanceWork    = 1 << 19
	farDistance     = 32
	farDistanceWork = 1 << 13
)

// progress is how a stretch of proving ended.
type progress uint8

const (
	interrupted progress = iota
	// exhausted means that no question is left within the depth allowed.
	exhausted
	settled
)

// solve is the routine of [Engine.Solve].
func (j *job) solve() {
	request := &j.request
	if j.acceptDraw() {
		return
	}
	if j.resultOnly() {
		work := j.briefWork()
		if request.Nodes > 0 || j.budget.hard != forever {
			work = unlimited
		}
		j.findDistances(work)
		return
	}
	first := int64(blindWork)
	if j.budget.hard != forever {
		first = soloWork
	}
	if request.Nodes > 0 {
		first = min(request.Nodes/2, first)
	}
	state := j.proveLines(first)
	if state != settled {
		j.estimateBriefly()
	}
	if state == interrupted {
		j.proveLines(unlimited)
	}
	j.completeLines()
}

// acceptDraw settles a game that a rule has drawn, whatever playing on could
// lead to, and reports whether this is one.
func (j *job) acceptDraw() bool {
	if !j.playingOn {
		return false
	}
	j.playingOn = false
	for i := range j.root {
		r := &j.root[i]
		r.lo, r.hi, r.lineIsProved = 0, 0, true
	}
	return true
}

// estimateBriefly gives the lines a score to show in case the proof is cut short.
func (j *job) estimateBriefly() {
	w := j.main()
	w.allow(soloWork / 8)
	for last := j.lastDepth(); j.depth < last && w.iterate(j.root, j.wanted, j.depth+1); {
		j.depth++
	}
}

// briefWork is the effort for a distance that nobody has asked to wait for.
func (j *job) briefWork() int64 {
	if soonest, _ := max(j.known.hi, -j.known.lo).Plies(); soonest > farDistance {
		return farDistanceWork
	}
	return distanceWork
}

// findDistances solves a position whose result the game's bounds give.
func (j *job) findDistances(work int64) {
	w := j.main()
	w.allow(unlimited)
	winners := 0
	for i := 0; i < len(j.root) && winners < j.wanted && j.root[i].hi > -games.Winning && w.visit(); i++ {
		r := &j.root[i]
		if r.narrow(w.after(r.move, (*worker).known)); r.lo >= games.Winning {
			promote(j.root, i, winners)
			winners++
		}
	}
	j.proveLines(work)
	j.completeLines()
}

// proveLines works on the exact values of the wanted lines, for at most this
// much work. A later call goes on where it left off.
func (j *job) proveLines(work int64) progress {
	w := j.main()
	deadline := w.spent() + min(work, unlimited-w.spent())
	state, skipped := settled, false
	for i := 0; i < j.wanted && state != interrupted; i++ {
		rivals := j.root[i:]
		if j.confirming && !rivals[0].value().Decisive() {
			skipped = true
			continue
		}
		if j.wanted == len(j.root) {
			rivals = rivals[:1]
		}
		state = min(state, j.proveBest(rivals, deadline))
	}
	if j.rankByProof(); skipped {
		return interrupted
	}
	return state
}

// proveBest narrows the value of the best of root until it is exact, and then
// leaves that move first.
func (j *job) proveBest(root []rootMove, deadline int64) progress {
	w := j.main()
	for {
		best, hi := 0, -infinity
		for i := range root {
			if root[i].lo > root[best].lo {
				best = i
			}
			hi = max(hi, root[i].hi)
		}
		lo := root[best].lo
		if lo >= hi {
			promote(root, best, 0)
			return settled
		}
		goal, ok := j.nextGoal(lo, hi)
		if len(root) == len(j.root) && j.request.Moves == nil && j.known.lo == hi {
			goal, ok = hi, true // The value is known, and only its move is not.
		}
		if !ok || goal <= lo || goal > hi {
			return exhausted
		}
		if !j.proveGoal(root, goal, deadline) {
			if w.outgrown {
				return exhausted
			}
			return interrupted
		}
		if w.spent() > soloWork {
			j.report()
		}
	}
}

// proveGoal looks for a move of root that is worth at least goal, and reports
// whether it got to the end of that.
func (j *job) proveGoal(root []rootMove, goal games.Score, deadline int64) bool {
	for i := range root {
		r := &root[i]
		if r.lo < goal && goal <= r.hi {
			value, answered := j.ask(r.move, goal, deadline-j.main().spent())
			if !answered {
				return false
			}
			if value >= goal {
				r.narrow(min(value, r.hi), r.hi)
			} else {
				r.narrow(r.lo, max(value, r.lo))
			}
		}
		if r.lo >= goal {
			promote(root, i, 0)
			break
		}
	}
	return true
}

// ask has the threads answer whether the root move m is worth at least goal.
func (j *job) ask(m games.Move, goal games.Score, work int64) (value games.Score, answered bool) {
	main := j.main()
	alone := work
	if len(j.engine.workers) > 1 {
		alone = min(work, soloWork/16)
	}
	main.allow(alone)
	if value = main.proveMove(m, goal, 0); !main.stopped || main.outgrown || alone == work || j.ended.Load() {
		return value, !main.stopped
	}
	return j.askAll(m, goal, work-alone)
}

func (j *job) askAll(m games.Move, goal games.Score, work int64) (games.Score, bool) {
	var answer atomic.Int32
	answer.Store(int32(infinity))
	j.together(work, func(w *worker) bool {
		w.cooperating = true
		value := w.proveMove(m, goal, 0)
		w.cooperating = false
		if !w.stopped {
			answer.Store(int32(value))
		}
		return !w.stopped
	})
	value := games.Score(answer.Load())
	return value, value != infinity
}
