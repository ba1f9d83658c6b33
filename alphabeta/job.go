package alphabeta

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/boyi-engine/boyi/games"
)

// rootMove is one first move, with what the two routines know of it.
type rootMove struct {
	move games.Move
	// score is the depth-limited search's, and line follows move there.
	score games.Score
	line  []games.Move
	// lo and hi are proved bounds.
	lo, hi games.Score
	nodes  uint64
	// lineIsProved is set once line is perfect play.
	lineIsProved bool
}

// value is the estimate, corrected by what is proved.
func (r *rootMove) value() games.Score { return clamp(r.score, r.lo, r.hi) }

func (r *rootMove) narrow(lo, hi games.Score) {
	r.lo, r.hi = max(r.lo, roundUp(lo)), min(r.hi, -roundUp(-hi))
}

// roundUp returns the least value from s up that perfect play can have.
func roundUp(s games.Score) games.Score {
	switch {
	case s.Decisive():
		return s
	case s > 0:
		return games.Winning
	default:
		return 0
	}
}

// job is one call of Search or Solve.
type job struct {
	jobState
	// ended is set by any limit, and recalled while helpers must return.
	ended, recalled atomic.Bool
	// clockStart is the elapsed time from which the budget counts.
	clockStart atomic.Int64
	_          [64]byte
	nodes      atomic.Uint64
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
	// floor is a value that the best move is known to reach.
	floor games.Score
	// depth is the last iteration completed.
	depth int
	// resultOnly is set if the game's bounds give the result without a distance.
	resultOnly bool
	// confirming is set if the prover looks only at wins and losses that the
	// deepening has seen.
	confirming bool
	prepared   bool
	deepening
}

func (j *job) main() *worker { return j.engine.workers[0] }

// begin sets the job up, and reports whether there is anything to search.
func (j *job) begin(ctx context.Context, e *Engine, g games.Game, request Request) bool {
	j.jobState = jobState{engine: e, request: request, traits: games.TraitsOf(g), done: ctx.Done(), started: time.Now(), root: j.root[:0]}
	e.turnTo(g, j.traits, request.weakened() != nil)
	j.ended.Store(false)
	j.nodes.Store(0)
	j.clockStart.Store(0)
	if request.PonderHit != nil {
		j.clockStart.Store(int64(forever))
	}
	j.book = bookOf(g, &request)
	w := j.main()
	w.attach(positionOf(g, j.traits))
	j.pliesLeft = w.pliesLeft()
	j.budget = budgetOf(&request, j.pliesLeft)
	if request.Depth >= j.pliesLeft && w.tactical == nil {
		j.request.Depth = 0 // No line reaches it, so the answer is a proof.
	}
	j.prepared = j.prepare(ctx, g)
	j.listRootMoves()
	return j.prepared && len(j.root) > 0
}

func (j *job) prepare(ctx context.Context, g games.Game) bool {
	preparer, ok := g.(games.Preparer)
	if !ok {
		return true
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if allowed, ponderHit := j.budget.hard, j.request.PonderHit; allowed != forever {
		// Listing the moves must fit in the time too.
		allowed -= allowed / 4
		go func() {
			if ponderHit != nil {
				select {
				case <-ponderHit:
				case <-ctx.Done():
				}
			}
			select {
			case <-time.After(allowed):
				cancel()
			case <-ctx.Done():
			}
		}()
	}
	return preparer.Prepare(ctx) == nil
}

// listRootMoves fills root in the game's order of preference.
func (j *job) listRootMoves() {
	w, request := j.main(), &j.request
	f := &w.frames[w.ply]
	ongoing := w.game.Outcome() == games.Ongoing
	var moves []games.Move
	if ongoing && j.prepared && request.Moves == nil && request.MultiPV <= 1 && request.weakened() == nil {
		moves = w.candidates(f.moves[:0])
	} else {
		moves = w.game.Moves(f.moves[:0])
	}
	if request.Moves != nil {
		allowed := slices.Sorted(slices.Values(request.Moves))
		moves = slices.DeleteFunc(moves, func(m games.Move) bool {
			_, found := slices.BinarySearch(allowed, m)
			return !found
		})
	}
	if len(moves) == 0 {
		return
	}
	lo, hi := -games.Won+1, games.Won-1
	if !j.prepared {
		j.root, j.wanted = append(j.root, rootMove{move: moves[0], lo: lo, hi: hi}), 1
		return
	}
	// Players may go on after a draw by rule, so at the root it settles nothing.
	if w.goalBounder != nil {
		w.goalBounder.BoundsFor(0) // The ranks must not depend on an earlier search's goal.
	}
	if ongoing && (w.bounder != nil || w.inBook()) && request.weakened() == nil {
		lo, hi = w.known()
		lo, hi = roundUp(lo), -roundUp(-hi)
	}
	if j.floor = -infinity; request.Moves == nil {
		j.floor = lo
	}
	j.resultOnly = lo == games.Winning || hi == -games.Winning
	if cap(f.moves) < len(moves) && len(moves) <= longList {
		w.hold(f, moves)
	}
	ranks := slices.Grow(f.ranks[:0], len(moves))[:len(moves)]
	w.rank(moves, ranks)
	order := slices.Grow(f.order[:0], len(moves))
	for i, rank := range ranks {
		order = append(order, ticketOf(rank, i))
	}
	slices.Sort(order)
	j.root = slices.Grow(j.root, len(moves))
	for _, t := range slices.Backward(order) {
		j.root = append(j.root, rootMove{move: moves[t.index()], score: noEval, lo: -games.Won + 1, hi: min(hi, games.Won-1)})
	}
	j.wanted = min(max(request.MultiPV, 1), len(j.root))
	if w.inBook() {
		for i := range j.root {
			j.root[i].narrow(w.knownAfter(j.root[i].move))
		}
	}
}

func sortByScore(root []rootMove) {
	slices.SortStableFunc(root, func(a, b rootMove) int { return cmp.Compare(b.score, a.score) })
}

// promote moves root[from] up to index to, keeping the order of the others.
func promote(root []rootMove, from, to int) {
	moved := root[from]
	copy(root[to+1:from+1], root[to:from])
	root[to] = moved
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
