package tablemem

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func physicalBytes() uint64 {
	// MEMORYSTATUSEX, whose first word holds its own size and whose second is
	// the physical memory.
	status := [8]uint64{64}
	call := windows.NewLazySystemDLL("kernel32.dll").NewProc("GlobalMemoryStatusEx")
	_, _, _ = call.Call(uintptr(unsafe.Pointer(&status))) // It fails only on a wrong size.
	return status[1]
}
