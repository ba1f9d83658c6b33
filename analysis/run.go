package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/boyi-engine/boyi/internal/positions"
)

// flushInterval is how long a finished result may wait for the rest of its batch.
const flushInterval = 50 * time.Millisecond

// A worker takes more positions at a time while it gets through them within
// quickHelping, because cores that take turns keep stealing each other's cache
// lines. Slow positions go one by one, which spreads them evenly.
const (
	maxHelping   = 32
	quickHelping = time.Millisecond
)

// Each analyses the inputs and calls visit with each record, in input order and
// on the calling goroutine. A bad line or game is a record like any other.
//
// It ends early if visit fails, an input cannot be read or ctx ends. The
// summary then counts the records visited; interrupted searches are dropped.
func Each(ctx context.Context, inputs []Input, options Options, visit func(Record) error) (Summary, error) {
	r, err := newRun(inputs, options, "")
	if err != nil {
		return Summary{}, err
	}
	r.visit = visit
	return r.run(ctx)
}

// Write is like [Each], but writes the records to w as they become ready.
func Write(ctx context.Context, w io.Writer, format Format, inputs []Input, options Options) (Summary, error) {
	r, err := newRun(inputs, options, cmp.Or(format, Text))
	if err != nil {
		return Summary{}, err
	}
	r.write = func(output []byte, _ checkpoint) error {
		_, err := w.Write(output)
		return err
	}
	return r.run(ctx)
}

// run is one pass over the inputs: a goroutine reads, Jobs of them analyse, and
// the caller's writes.
type run struct {
	options Options
	inputs  []Input
	format  Format
	// visit and write receive the results; either may be nil.
	visit func(Record) error
	write func(output []byte, after checkpoint) error
	// resumable is set if the input is digested; start is where to go on from.
	resumable bool
	start     checkpoint

	queue *queue
	// done counts the parts analysed, and total those that there are, or is -1.
	done, total atomic.Int64
	// reached and output belong to the writer.
	reached checkpoint
	output  []byte
}

func newRun(inputs []Input, options Options, format Format) (*run, error) {
	options, err := options.resolved()
	if err != nil {
		return nil, err
	}
	if format != "" {
		if format, err = ParseFormat(string(format)); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrOptions, err)
		}
	}
	// A misspelt name should not wait for the hours that earlier files take.
	for _, in := range inputs {
		if !in.isFile() {
			continue
		}
		if info, err := os.Stat(in.Name); err != nil {
			return nil, err
		} else if info.IsDir() {
			return nil, fmt.Errorf("%s is a folder, not a file", in.Name)
		}
	}
	return &run{options: options, inputs: inputs, format: format, queue: newQueue(options.Jobs)}, nil
}

func (r *run) run(ctx context.Context) (Summary, error) {
	began := time.Now()
	ctx, cancel := context.WithCancelCause(ctx)
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer cancel(nil)

	for range r.options.Jobs {
		helpers.Go(func() {
			if err := r.work(ctx); err != nil {
				cancel(err)
			}
		})
	}
	if r.total.Store(-1); r.options.Progress != nil {
		helpers.Go(func() { r.count(ctx) })
	}
	// Nothing waits for the reader once ctx has ended: it may be stuck on a pipe.
	readErr := make(chan error, 1)
	go func() {
		readErr <- r.read(ctx)
		r.queue.close()
	}()

	r.reached = r.start
	err := r.collect(ctx)
	if err == nil {
		err = <-readErr
	}
	summary := r.reached.Summary
	summary.Resumed, summary.Elapsed = r.start.Positions, time.Since(began)
	return summary, err
}

func (r *run) read(ctx context.Context) error {
	defer r.queue.send(ctx)
	s := source{options: &r.options, inputs: r.inputs, beforeRead: func() { r.queue.send(ctx) }}
	var (
		digest  digester
		skipped int64
		passed  task
	)
	err := s.each(func(input string, entry *positions.Entry) error {
		if r.resumable {
			digest.add(input, len(r.inputs) > 1, entry)
		}
		if skipped == r.start.Entries {
			r.queue.add(ctx, func(t *task) {
				s.prepare(t, input, entry)
				t.digest = digest.sum
			})
		} else if skipped++; skipped == r.start.Entries {
			if digest.sum != r.start.Input {
				return errOtherInput
			}
			s.prepare(&passed, input, entry) // Tells whether a table is under way.
		}
		return context.Cause(ctx)
	})
	if err == nil && skipped < r.start.Entries {
		return errOtherInput
	}
	return err
}

// count reads ahead to find the total, if the inputs can be read twice.
func (r *run) count(ctx context.Context) {
	for _, in := range r.inputs {
		if info, err := os.Stat(in.Name); in.Position == "" && (in.Reader != nil || err != nil || !info.Mode().IsRegular()) {
			return
		}
	}
	s := source{options: &r.options, inputs: r.inputs, beforeRead: func() {}}
	var (
		seen, total int64
		t           task
	)
	err := s.each(func(input string, entry *positions.Entry) error {
		if seen++; seen > r.start.Entries {
			s.prepare(&t, input, entry)
			total += int64(t.parts())
		}
		return ctx.Err()
	})
	if err == nil {
		r.total.Store(total)
	}
}

func (r *run) work(ctx context.Context) error {
	engine, err := newSearcher(&r.options)
	if err != nil {
		return err
	}
	defer engine.Close()
	w := worker{searcher: engine, options: &r.options, request: r.options.search(), format: r.newEncoder()}
	for helping := 1; ctx.Err() == nil; {
		b, tasks, part := r.queue.take(ctx, helping)
		if b == nil {
			break
		}
		began := time.Now()
		for i := range tasks {
			w.analyse(ctx, &tasks[i], part)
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

// collect hands on the results in order, until the reader has no more.
func (r *run) collect(ctx context.Context) error {
	ticker := time.NewTicker(flushInterval)
	defer ticker.Stop()
	if r.start.Bytes == 0 {
		r.output = r.newEncoder().header()
	}
	for {
		select {
		case b, more := <-r.queue.toWriter:
			if !more {
				return r.flush()
			}
			if err := r.collectBatch(ctx, b, ticker.C); err != nil {
				return err
			}
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (r *run) collectBatch(ctx context.Context, b *batch, tick <-chan time.Time) error {
	next := 0
	for finished := false; !finished; {
		select {
		case <-b.finished:
			finished = true
		case <-tick:
		case <-ctx.Done():
		}
		var err error
		for ; err == nil && next < len(b.tasks) && b.tasks[next].done.Load(); next++ {
			err = r.accept(&b.tasks[next])
		}
		if err = errors.Join(err, r.flush()); err != nil || ctx.Err() != nil {
			return cmp.Or(err, context.Cause(ctx))
		}
	}
	r.queue.recycle(b)
	return nil
}

func (r *run) accept(t *task) error {
	if t.Review != nil && r.options.GraphDir != "" {
		if err := saveGraph(r.options.GraphDir, t); err != nil {
			return err
		}
	}
	r.output = append(r.output, t.output...)
	r.reached.Entries, r.reached.Input = r.reached.Entries+1, t.digest
	if r.reached.add(&t.Record); r.visit != nil {
		return r.visit(t.Record)
	}
	return nil
}

func (r *run) flush() (err error) {
	if len(r.output) > 0 {
		err = r.write(r.output, r.reached)
		r.output = r.output[:0]
	}
	if r.options.Progress != nil {
		r.options.Progress(r.done.Load(), r.total.Load())
	}
	return err
}
