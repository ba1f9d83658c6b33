// Package protocol puts games behind UCI, UGI and Gomocup's, the text protocols
// that GUIs and tournament runners speak. [Serve] is handed its games, so any game that
// meets the contract of package games becomes an engine.
package protocol

import (
	"context"
	"errors"
	"fmt"
	"io"
)

// errFinished is the cause with which a loop ends in good order.
var errFinished = errors.New("finished")

// Serve answers the commands that it reads from in on out, each answer in one
// Write of whole lines. It returns nil after "quit", or at the end of input
// once bounded searches are done. It returns an error if config fails its Check,
// if in or out fails, or if ctx ends; a refused command is no error.
//
// When Serve returns, its searches have ended, its memory is freed and it
// writes no more. One goroutine may still wait in a Read of in, and ends when
// that returns.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config Config) error {
	if err := config.Check(); err != nil {
		return err
	}
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	s, err := newSession(ctx, end, out, config.withDefaults())
	if err != nil {
		return err
	}
	go s.read(newInput(in))
	<-ctx.Done()
	s.queue.close()
	s.out.close()
	s.core.close()
	if cause := context.Cause(ctx); !errors.Is(cause, errFinished) {
		return cause
	}
	return nil
}

// read handles lines until the loop ends or a search begins. The goroutine that
// read a "go" runs the search and leaves the reading to a new one, so that no
// answer waits for a thread to wake.
func (s *session) read(in *input) {
	for s.ctx.Err() == nil {
		line, err := in.next()
		switch {
		case err == nil, errors.Is(err, errLongLine):
			s.handle(line, err)
		case errors.Is(err, io.EOF):
			s.endUnbounded()
			s.queue.add(task{run: func() { s.end(errFinished) }})
			if first, ok := s.queue.claim(); ok {
				s.queue.drain(first)
			}
			return
		default:
			s.end(fmt.Errorf("reading commands: %w", err))
		}
		first, ok := s.queue.claim()
		if !ok {
			continue
		}
		if first.slow {
			go s.read(in)
			s.queue.drain(first)
			return
		}
		s.queue.drain(first)
	}
}
