package protocol

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
)

const (
	// noMove is the move that stands for none.
	noMove     = "0000"
	noBestmove = "bestmove " + noMove + "\n"
)

// plan is the slow work that a command asks for.
type plan struct {
	// run does the work, and returns its last report and the bestmove line.
	// They are apart because the second may have to be held back.
	run func(*search) (report, bestmove string)
	// bounded is set if the work is sure to end by itself.
	bounded bool
	// size is the length of the text that it holds.
	size int
}

// answer returns the plan that only prints.
func answer(report, bestmove string) plan {
	return plan{bounded: true, run: func(*search) (string, string) { return report, bestmove }}
}

// search is a plan that is waiting or running.
type search struct {
	ctx    context.Context
	cancel context.CancelFunc
	out    *output
	core   *core
	// hit is closed by "ponderhit", and is nil unless the search ponders.
	hit chan struct{}
	// over is set before the last line is printed, so that a client's next
	// command cannot find the search still going.
	over atomic.Bool

	// The reading goroutine's view.
	bounded, pondering bool
}

func (x *search) live() bool { return !x.over.Load() && x.ctx.Err() == nil }

func (s *session) goCommand(o order) {
	switch {
	case s.refused == nil:
		s.start(s.subject.plan(o, s.settings), o)
	case o.perft:
		s.start(answer(errorLine(s.refused), ""), o)
	default:
		s.start(answer(errorLine(s.refused), noBestmove), o)
	}
}

func (s *session) evaluate() {
	if s.refused != nil {
		s.say(errorLine(s.refused))
		return
	}
	s.start(s.subject.evaluation(s.settings), order{})
}

// start queues p, to be run as o says.
func (s *session) start(p plan, o order) {
	s.endUnbounded()
	for len(s.searches) > 0 && s.searches[0].over.Load() {
		s.searches[0], s.searches = nil, s.searches[1:]
	}
	x := &search{out: s.out, core: s.core, bounded: p.bounded && !o.infinite, pondering: o.ponder}
	x.ctx, x.cancel = context.WithCancel(s.ctx)
	if o.ponder {
		x.hit = make(chan struct{})
	}
	s.searches = append(s.searches, x)
	s.queue.add(task{slow: true, size: p.size, run: func() {
		defer x.cancel()
		x.out.print(errorLine(o.problem))
		report, bestmove := p.run(x)
		if o.infinite || o.ponder {
			x.out.print(report)
			report = ""
			x.hold(o.infinite)
		}
		x.over.Store(true)
		x.out.print(report + bestmove)
	}})
}

// hold sleeps until the search may give its move.
func (x *search) hold(infinite bool) {
	release := x.hit
	if infinite {
		release = nil
	}
	select {
	case <-x.ctx.Done():
	case <-release:
	}
}

// searching reports whether a search that nobody has stopped is under way.
func (s *session) searching() bool { return slices.ContainsFunc(s.searches, (*search).live) }

// unbounded returns the search that will go on until it is ended, or nil. It
// is the last task queued, since any later one would have ended it.
func (s *session) unbounded() *search {
	if len(s.searches) == 0 {
		return nil
	}
	if x := s.searches[len(s.searches)-1]; x.live() && (x.pondering || !x.bounded) {
		return x
	}
	return nil
}

func (s *session) endUnbounded() {
	if x := s.unbounded(); x != nil {
		x.cancel()
	}
}

func (s *session) stop() {
	for _, x := range s.searches {
		x.cancel()
	}
	s.searches = nil
}

func (s *session) ponderHit() {
	if x := s.unbounded(); x != nil && x.pondering {
		x.pondering = false
		close(x.hit)
	}
}

// errStopped is reported for work that has no partial result to give.
var errStopped = errors.New("stopped before the end")
