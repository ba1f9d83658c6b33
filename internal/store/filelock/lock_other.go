//go:build (!unix && !windows) || aix

package filelock

import "os"

func lock(*os.File, bool) error { return nil }
