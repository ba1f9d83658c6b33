package protocol

import (
	"context"
	"slices"
	"sync"
)

const (
	// maxQueuedBytes is what may wait behind a search. Reading pauses there, so
	// that a long script takes no more memory than a short one.
	maxQueuedBytes = 8 << 20
	// taskBytes is about what a task holds besides text.
	taskBytes = 1 << 10
)

// task is the part of a command that must wait its turn: whatever uses the
// search engine or prints. A command adds at most one.
type task struct {
	run func()
	// slow is set if input must be read while the task runs.
	slow bool
	// size is the length of the text that it holds.
	size int
}

// queue runs tasks one at a time, in order, on whichever goroutine claimed it.
// Only the reading goroutine adds and claims.
type queue struct {
	// ctx drops the waiting tasks when it ends.
	ctx     context.Context
	mu      sync.Mutex
	changed sync.Cond
	waiting []task
	bytes   int
	busy    bool
}

func newQueue(ctx context.Context) *queue {
	q := &queue{ctx: ctx}
	q.changed.L = &q.mu
	return q
}

func (q *queue) add(t task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waitForRoom()
	q.insert(len(q.waiting), t)
}

// overtake puts t just before the last task added. If that has started, it
// adds nothing and returns false.
func (q *queue) overtake(t task) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waitForRoom()
	if len(q.waiting) == 0 {
		return false
	}
	q.insert(len(q.waiting)-1, t)
	return true
}

func (q *queue) insert(at int, t task) {
	q.waiting = slices.Insert(q.waiting, at, t)
	q.bytes += taskBytes + t.size
}

func (q *queue) waitForRoom() {
	for q.busy && q.bytes >= maxQueuedBytes {
		q.changed.Wait()
	}
}

// claim returns the first task if none is running. The caller must then drain.
func (q *queue) claim() (task, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.busy {
		return task{}, false
	}
	return q.pop()
}

// drain runs first, and then the waiting tasks until none is left.
func (q *queue) drain(first task) {
	for t, ok := first, true; ok; {
		t.run()
		q.mu.Lock()
		t, ok = q.pop()
		q.mu.Unlock()
	}
}

func (q *queue) pop() (t task, ok bool) {
	q.changed.Broadcast()
	q.busy = len(q.waiting) > 0 && q.ctx.Err() == nil
	if q.busy {
		t, q.waiting[0] = q.waiting[0], task{}
		q.waiting = q.waiting[1:]
		q.bytes -= taskBytes + t.size
	}
	return t, q.busy
}

// close waits for the running task. It is called once ctx has ended.
func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.busy {
		q.changed.Wait()
	}
}
