package alphabeta

import (
	"runtime"
	"time"
)

const (
	// A worker looks at the clock about once per pollPeriod, however slow its
	// game is: the work between looks adapts, from firstInterval.
	pollPeriod    = 100 * time.Microsecond
	firstInterval = 8
	maxInterval   = 4096
	// yieldPeriod is how long a search keeps a browser's only thread.
	yieldPeriod = 50 * time.Millisecond
)

// meter counts a worker's effort and says when it must stop. Work is nodes,
// plus a charge for very long move lists. A budget of work or nodes ends at the
// same node however often the clock is read, which keeps searches repeatable.
type meter struct {
	nodes int64
	// fuel is the work left until the next poll, out of granted.
	fuel, granted int64
	interval      int64
	work, budget  int64
	published     int64
	polledWork    int64
	polledAt      time.Duration
	yieldedAt     time.Duration
	// stopped makes the search unwind; every score is then meaningless.
	stopped bool
	// outgrown says that it stopped because a line was too long or too wide.
	outgrown bool
}

// visit counts a node, and reports whether the search may go on.
func (w *worker) visit() bool {
	if w.fuel <= 0 && !w.poll() {
		return false
	}
	w.fuel--
	w.nodes++
	return true
}

// toil is visit for work that is no node.
func (w *worker) toil() bool {
	w.fuel--
	return w.fuel >= 0 || w.poll()
}

// spent returns all the work done since the job began.
func (m *meter) spent() int64 { return m.work + m.granted - m.fuel }

// allow starts a stretch of search that may do this much work.
func (w *worker) allow(work int64) {
	w.settle()
	w.budget = w.work + min(work, unlimited-w.work)
	w.stopped, w.outgrown, w.answeredAt = false, false, 0
	if w.work-w.polledWork < w.interval {
		w.refuel()
	}
}

// expectSlowNodes makes the next poll come soon, since a game's evaluation may
// cost far more than all that the solver asks of it.
func (w *worker) expectSlowNodes() {
	w.settle()
	w.interval = min(w.interval, firstInterval)
}

// settle books the work and nodes since the last poll.
func (w *worker) settle() {
	w.work, w.granted, w.fuel = w.spent(), 0, 0
	w.job.nodes.Add(w.nodes - w.published)
	w.published = w.nodes
}

func (w *worker) refuel() {
	j := w.job
	fuel := min(w.polledWork+w.interval, w.budget) - w.work
	if limit := j.request.Nodes; limit > 0 {
		left := limit - min(limit, j.nodes.Load())
		if left == 0 {
			j.ended.Store(true)
		}
		fuel = min(fuel, left)
	}
	if fuel <= 0 || j.ended.Load() || j.recalled.Load() {
		w.stop()
		return
	}
	w.fuel, w.granted = fuel, fuel
}

func (w *worker) stop() {
	w.settle()
	w.stopped, w.answeredAt = true, 0
}

// poll reports whether the search may go on, and if so refuels it.
func (w *worker) poll() bool {
	if w.stopped {
		return false
	}
	w.settle()
	now := w.job.checkTime()
	switch since := now - w.polledAt; {
	case since < pollPeriod/2:
		w.interval = min(2*w.interval, maxInterval)
	case since > 2*pollPeriod:
		w.interval = max(w.interval*int64(pollPeriod)/int64(since), 1)
	}
	w.polledAt, w.polledWork = now, w.work
	if runtime.GOOS == "js" && now-w.yieldedAt > yieldPeriod {
		time.Sleep(time.Millisecond) // Only a real sleep lets input and timers in.
		w.yieldedAt = now
	}
	if w.refuel(); !w.stopped && w.cooperating {
		w.cooperate()
	}
	return !w.stopped
}
