//go:build linux || darwin

package arena

import (
	"time"

	"golang.org/x/sys/unix"
)

// ThreadTime returns the processor time that this thread has had.
func ThreadTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // It fails only for an unknown clock.
	return time.Duration(now.Nano())
}
