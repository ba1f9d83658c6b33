package client

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"
)

// The ways in which an engine fails. After any of them it can only be closed.
var (
	ErrExited  = errors.New("exited")
	ErrTimeout = errors.New("gave no answer")
	ErrFlood   = errors.New("flooded its output")
)

const (
	// An answer may be preceded by floodBytes, and floodRate more each second.
	floodBytes = 8 << 20
	floodRate  = 1 << 20
	// lineBytes is the longest line that is read; longer ones are skipped.
	lineBytes = 64 << 10
	// watchInterval is how late a hang may be noticed. Answers are timed exactly.
	watchInterval = 50 * time.Millisecond
	// exitGrace is how long a program gets to end by itself.
	exitGrace = 500 * time.Millisecond
	// exitMark is the line that tells the reader that the program has ended.
	exitMark = "\x00exited"
)

// process exchanges lines with a child.
//
// An exchange is one blocking write and, mostly, one blocking read on the
// caller's goroutine: timers, pollers and reader goroutines would each cost
// more than the exchange itself. So nothing can interrupt a read but the pipe.
// A watcher kills the child when its deadline passes, and whatever ends the
// child, exitMark is written to its pipe, which a stray grandchild may hold open.
type process struct {
	ctx    context.Context
	log    zerolog.Logger
	cmd    *exec.Cmd
	family family
	input  *os.File
	output *os.File
	lines  *bufio.Reader
	stderr tail

	born     time.Time
	asked    time.Duration // when the current exchange began, counted from born
	deadline atomic.Int64  // likewise when it must end, or 0
	received int
	timedOut atomic.Bool
	exited   chan struct{}
}

func startProcess(ctx context.Context, cmd *exec.Cmd, log zerolog.Logger) (*process, error) {
	childInput, input, err := blockingPipe()
	if err != nil {
		return nil, err
	}
	defer childInput.Close()
	output, childOutput, err := blockingPipe()
	if err != nil {
		input.Close()
		return nil, err
	}
	p := &process{
		ctx: ctx, log: log, cmd: cmd, input: input, output: output,
		lines: bufio.NewReaderSize(output, lineBytes), born: time.Now(), exited: make(chan struct{}),
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = childInput, childOutput, &p.stderr
	cmd.WaitDelay = watchInterval
	started := make(chan error)
	go p.run(started, childOutput)
	if err := <-started; err != nil {
		input.Close()
		output.Close()
		return nil, err
	}
	go p.watch()
	return p, nil
}

func (p *process) run(started chan<- error, childOutput *os.File) {
	// Linux kills the child when the thread that started it ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer childOutput.Close()
	err := p.family.start(p.cmd)
	started <- err
	if err != nil {
		return
	}
	_ = p.cmd.Wait() // ProcessState says how it ended.
	p.family.kill()
	close(p.exited)
	_, _ = childOutput.WriteString("\n" + exitMark + "\n") // It fails if nobody is reading.
}

func (p *process) watch() {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for {
		select {
		case <-p.exited:
			return
		case <-p.ctx.Done():
			p.family.kill()
			return
		case <-ticker.C:
			if deadline := p.deadline.Load(); deadline != 0 && int64(p.age()) > deadline && p.deadline.CompareAndSwap(deadline, 0) {
				p.timedOut.Store(true)
				p.family.kill()
				return
			}
		}
	}
}

func (p *process) age() time.Duration { return time.Since(p.born) }

// elapsed returns the time since the last ask.
func (p *process) elapsed() time.Duration { return p.age() - p.asked }

// allow gives the current exchange until limit after it began.
func (p *process) allow(limit time.Duration) { p.deadline.Store(int64(p.asked + limit)) }

// rest ends an exchange.
func (p *process) rest() { p.deadline.Store(0) }

// ask begins an exchange by sending text, which is whole lines.
func (p *process) ask(text []byte, limit time.Duration) {
	// What has come already cannot be the answer.
	if stale, _ := p.lines.Peek(p.lines.Buffered()); len(stale) > 0 && !bytes.Contains(stale, []byte(exitMark)) {
		_, _ = p.lines.Discard(bytes.LastIndexByte(stale, '\n') + 1)
	}
	p.restart(limit)
	p.send(text)
}

// restart makes the current exchange count from now.
func (p *process) restart(limit time.Duration) {
	p.asked, p.received = p.age(), 0
	p.allow(limit)
}

// send leaves it to the next read to say why a write failed.
func (p *process) send(text []byte) {
	p.log.Debug().Bytes("text", text).Msg("sent")
	_, _ = p.input.Write(text)
}

// readLine returns the next line, trimmed, which is valid until the next call.
func (p *process) readLine() ([]byte, error) {
	for skipping := false; ; {
		line, err := p.lines.ReadSlice('\n')
		p.received += len(line)
		switch {
		case p.received > floodBytes && float64(p.received-floodBytes) > floodRate*p.elapsed().Seconds():
			return nil, fmt.Errorf("%w: %d MiB without an answer", ErrFlood, p.received>>20)
		case errors.Is(err, bufio.ErrBufferFull):
			skipping = true
		case err != nil:
			return nil, p.ending()
		case skipping:
			skipping = false
		default:
			if line = bytes.TrimSpace(line); string(line) == exitMark {
				return nil, p.ending()
			}
			p.log.Debug().Bytes("text", line).Msg("received")
			return line, nil
		}
	}
}

// ending says why the child is gone.
func (p *process) ending() error {
	waited := p.elapsed()
	p.kill()
	switch {
	case p.ctx.Err() != nil:
		return p.ctx.Err()
	case p.timedOut.Load():
		return fmt.Errorf("%w in %v", ErrTimeout, waited.Round(10*time.Millisecond))
	}
	if words := p.stderr.String(); words != "" {
		return fmt.Errorf("%w (%v) after writing %q", ErrExited, p.cmd.ProcessState, words)
	}
	return fmt.Errorf("%w (%v)", ErrExited, p.cmd.ProcessState)
}

func (p *process) kill() {
	p.family.kill()
	<-p.exited
}

// close gives the child grace to obey farewell, and then ends it and its own children.
func (p *process) close(farewell string, grace time.Duration) {
	if grace > 0 {
		p.ask([]byte(farewell), grace)
		p.input.Close()
		for err := error(nil); err == nil; {
			_, err = p.readLine()
		}
	}
	p.kill()
	p.input.Close()
	p.output.Close()
}

// tail keeps the end of what is written to it.
type tail struct{ kept []byte }

const tailBytes = 300

func (t *tail) Write(data []byte) (int, error) {
	t.kept = append(t.kept, data[max(0, len(data)-tailBytes):]...)
	t.kept = t.kept[max(0, len(t.kept)-tailBytes):]
	return len(data), nil
}

func (t *tail) String() string { return strings.TrimSpace(string(t.kept)) }
