//go:build !darwin && !windows && (!linux || purego)

package tablemem

import "runtime"

// physicalBytes is a guess where the system is not asked.
func physicalBytes() uint64 {
	if runtime.GOARCH == "wasm" {
		return 2 << 30
	}
	return 16 << 30
}
