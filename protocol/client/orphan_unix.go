//go:build unix && !linux

package client

import "syscall"

// dieWithParent can do nothing here: an orphan sees the end of its input.
func dieWithParent(*syscall.SysProcAttr) {}
