//go:build !unix && !windows

package client

import (
	"errors"
	"os"
	"os/exec"
)

type family struct{}

func (*family) start(*exec.Cmd) error { return errors.ErrUnsupported }

func (*family) kill() {}

func blockingPipe() (r, w *os.File, err error) { return nil, nil, errors.ErrUnsupported }
