package analysis

import (
	"context"
	"sync"
	"sync/atomic"
)

// batchSize is the number of parts that fill a batch. It spreads the cost of
// waking a goroutine over many quick positions.
const batchSize = 256

// batch is consecutive tasks. All workers share one, so that slow positions
// are spread among them.
type batch struct {
	tasks []task
	// pending counts the parts not yet analysed; the last one closes finished.
	pending  atomic.Int64
	finished chan struct{}
}

// queue passes batches from the reader to the workers and, in the same order,
// to the writer. Its size bounds the memory of a run.
type queue struct {
	toWorkers, toWriter, spare chan *batch
	// filling and the count of its parts belong to the reader.
	filling *batch
	parts   int

	mu      sync.Mutex
	current *batch
	// left holds the tasks of current not yet handed out in full, and part is
	// the first one's next.
	left []task
	part int
}

func newQueue(jobs int) *queue {
	window := 8 + 2*jobs
	return &queue{toWorkers: make(chan *batch, window), toWriter: make(chan *batch, window), spare: make(chan *batch, window+2)}
}

// add queues the task that prepare makes, in the room of an old one.
func (q *queue) add(ctx context.Context, prepare func(*task)) {
	if q.filling == nil {
		select {
		case q.filling = <-q.spare:
		default:
			q.filling = &batch{tasks: make([]task, 0, batchSize)}
		}
	}
	b := q.filling
	b.tasks = b.tasks[:len(b.tasks)+1]
	t := &b.tasks[len(b.tasks)-1]
	prepare(t)
	if q.parts += t.parts(); q.parts >= batchSize {
		q.send(ctx)
	}
}

// send passes on the tasks added so far.
func (q *queue) send(ctx context.Context) {
	b := q.filling
	if b == nil {
		return
	}
	b.pending.Store(int64(q.parts))
	q.filling, q.parts, b.finished = nil, 0, make(chan struct{})
	for _, to := range []chan *batch{q.toWriter, q.toWorkers} {
		select {
		case to <- b:
		case <-ctx.Done():
			return
		}
	}
}

func (q *queue) close() {
	close(q.toWorkers)
	close(q.toWriter)
}

// take returns the next work: one part of one task, or up to most tasks that
// have only part 0. It returns a nil batch if there will be no more.
func (q *queue) take(ctx context.Context, most int) (b *batch, tasks []task, part int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.left) == 0 {
		select {
		case b = <-q.toWorkers:
		case <-ctx.Done():
		}
		if b == nil {
			return nil, nil, 0
		}
		q.current, q.left = b, b.tasks
	}
	tasks, part = q.left[:1], q.part
	if q.part++; q.part < tasks[0].parts() {
		return q.current, tasks, part
	}
	for part == 0 && len(tasks) < min(most, len(q.left)) && q.left[len(tasks)].parts() == 1 {
		tasks = q.left[:len(tasks)+1]
	}
	q.left, q.part = q.left[len(tasks):], 0
	return q.current, tasks, part
}

// recycle takes back a batch that has been written.
func (q *queue) recycle(b *batch) {
	// Only the output buffers of single positions are small enough to keep.
	for i := range b.tasks {
		if t := &b.tasks[i]; t.entry.Record != nil || t.Err != nil {
			*t = task{}
		}
	}
	b.tasks = b.tasks[:0]
	select {
	case q.spare <- b:
	default:
	}
}
