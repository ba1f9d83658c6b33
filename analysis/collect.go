package analysis

import (
	"cmp"
	"context"
	"errors"
	"time"
)

// flushInterval is how long a finished result may wait for the rest of its batch.
const flushInterval = 50 * time.Millisecond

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
	if err := r.options.tableDamage(); err != nil {
		return err
	}
	if t.warning != nil {
		r.options.warn(t.warning)
	}
	if t.Review != nil && r.options.GraphDir != "" {
		if err := r.saveGraph(t); err != nil {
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
