//go:build !js

package main

import (
	"io"
	"os"
)

func connect() (io.Reader, io.Writer) { return os.Stdin, os.Stdout }
