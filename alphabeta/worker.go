package alphabeta

import (
	"math"

	"github.com/boyi-engine/boyi/games"
)

const (
	// maxPly is the longest line that a search follows.
	maxPly = 512
	// framesBelowRoot lets a node look two plies back without a test.
	framesBelowRoot = 2
	// maxBuffered caps the moves held along one line, and so a worker's
	// memory, in games where a position can have a million.
	maxBuffered = 1 << 19
	// unlimited is a budget of work that never runs out.
	unlimited = math.MaxInt64
)

// frame is a worker's state at one ply of the current line.
type frame struct {
	moveBuffers
	// played is the move being searched from here, or NoMove for a null move.
	played games.Move
	// side flips whenever the turn changes.
	side uint8

	// The depth-limited search's part.
	line       []games.Move
	eval       games.Score
	killer     games.Move
	excluded   games.Move
	extensions int
	tried      [maxTried]games.Move

	// The solver's part.
	question
}

// worker is one thread's search of its own copy of the game.
type worker struct {
	position
	id    int
	job   *job
	table *table

	frames   []frame
	ply      int
	buffered int
	history  history
	// learns is set where history orders moves better than the game alone.
	learns    bool
	rootDepth int
	selDepth  int
	// lastBookPly is the last ply at which the book may have the position.
	lastBookPly int
	// drawsByRule counts draws that depend on the path taken.
	drawsByRule uint64
	// salt keeps apart proofs that hold only after one history of the game.
	salt uint64
	// These are arguments of foresee, which would escape from its stack.
	nextMove [1]games.Move
	nextKey  [1]uint64

	meter
	nearby
	teamwork
}

// attach points w at a new position, ready to count from zero.
func (w *worker) attach(p position) {
	w.position = p
	if w.frames == nil {
		w.frames = make([]frame, framesBelowRoot+maxPly+2)
	}
	w.ply, w.selDepth = framesBelowRoot, framesBelowRoot
	for i := range framesBelowRoot + 1 {
		f := &w.frames[i]
		f.played, f.eval, f.killer, f.excluded = games.NoMove, noEval, games.NoMove, games.NoMove
	}
	w.learns = p.ranker == nil || p.tactical != nil
	if w.learns {
		w.history.reserve(p.tactical != nil)
	}
	if w.near.buckets == nil {
		w.near.init(make([]bucket, nearBuckets))
	}
	if w.table = &w.job.engine.table; w.job.nearOnly {
		w.table = &w.near
	}
	w.near.age, w.lastPly = w.job.engine.table.age, w.ply+p.pliesLeft()
	if w.lastBookPly = 0; w.job.book != nil && p.finite != nil {
		w.lastBookPly = w.lastPly - w.job.book.LeastPliesLeft()
	}
	w.salt = 0
	if p.drawRules != nil {
		w.salt = hashOf(hashOf(w.job.engine.searches) >> 1)
	}
	w.meter = meter{interval: firstInterval}
}

// detach lets go of the game, and of buffers that an unusual one blew up.
func (w *worker) detach() {
	w.position = position{}
	if w.buffered > maxBuffered/4 {
		w.frames, w.buffered = nil, 0
	}
}

func (w *worker) forget() {
	w.history.clear()
	w.forgetNearby()
}

// height is the distance from the root.
func (w *worker) height() int { return w.ply - framesBelowRoot }

// foresee starts loading the estimate of the position after m.
func (w *worker) foresee(m games.Move) {
	if w.forecaster != nil {
		w.nextMove[0] = m
		w.forecaster.KeysAfter(w.nextMove[:], w.nextKey[:])
		w.table.prefetchOne(estimateHash(w.nextKey[0]))
	}
}

// play makes m and reports whether the same side moves again.
func (w *worker) play(m games.Move) (again bool) {
	f := &w.frames[w.ply]
	f.played = m
	w.ply++
	side := f.side
	if w.turner == nil {
		w.game.Play(m)
	} else {
		mover := w.turner.Turn()
		w.game.Play(m)
		again = w.turner.Turn() == mover
	}
	if !again {
		side ^= 1
	}
	w.frames[w.ply].side = side
	return again
}

func (w *worker) undo(m games.Move) {
	w.ply--
	w.game.Undo(m)
}
