package match

import (
	"context"
	"sync"
	"time"
)

const (
	heartbeat = 250 * time.Millisecond
	stallGap  = 4 * heartbeat
)

// stalls notices when this process did not run, as after Ctrl-Z. The time that
// engines then seem to have taken is not their fault.
type stalls struct {
	mutex       sync.Mutex
	beat, stall time.Time
}

func watchStalls(ctx context.Context) *stalls {
	s := &stalls{beat: time.Now()}
	go func() {
		for ticks := time.Tick(heartbeat); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
				s.since(time.Time{})
			}
		}
	}()
	return s
}

// since reports whether a stall has ended after moment.
func (s *stalls) since(moment time.Time) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	now := time.Now()
	if now.Sub(s.beat) > stallGap {
		s.stall = now
	}
	s.beat = now
	return s.stall.After(moment)
}
