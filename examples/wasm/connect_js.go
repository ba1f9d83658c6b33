package main

import (
	"errors"
	"io"
	"syscall/js"
)

// connect talks to the host's global object boyi: its read method promises the
// next commands, or undefined after the last, and its write method takes lines
// of answers.
func connect() (io.Reader, io.Writer) {
	host := js.Global().Get("boyi")
	in, commands := io.Pipe()
	go func() {
		texts, failures := make(chan js.Value, 1), make(chan js.Value, 1)
		deliver, fail := sender(texts), sender(failures)
		var err error
		for err == nil {
			host.Call("read").Call("then", deliver, fail)
			select {
			case text := <-texts:
				err = relay(commands, text)
			case failure := <-failures:
				err = errors.New(js.Global().Call("String", failure).String())
			}
		}
		commands.CloseWithError(err)
	}()
	return in, hostWriter{host}
}

// sender returns a JavaScript function that sends its argument to a channel.
func sender(to chan<- js.Value) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		to <- args[0]
		return nil
	})
}

// relay passes on what the host has read. A closed stream gives undefined, which
// String would turn into the command "<undefined>".
func relay(to io.Writer, text js.Value) error {
	if text.Type() != js.TypeString {
		return io.EOF
	}
	_, err := io.WriteString(to, text.String()+"\n")
	return err
}

type hostWriter struct{ host js.Value }

func (w hostWriter) Write(lines []byte) (int, error) {
	w.host.Call("write", string(lines))
	return len(lines), nil
}
