package client

import (
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// family is a child and its descendants: a job, which ends them all when its
// handle closes, as it does if this program dies.
type family struct {
	child  *os.Process
	job    windows.Handle
	killed sync.Once
}

func (f *family) start(cmd *exec.Cmd) (err error) {
	if f.job, err = windows.CreateJobObject(nil, nil); err != nil {
		return err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	// The call takes a uintptr, which neither keeps limits alive nor follows a
	// stack that moves. Pinning puts it on the heap, and holds it there.
	var pinner runtime.Pinner
	pinner.Pin(&limits)
	_, err = windows.SetInformationJobObject(f.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	pinner.Unpin()
	if err == nil {
		// A group of its own keeps Ctrl-C from the child, whose death would look like a crash.
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
		err = cmd.Start()
	}
	if err != nil {
		_ = windows.CloseHandle(f.job)
		return err
	}
	f.child = cmd.Process
	// If this fails, kill still ends the child itself.
	_ = f.child.WithHandle(func(child uintptr) { _ = windows.AssignProcessToJobObject(f.job, windows.Handle(child)) })
	return nil
}

func (f *family) kill() {
	f.killed.Do(func() {
		_ = f.child.Kill()
		_ = windows.CloseHandle(f.job)
	})
}

func blockingPipe() (r, w *os.File, err error) { return os.Pipe() }
