package analysis

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/pgn"
	"github.com/boyi-engine/boyi/internal/format/textio"
)

// A worker takes more positions at a time while it gets through them within
// quickHelping, because cores that take turns keep stealing each other's cache
// lines. Slow positions go one by one, which spreads them evenly.
const (
	maxHelping   = 32
	quickHelping = time.Millisecond
)

func (r *run) work(ctx context.Context) error {
	engine, err := newSearcher(&r.options)
	if err != nil {
		return err
	}
	defer engine.close()
	w := worker{searcher: engine, options: &r.options, request: r.options.search(), format: r.newEncoder()}
	for helping := 1; ctx.Err() == nil; {
		b, tasks, part := r.queue.take(ctx, helping)
		if b == nil {
			break
		}
		began := time.Now()
		for i := range tasks {
			if err := w.analyse(ctx, &tasks[i], part); err != nil {
				return err
			}
		}
		if helping = min(2*helping, maxHelping); time.Since(began) > quickHelping {
			helping = 1
		}
		r.done.Add(int64(len(tasks)))
		if b.pending.Add(-int64(len(tasks))) == 0 {
			close(b.finished)
			// When jobs fill the cores, the writer and reader would otherwise get
			// one only after the queue had run dry.
			runtime.Gosched()
		}
	}
	return nil
}

// worker analyses parts of tasks.
type worker struct {
	searcher
	options *Options
	request alphabeta.Request
	format  encoder

	// The parts of a review are handed out in order, so a worker only ever has
	// to play on from where it stood in the record.
	record *pgn.Game
	setup  games.Setup
	ply    int
}

// analyse returns only an error that ends the run.
func (w *worker) analyse(ctx context.Context, t *task, part int) (err error) {
	if t.rules != nil {
		w.options.equip(&w.request, t.rules.Spec)
	}
	switch {
	case t.Review != nil:
		s := &t.Review.Steps[part]
		*s, err = w.step(ctx, t, part)
		s.err = err
	case t.Err == nil:
		if err = w.position(ctx, t); err != nil {
			t.fail(err)
		}
	}
	if _, fatal := errors.AsType[startError](err); fatal {
		return err
	}
	// An interrupted search is not the result that was asked for.
	if ctx.Err() == nil && t.pending.Add(-1) == 0 {
		t.failWithSteps()
		t.output = w.format.append(t.output, t)
		// A searched game may hold large caches, and thousands of tasks are queued.
		t.setup = games.Setup{}
		t.done.Store(true)
	}
	return nil
}

func (w *worker) position(ctx context.Context, t *task) (err error) {
	text := t.entry.Text
	if t.entry.Record == nil {
		t.setup, err = t.rules.Setup(text)
	} else if t.setup, err = t.entry.Record.End(t.rules.Spec); err == nil {
		text = positionText(t.entry.Record, t.setup)
	}
	if t.Position = textio.EscapeInvalid(text); err != nil {
		return t.entry.Explain(err)
	}
	var expected answers
	if w.options.Check {
		if expected, err = readAnswers(t.entry.Expected, t.setup.Game, t.rules.Packed); err != nil {
			return err
		}
	}
	found, err := w.best(ctx, place{t.rules, t.setup, text}, w.request)
	if err != nil {
		return err
	}
	t.Result = newResult(text, t.setup.Game, found, w.format.style)
	t.Check = expected.judge(found)
	return nil
}
