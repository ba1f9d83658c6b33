package tablemem

import "golang.org/x/sys/unix"

func physicalBytes() uint64 {
	size, _ := unix.SysctlUint64("hw.memsize") // Every macOS has it.
	return size
}
