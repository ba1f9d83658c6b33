package analysis

import (
	"io"
	"sync"
)

// outbox holds the answers that the client has not taken yet. No lock is held
// during a write, so a client may send its queries first and read afterwards.
type outbox struct {
	mu      sync.Mutex
	changed sync.Cond
	unsent  []byte
	closed  bool
}

func newOutbox() *outbox {
	o := new(outbox)
	o.changed.L = &o.mu
	return o
}

// put never waits.
func (o *outbox) put(answer []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.unsent = append(o.unsent, answer...)
	o.changed.Broadcast()
}

func (o *outbox) size() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.unsent)
}

func (o *outbox) waitUntilBelow(bytes int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.unsent) >= bytes {
		o.changed.Wait()
	}
}

func (o *outbox) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
	o.changed.Broadcast()
}

// deliver writes until the outbox is closed and empty. After a failure it only
// empties it.
func (o *outbox) deliver(w io.Writer, fail func(error)) {
	for taken := o.take(nil); len(taken) > 0; taken = o.take(taken[:0]) {
		if _, err := w.Write(taken); err != nil {
			fail(err)
			w = io.Discard
		}
	}
}

// take waits for answers, and swaps them for an empty buffer.
func (o *outbox) take(empty []byte) []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.unsent) == 0 && !o.closed {
		o.changed.Wait()
	}
	taken := o.unsent
	o.unsent = empty
	o.changed.Broadcast()
	return taken
}
