package alphabeta

import (
	"sync/atomic"

	"github.com/boyi-engine/boyi/games"
)

// On a proof, threads avoid each other. All take a node's first move, since it
// usually decides; later moves that another thread is at are put off until the
// rest are done. Only nodes that outlive a poll take part, so the small ones,
// which are nearly all, pay nothing.

// question is what the solver asks of a frame's position.
type question struct {
	hash uint64
	goal games.Score
	// asked is false at the root and where moves are tried as they come, since
	// those positions have no entry.
	asked bool
	// marked is set once other threads can see that this one is here.
	marked bool
	// large is set once the question has outlived a poll.
	large bool
	// choosy is set while moves that another thread is at are put off.
	choosy bool
	// answer is another thread's result.
	answer games.Score
}

// teamwork is a worker's state while threads share a proof.
type teamwork struct {
	cooperating bool
	// leftToOthers reports that the move just tried was put off.
	leftToOthers bool
	// answeredAt, unless 0, is the ply to which a stopped worker unwinds,
	// because another thread has answered the question there.
	answeredAt int
}

// busySet holds the questions being worked on. A lost or stale mark costs only time.
type busySet [1 << 12]atomic.Uint64

func (w *worker) busyMark(hash uint64, goal games.Score) (place *atomic.Uint64, mark uint64) {
	busy := w.job.engine.busy
	return &busy[hash>>32%uint64(len(busy))], hash + uint64(goal)
}

// cooperate announces the questions on the current line, and starts unwinding
// to the first of them that another thread has answered.
func (w *worker) cooperate() {
	for ply := framesBelowRoot + 1; ply < w.ply; ply++ {
		f := &w.frames[ply]
		if !f.asked {
			continue
		}
		if known := w.table.proof(f.hash); known.lo() >= f.goal || known.hi() < f.goal {
			if f.answer = known.lo(); f.answer < f.goal {
				f.answer = known.hi()
			}
			w.stop()
			w.answeredAt = ply
			return
		}
		if place, mark := w.busyMark(f.hash, f.goal); place.Load() != mark {
			place.Store(mark)
		}
		f.marked, f.large = true, true
	}
}

func (w *worker) withdraw(f *frame) {
	place, mark := w.busyMark(f.hash, f.goal)
	place.CompareAndSwap(mark, 0)
}

// resume ends the unwinding if it has reached the answered question.
func (w *worker) resume(f *frame) games.Score {
	if w.answeredAt == w.ply {
		w.stopped, w.answeredAt = false, 0
	}
	return f.answer
}

// leaveToOthers reports whether another thread is at this question while the
// move that led here has siblings to try instead. If none is, it marks the
// question at once: threads that run in step would both enter it before a poll.
func (w *worker) leaveToOthers(f *frame) bool {
	parent := w.ply - 1
	for parent > framesBelowRoot && !w.frames[parent].asked {
		parent--
	}
	if parent > framesBelowRoot && w.frames[parent].choosy {
		place, mark := w.busyMark(f.hash, f.goal)
		w.leftToOthers = place.Swap(mark) == mark
		f.marked = !w.leftToOthers
	}
	return w.leftToOthers
}
