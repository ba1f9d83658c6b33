package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/lines"
)

const (
	// Waiting queries may weigh backlogBytes together, each its length and
	// queryBytes more, and so may unread answers. Past that, Serve waits.
	backlogBytes = 64 << 20
	queryBytes   = 1 << 9
	// staleBytes of unread answers make partial results pointless.
	staleBytes = 1 << 20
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
	if options.Engine != nil {
		return fmt.Errorf("%w: the service takes no other engine", ErrOptions)
	}
	options.HashMB = cmp.Or(options.HashMB, alphabeta.DefaultHashMB) // Queries bring their own limits.
	options, err := options.resolved()
	if err != nil {
		return err
	}
	defer options.close()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	s := &server{
		options: options, outbox: newOutbox(), open: map[string]*query{},
		backlog: semaphore.NewWeighted(backlogBytes), waiting: make(chan *query, backlogBytes/queryBytes),
	}
	var workers, writer sync.WaitGroup
	writer.Go(func() { s.outbox.deliver(w, cancel) })
	for range options.Jobs {
		workers.Go(func() {
			if err := s.work(ctx); err != nil {
				cancel(err)
			}
		})
	}
	readErr := make(chan error, 1)
	go func() { readErr <- s.read(ctx, r) }()
	select {
	case err = <-readErr:
	case <-ctx.Done():
	}
	s.close()
	workers.Wait()
	s.outbox.close()
	writer.Wait()
	return cmp.Or(context.Cause(ctx), err)
}

type server struct {
	options Options
	backlog *semaphore.Weighted
	waiting chan *query
	outbox  *outbox

	// mu guards the rest, so that an id is free again just as its answer is sent.
	mu     sync.Mutex
	open   map[string]*query
	closed bool
}

func (s *server) read(ctx context.Context, r io.Reader) error {
	for source := lines.NewReader(s.options.encoding.Decode(r)); ctx.Err() == nil; {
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
		} else {
			s.outbox.waitUntilBelow(backlogBytes)
		}
		q.line = line.Number
		if err == nil && q.action == actionState {
			s.outbox.put(s.state(q).endLine()) // It never waits behind a search.
			continue
		}
		s.accept(q, err)
	}
	return nil
}

func (s *server) accept(q *query, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
	case err != nil:
		s.outbox.put(q.failure(err).endLine())
	case q.action != actionAnalyze:
		var cancelled int64
		if target := s.open[q.target]; q.action == actionCancelAll {
			cancelled = s.cancelEach(func(*query) bool { return true })
		} else if target != nil {
			cancelled = 1
			s.cancel(target)
		}
		s.outbox.put(q.answer(nil, true).text("action", q.action).number("count", cancelled).endLine())
	case s.open[q.id] != nil:
		s.backlog.Release(q.weight)
		s.outbox.put(q.failure(&fieldError{"id", errors.New("an unanswered query has it already")}).endLine())
	default:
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
	if q.stop != nil {
		q.stop()
		return
	}
	q.withdrawn = true
	delete(s.open, q.id)
	s.outbox.put(q.unbegun().endLine())
}

// begin makes q the query that stop ends, unless it has been withdrawn.
func (s *server) begin(q *query, stop context.CancelFunc) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	q.stop = stop
	return !q.withdrawn
}

func (s *server) finish(q *query, answer object) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.open, q.id)
	s.outbox.put(answer.endLine())
}

func (s *server) work(ctx context.Context) error {
	engine, err := newCore(&s.options)
	if err != nil {
		return err
	}
	defer engine.close()
	var answer object
	for q := range s.waiting {
		s.outbox.waitUntilBelow(backlogBytes)
		s.backlog.Release(q.weight)
		ctx, stop := context.WithCancel(ctx)
		if s.begin(q, stop) {
			answer = s.search(ctx, engine, q, answer[:0])
			s.finish(q, answer)
		}
		stop()
	}
	return nil
}

// search appends q's final answer to buf.
func (s *server) search(ctx context.Context, engine core, q *query, buf []byte) object {
	if ctx.Err() != nil {
		return q.unbegun()
	}
	g, request, err := q.search(&s.options)
	if err != nil {
		return q.failure(err)
	}
	report := func(root games.Game, found alphabeta.Result, final bool) object {
		result := newResult(q.position, root, found, games.Plain)
		return q.answer(buf, final).result(&result, q.request.MultiPV > 1)
	}
	if q.stream {
		root := g.Clone()
		request.Progress = func(found alphabeta.Result) {
			if s.outbox.size() < staleBytes {
				s.outbox.put(report(root, found, false).endLine())
			}
		}
	}
	engine.solve = q.request.Solve
	answer := report(g, engine.fresh(ctx, g, request), true)
	if err := s.options.tableDamage(); err != nil {
		return q.failure(err)
	}
	if ctx.Err() != nil {
		return answer.raw("cancelled", "true")
	}
	return answer
}

func (q *query) answer(buf []byte, final bool) object {
	return openObject(buf).raw("id", cmp.Or(q.id, "null")).raw("final", strconv.FormatBool(final))
}

// unbegun answers a query that was cancelled before its search.
func (q *query) unbegun() object { return q.answer(nil, true).raw("cancelled", "true") }

func (q *query) failure(err error) object {
	answer := q.answer(nil, true).number("line", int64(q.line)).text("error", err.Error())
	if located, ok := errors.AsType[*fieldError](err); ok {
		return answer.text("field", located.field)
	}
	return answer
}
