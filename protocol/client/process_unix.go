//go:build unix

package client

import (
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// family is a child and its descendants: a process group. That also keeps the
// terminal's Ctrl-C from the child, whose death would look like a crash.
type family struct {
	group  int
	killed sync.Once
}

func (f *family) start(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return err
	}
	f.group = cmd.Process.Pid
	return nil
}

// kill acts once, since the number may later name another group.
func (f *family) kill() {
	f.killed.Do(func() { _ = syscall.Kill(-f.group, syscall.SIGKILL) })
}

// blockingPipe is os.Pipe without the runtime's poller, which every write would wake.
func blockingPipe() (r, w *os.File, err error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	var ends [2]int
	if err := syscall.Pipe(ends[:]); err != nil {
		return nil, nil, os.NewSyscallError("pipe", err)
	}
	syscall.CloseOnExec(ends[0])
	syscall.CloseOnExec(ends[1])
	return os.NewFile(uintptr(ends[0]), "|0"), os.NewFile(uintptr(ends[1]), "|1"), nil
}
