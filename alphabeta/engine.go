// Package alphabeta is one alpha-beta core for every game.
//
// An [Engine] has two routines that share a transposition table, move ordering,
// threads and limits. [Engine.Search] deepens a principal-variation search, and
// spends part of its time on a proof. [Engine.Solve] asks null-window questions
// until the value is exact, and prunes nothing that could change it.
//
// The core knows a game only through [games.Game] and the optional capabilities
// beside it.
package alphabeta

import (
	"context"
	"fmt"
	"reflect"
	"runtime"
	"unsafe"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/searchkit/tablemem"
)

// Bounds and defaults of [Options].
const (
	DefaultHashMB = 64
	MaxHashMB     = 1 << 17
	MaxThreads    = 256
)

const bucketsPerMB = 1 << 20 / int(unsafe.Sizeof(bucket{}))

// Options size an [Engine]. The zero value is one thread and DefaultHashMB.
type Options struct {
	// HashMB is the size that the transposition table may grow to. On one
	// thread it starts at 64 KB, and grows when a search fills it. In a game
	// without an evaluation, half of it is for the Monte-Carlo trees.
	HashMB int
	// Threads is the number of goroutines that search. Those beyond the cores
	// that Go may use are left out: they would only keep the first from its move.
	Threads int
}

// Engine searches one position at a time, and remembers what it learned until
// it is cleared or given another game. It is not safe for concurrent use.
//
// On one thread, and without a limit of time, equal calls after New or Clear
// give equal results.
type Engine struct {
	table table
	// buckets is the size of the hash, which the table may share with trees.
	buckets int
	workers []*worker
	busy    *busySet
	// gameType and rules identify the game that the table's keys belong to.
	gameType reflect.Type
	rules    string
	// network is the one that their scores came from, and params that game's own.
	network *nnue.Network
	params  parameters
	// searches counts the calls since the last Clear.
	searches uint64
	// lastProved is set if the last of them ruled out a win or a loss.
	lastProved bool
	job        job
}

// New returns an engine, or an error if an option is out of range or the table
// does not fit in the machine. It takes no time: see [Engine.Warm].
func New(options Options) (*Engine, error) {
	if options.HashMB == 0 {
		options.HashMB = DefaultHashMB
	}
	if options.HashMB < 1 || options.HashMB > MaxHashMB {
		return nil, fmt.Errorf("hash size %d MB is not between 1 and %d", options.HashMB, MaxHashMB)
	}
	if options.Threads < 0 || options.Threads > MaxThreads {
		return nil, fmt.Errorf("%d threads is not between 1 and %d", options.Threads, MaxThreads)
	}
	if have := tablemem.MachineBytes() >> 20; uint64(options.HashMB) > have {
		return nil, fmt.Errorf("a table of %d MB does not fit in this machine's %d MB", options.HashMB, have)
	}
	return newEngine(options.HashMB*bucketsPerMB, min(max(options.Threads, 1), cores, runtime.GOMAXPROCS(0))), nil
}

// cores heeds a container's CPU quota, which NumCPU does not. It is read at the
// start, since a program may raise GOMAXPROCS to keep a thread for its input.
var cores = min(runtime.NumCPU(), runtime.GOMAXPROCS(0))

func newEngine(buckets, threads int) *Engine {
	e := &Engine{buckets: buckets, workers: make([]*worker, threads)}
	e.table.init(buckets)
	e.table.mayWait = e.job.mayWait
	if threads > 1 {
		e.table.shared = true
		e.busy = new(busySet)
	}
	for i := range e.workers {
		e.workers[i] = &worker{id: i, job: &e.job}
		e.workers[i].small.init(smallBuckets)
	}
	return e
}

// Search returns the best lines that it finds within the request's limits, or
// by the time ctx ends. It returns early once they are all proved. If g has a
// move to make, the result has one. It leaves g as it was.
//
// A game without an evaluation or a network is played by Monte-Carlo tree
// search, unless the request has a Depth or a Mate. Each move of a playout then
// counts as a node, the depth is the length of the best line, and a score stands
// for a share of the points, as eval.Expectation reads it.
func (e *Engine) Search(ctx context.Context, g games.Game, request Request) Result {
	if request.weakened() != nil {
		return e.run(ctx, g, request, (*job).playWeakly)
	}
	return e.run(ctx, g, request, (*job).play)
}

// Solve proves the value of the best lines, with the exact distance to a win
// or loss. If a limit or ctx ends it first, each [Line] says how much is proved.
// It leaves g as it was.
//
// Where a game's bounds give the result but no distance, as a nim-sum does,
// Solve looks for the distance only briefly, unless the request sets a limit of
// nodes or time.
func (e *Engine) Solve(ctx context.Context, g games.Game, request Request) Result {
	request.Skill, request.Tablebase = nil, nil
	return e.run(ctx, g, request, (*job).solve)
}

// Prove answers the one question whether g is worth at least goal, which costs
// a fraction of [Engine.Solve]: goal 1 asks for any win, 0 for at least a draw,
// games.WinIn(9) for a win within nine plies. The answer is in the first line's
// AtLeast and AtMost, and a move that reaches goal is its first. Of the limits,
// Depth does not apply. It leaves g as it was.
func (e *Engine) Prove(ctx context.Context, g games.Game, goal games.Score, request Request) Result {
	request.Skill, request.Tablebase, request.MultiPV = nil, nil, 1
	return e.run(ctx, g, request, func(j *job) {
		if !j.acceptDraw() {
			j.proveGoal(j.root, clamp(goal, -games.Won, games.Won), unlimited)
		}
	})
}

func (e *Engine) run(ctx context.Context, g games.Game, request Request, routine func(*job)) Result {
	defer runtime.KeepAlive(e)
	j := &e.job
	if j.begin(ctx, e, g, request) {
		routine(j)
	}
	return j.finish()
}

// turnTo readies the table for a search of g. Weak play starts afresh, so that
// its mistakes do not depend on what deeper searches found.
func (e *Engine) turnTo(g games.Game, traits games.Traits, network *nnue.Network, weak bool) {
	gameType := reflect.TypeOf(g)
	otherGame := gameType != e.gameType || traits.Rules != e.rules
	if otherGame {
		e.params = parametersOf(g)
	}
	if otherGame || network != e.network || weak {
		e.Clear()
		e.gameType, e.rules, e.network = gameType, traits.Rules, network
	}
	e.searches++
	e.table.age = e.searches % ages
}

// Clear forgets everything learned. Its cost follows the work done since the
// last Clear, not the size of the table.
func (e *Engine) Clear() {
	e.table.clear()
	e.searches, e.lastProved = 0, false
	for _, w := range e.workers {
		w.forget()
	}
}

// Warm claims the whole table's memory from the system, which the first long
// search would otherwise do on its own clock. That can take a second for each
// GB. If ctx ends first, the next call goes on from there. It changes no result.
func (e *Engine) Warm(ctx context.Context) {
	e.table.warm(func() bool {
		runtime.Gosched() // Whatever would end ctx may need this processor.
		return ctx.Err() == nil
	})
}

// HashFull returns the thousandths of the table that the latest search filled.
// It may be called from [Request.Progress].
func (e *Engine) HashFull() int { return e.table.permille() }

// Close frees the table at once. The engine must not be used afterwards.
func (e *Engine) Close() { e.table.free() }
