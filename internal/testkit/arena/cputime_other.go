//go:build !linux && !darwin

package arena

import "time"

// threadTime is the wall clock where threads have no fine clock of their own.
func threadTime() time.Duration { return time.Duration(time.Now().UnixNano()) }
