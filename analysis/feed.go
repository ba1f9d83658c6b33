package analysis

import (
	"context"

	"github.com/boyi-engine/boyi/internal/format/positions"
)

// read queues the entries that an earlier run has not answered.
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
		if in.Position == "" && (in.Reader != nil || !in.isRegular()) {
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
