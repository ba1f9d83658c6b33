package alphabeta

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

// job is one call of Search or Solve.
type job struct {
	jobState
	// ended is set by any limit, and recalled while helpers must return.
	ended, recalled atomic.Bool
	// clockStart is the elapsed time from which the budget counts.
	clockStart    atomic.Int64
	_             [64]byte
	nodes         atomic.Int64
	tablebaseHits atomic.Int64
	// params are the game's, with the request's changes.
	params parameters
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
	// tablebase is probed inside the search.
	tablebase games.Tablebase

	root []rootMove
	// wanted is the number of lines to report.
	wanted    int
	pliesLeft int
	// known bounds the position's value before any search.
	known struct{ lo, hi games.Score }
	// static is its evaluation, or noEval until that is asked for.
	static games.Score
	// cut is set if root lacks moves, which time or endgame tables have left out.
	cut bool
	// depth is the last iteration completed.
	depth int
	// confirming is set if the prover looks only at wins and losses that the
	// deepening has seen.
	confirming bool
	prepared   bool
	// playingOn is set if a rule has drawn the game. Players may go on, so there
	// are lines to find, but they prove nothing about the result.
	playingOn bool
	// depthGiven is set if the request had a depth, even one that no line reaches.
	depthGiven bool
	handicap   handicap
	deepening
}

func (j *job) main() *worker { return j.engine.workers[0] }

// resultOnly reports that the game's bounds give the result without a distance.
func (j *job) resultOnly() bool { return j.known.lo == games.Winning || j.known.hi == -games.Winning }

// begin sets the job up, and reports whether there is anything to search.
func (j *job) begin(ctx context.Context, e *Engine, g games.Game, request Request) bool {
	j.jobState = jobState{engine: e, request: request, traits: games.TraitsOf(g), done: ctx.Done(), started: time.Now(), root: j.root[:0], static: noEval}
	network := request.Network
	if own, ok := g.(nnue.Networked); ok && (network == nil || !network.Fits(g)) {
		network = own.Network()
	}
	e.turnTo(g, j.traits, network, request.weakened() != nil)
	j.params = e.params
	j.params.set(request.Parameters)
	if request.weakened() == nil && request.Mate <= 0 {
		j.tablebase = request.Tablebase
	}
	j.tablebaseHits.Store(0)
	j.ended.Store(false)
	j.nodes.Store(0)
	j.clockStart.Store(0)
	if request.PonderHit != nil {
		j.clockStart.Store(int64(forever))
	}
	j.book = bookOf(g, &request)
	p, w := positionOf(g, j.traits), j.main()
	j.pliesLeft = p.pliesLeft()
	j.budget = budgetOf(&request, j.pliesLeft, j.params.ClockMoves)
	j.depthGiven = request.Depth > 0
	w.attach(p)
	e.shareHash(w.hasEvaluation())
	// Once threads share the table, it cannot grow.
	e.table.expectSearch()
	for growing := e.table.shared; growing; {
		growing = e.table.grow()
	}
	if request.Depth >= j.pliesLeft && w.tactical == nil {
		j.request.Depth = 0 // No line reaches it, so the answer is a proof.
	}
	if j.prepared = j.prepare(ctx, g); j.prepared {
		j.listRootMoves()
		if len(j.root) > 0 && !j.playingOn {
			j.rankByTablebase()
		}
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
	if now-time.Duration(j.clockStart.Load()) >= j.budget.hard || j.handicap.spent(j.nodes.Load(), now) {
		j.ended.Store(true)
	}
	return now
}

// slowPage is how long a virtual machine can take to supply one huge page.
const slowPage = 6 * time.Millisecond

// mayWait reports whether the job has time to wait for a page of memory.
func (j *job) mayWait() bool {
	now := j.checkTime()
	used := max(now-time.Duration(j.clockStart.Load()), 0)
	return !j.ended.Load() && used+slowPage <= j.budget.hard/2
}

// outOfTime reports whether a limit has ended the job, or the soft limit times
// factor has passed. Time spent pondering counts towards the soft limit, as the
// thought it bought is the same.
func (j *job) outOfTime(factor float64) bool {
	now := j.checkTime()
	return j.ended.Load() || j.budget.soft != forever && j.clockStart.Load() != int64(forever) && now >= j.budget.scaled(factor) ||
		j.request.EnoughNodes > 0 && j.main().nodes >= j.request.EnoughNodes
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
