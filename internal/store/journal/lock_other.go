//go:build (!unix && !windows) || aix

package journal

import "os"

func tryLock(*os.File) bool { return true }
