package analysis

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/lines"
)

// Waiting queries may weigh backlogBytes together, each its length and
// queryBytes more. Past that, Serve reads no further until some are answered.
const (
	backlogBytes = 64 << 20
	queryBytes   = 1 << 10
)

// Serve answers queries, a JSON object a line, with JSON objects, a line each.
// Options.Jobs queries run side by side, and Options.Request is for those that
// set no limit. Every line gets exactly one answer with "final":true, in the
// order in which they finish. docs/analysis.md lists the fields.
//
// At the end of r, Serve finishes the queries that have limits, cancels the
// rest and returns nil. If ctx ends it cancels all, and may leave a Read of r
// waiting.
func Serve(ctx context.Context, r io.Reader, w io.Writer, options Options) error {
	options.HashMB = cmp.Or(options.HashMB, alphabeta.DefaultHashMB) // Queries bring their own limits.
	options, err := options.resolved()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	s := &server{
		options: options, w: w, fail: cancel, open: map[string]*query{},
		backlog: semaphore.NewWeighted(backlogBytes), waiting: make(chan *query, backlogBytes/queryBytes),
	}
	var workers sync.WaitGroup
	for range options.Jobs {
		workers.Go(s.work)
	}
	readErr := make(chan error, 1)
	go func() { readErr <- s.read(ctx, r) }()
	select {
	case err = <-readErr:
	case <-ctx.Done():
	}
	s.close()
	workers.Wait()
	return cmp.Or(context.Cause(ctx), err)
}

type server struct {
	options Options
	fail    context.CancelCauseFunc
	backlog *semaphore.Weighted
	waiting chan *query

	// mu guards the rest, so that an id is free again just as its answer is written.
	mu     sync.Mutex
	w      io.Writer
	open   map[string]*query
	closed bool
}

func (s *server) read(ctx context.Context, r io.Reader) error {
	source := lines.NewReader(r)
	for {
		line, err := source.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if !line.TooLong && strings.TrimSpace(line.Text) == "" {
			continue
		}
		q, err := parseQuery(line.Text, s.options.Request)
		if err = cmp.Or(line.Err(), err); err == nil && q.action == actionAnalyze {
			q.weight = int64(len(line.Text) + queryBytes)
			if err := s.backlog.Acquire(ctx, q.weight); err != nil {
				return err
			}
		}
		q.line = line.Number
		s.accept(ctx, q, err)
	}
}

func (s *server) accept(ctx context.Context, q *query, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
	case err != nil:
		s.send(q.failure(err))
	case q.action != actionAnalyze:
		var cancelled int64
		if target := s.open[q.target]; q.action == actionCancelAll {
			cancelled = s.cancelEach(func(*query) bool { return true })
		} else if target != nil {
			cancelled = 1
			s.cancel(target)
		}
		s.send(q.answer(true).text("action", q.action).number("count", cancelled))
	case s.open[q.id] != nil:
		s.backlog.Release(q.weight)
		s.send(q.failure(&fieldError{"id", errors.New("an unanswered query has it already")}))
	default:
		q.ctx, q.cancel = context.WithCancel(ctx)
		s.open[q.id] = q
		s.waiting <- q // The backlog's weight leaves room.
	}
}

// close takes no more queries, and cancels those that would never end.
func (s *server) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	s.cancelEach(func(q *query) bool { return q.infinite })
	close(s.waiting)
}

func (s *server) cancelEach(chosen func(*query) bool) (count int64) {
	for _, q := range s.open {
		if chosen(q) {
			s.cancel(q)
			count++
		}
	}
	return count
}

// cancel answers a waiting query at once; a running one is its worker's to answer.
func (s *server) cancel(q *query) {
	if q.cancel(); !q.started {
		q.started = true
		s.finish(q, q.answer(true).raw("cancelled", "true"))
	}
}

func (s *server) finish(q *query, answer object) {
	q.cancel()
	delete(s.open, q.id)
	s.send(answer)
}

func (s *server) send(answer object) {
	if _, err := s.w.Write(answer.endLine()); err != nil {
		s.fail(err)
	}
}

func (s *server) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

func (s *server) work() {
	engine, err := newSearcher(&s.options)
	if err != nil {
		s.fail(err)
		return
	}
	defer engine.Close()
	for q := range s.waiting {
		s.backlog.Release(q.weight)
		var answered bool
		if s.locked(func() { answered, q.started = q.started, true }); !answered {
			answer := s.search(engine, q)
			s.locked(func() { s.finish(q, answer) })
		}
	}
}

func (s *server) search(engine searcher, q *query) object {
	g, request, err := q.setUp(&s.options)
	if err != nil {
		return q.failure(err)
	}
	report := func(root games.Game, found alphabeta.Result, final bool) object {
		result := newResult(q.position, root, found, games.Plain)
		return q.answer(final).result(&result, request.MultiPV > 1)
	}
	if q.stream {
		root := g.Clone()
		request.Progress = func(found alphabeta.Result) {
			answer := report(root, found, false)
			s.locked(func() { s.send(answer) })
		}
	}
	answer := report(g, engine.fresh(q.ctx, g, q.request.Solve, request), true)
	if q.ctx.Err() != nil {
		return answer.raw("cancelled", "true")
	}
	return answer
}

func (q *query) answer(final bool) object {
	return openObject(make([]byte, 0, 512)).raw("id", cmp.Or(q.id, "null")).raw("final", strconv.FormatBool(final))
}

func (q *query) failure(err error) object {
	answer := q.answer(true).number("line", int64(q.line)).text("error", err.Error())
	if located := new(fieldError); errors.As(err, &located) {
		return answer.text("field", located.field)
	}
	return answer
}
