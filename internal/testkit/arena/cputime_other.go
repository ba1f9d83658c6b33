//go:build !linux && !darwin

package arena

import "time"

// ThreadTime is the wall clock where threads have no fine clock of their own.
func ThreadTime() time.Duration { return time.Duration(time.Now().UnixNano()) }
