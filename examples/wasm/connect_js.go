package main

import (
	"io"
	"syscall/js"
)

// connect talks to the host's global object boyi: its read method promises the
// next commands, and its write method takes lines of answers.
func connect() (io.Reader, io.Writer) {
	host := js.Global().Get("boyi")
	in, commands := io.Pipe()
	go func() {
		next := make(chan string, 1)
		deliver := js.FuncOf(func(_ js.Value, args []js.Value) any {
			next <- args[0].String()
			return nil
		})
		for err := error(nil); err == nil; {
			host.Call("read").Call("then", deliver)
			_, err = io.WriteString(commands, <-next+"\n")
		}
	}()
	return in, hostWriter{host}
}

type hostWriter struct{ host js.Value }

func (w hostWriter) Write(lines []byte) (int, error) {
	w.host.Call("write", string(lines))
	return len(lines), nil
}
