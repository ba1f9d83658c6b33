package alphabeta

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/boyi-engine/boyi/games"
)

// job is one call of Search or Solve.
type job struct {
	jobState
	// ended is set by any limit, and recalled while helpers must return.
	ended, recalled atomic.Bool
	// clockStart is the elapsed time from which the budget counts.
	clockStart atomic.Int64
	_          [64]byte
	nodes      atomic.Int64
}

// jobState is written only by the calling goroutine, while no helper runs.
type jobState struct {
	engine  *Engine
	request Request
	traits  games.Traits
	done    <-chan struct{}
	started time.Time
	budget  budget
	book    games.Book

	root []rootMove
	// wanted is the number of lines to report.
	wanted    int
	pliesLeft int
	// known bounds the position's value before any search.
	known struct{ lo, hi games.Score }
	// static is its evaluation, or noEval until that is asked for.
	static games.Score
	// cut is set if root lacks moves that there was no time to list.
	cut bool
	// depth is the last iteration completed.
	depth int
	// confirming is set if the prover looks only at wins and losses that the
	// deepening has seen.
	confirming bool
	prepared   bool
	// nearOnly is set if there was no time to warm the main table.
	nearOnly bool
	deepening
}

func (j *job) main() *worker { return j.engine.workers[0] }

// resultOnly reports that the game's bounds give the result without a distance.
func (j *job) resultOnly() bool { return j.known.lo == games.Winning || j.known.hi == -games.Winning }

// begin sets the job up, and reports whether there is anything to search.
func (j *job) begin(ctx context.Context, e *Engine, g games.Game, request Request) bool {
	j.jobState = jobState{engine: e, request: request, traits: games.TraitsOf(g), done: ctx.Done(), started: time.Now(), root: j.root[:0], static: noEval}
	e.turnTo(g, j.traits, request.weakened() != nil)
	j.ended.Store(false)
	j.nodes.Store(0)
	j.clockStart.Store(0)
	if request.PonderHit != nil {
		j.clockStart.Store(int64(forever))
	}
	j.book = bookOf(g, &request)
	p, w := positionOf(g, j.traits), j.main()
	j.pliesLeft = p.pliesLeft()
	j.budget = budgetOf(&request, j.pliesLeft)
	j.nearOnly = !j.warmInTime()
	w.attach(p)
	if request.Depth >= j.pliesLeft && w.tactical == nil {
		j.request.Depth = 0 // No line reaches it, so the answer is a proof.
	}
	if j.prepared = j.prepare(ctx, g); j.prepared {
		j.listRootMoves()
	}
	return j.prepared && len(j.root) > 0
}

// checkTime ends the job if its context or its time has ended, and returns the
// time since it began.
func (j *job) checkTime() time.Duration {
	now := time.Since(j.started)
	select {
	case <-j.done:
		j.ended.Store(true)
	default:
	}
	if j.clockStart.Load() == int64(forever) {
		select {
		case <-j.request.PonderHit:
			j.clockStart.Store(int64(now))
		default:
			return now
		}
	}
	if now-time.Duration(j.clockStart.Load()) >= j.budget.hard {
		j.ended.Store(true)
	}
	return now
}

// outOfTime reports whether a limit has ended the job, or the soft limit times
// factor has passed. Time spent pondering counts towards the soft limit, as the
// thought it bought is the same.
func (j *job) outOfTime(factor float64) bool {
	now := j.checkTime()
	return j.ended.Load() || j.budget.soft != forever && j.clockStart.Load() != int64(forever) && now >= j.budget.scaled(factor)
}

// finish returns the result and lets go of everything the caller handed in.
func (j *job) finish() Result {
	result := j.result()
	j.engine.lastProved = result.Lines[0].AtLeast >= 0 || result.Lines[0].AtMost <= 0
	for _, w := range j.engine.workers {
		w.detach()
	}
	root := j.root
	if clear(root); len(root) > maxBuffered/64 {
		root = nil
	}
	j.jobState = jobState{root: root}
	return result
}
