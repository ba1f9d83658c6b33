package analysis

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/boyi-engine/boyi/internal/format/input"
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
	defer r.options.close()
	r.visit = visit
	return r.run(ctx)
}

// Write is like [Each], but writes the records to w as they become ready.
func Write(ctx context.Context, w io.Writer, format Format, inputs []Input, options Options) (Summary, error) {
	r, err := newRun(inputs, options, cmp.Or(format, Text))
	if err != nil {
		return Summary{}, err
	}
	defer r.options.close()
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
	// algebraic names moves as game records do, whatever the format.
	algebraic bool
	// visit and write receive the results; either may be nil.
	visit func(Record) error
	write func(output []byte, after checkpoint) error
	// resumable is set if the input is digested; start is where to go on from.
	resumable bool
	start     checkpoint
	shortRows bool

	queue *queue
	// done counts the parts analysed, and total those that there are, or is -1.
	done, total atomic.Int64
	// reached and output belong to the writer.
	reached checkpoint
	output  []byte
}

// newRun returns a run whose options the caller must close.
func newRun(inputs []Input, options Options, format Format) (*run, error) {
	var err error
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
		if info, err := os.Stat(input.Path(in.Name)); err != nil {
			return nil, err
		} else if info.IsDir() {
			return nil, fmt.Errorf("%s is a folder, not a file", in.Name)
		}
	}
	if options, err = options.resolved(); err != nil {
		return nil, err
	}
	return &run{options: options, inputs: withMembers(inputs), format: format, queue: newQueue(options.Jobs)}, nil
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
