// Package client runs another program that speaks UCI, UGI or Gomocup, and asks
// it for moves. It knows no rules: positions and moves are text.
//
// No call waits past its time limit or the end of the engine's context,
// whatever the program does, and memory stays bounded whatever it prints.
package client

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/rs/zerolog"
)

// Protocol is the language that an engine speaks.
type Protocol string

// The protocols. Detect offers UGI and falls back on UCI.
const (
	Detect  Protocol = ""
	UCI     Protocol = "uci"
	UGI     Protocol = "ugi"
	Gomocup Protocol = "gomocup"
)

// DefaultTimeout is how long an engine may take over anything but a search.
const DefaultTimeout = 10 * time.Second

// ErrRefused is the cause when an engine answers "info string error: …". The
// engine remains usable.
var ErrRefused = errors.New("refused")

// refusalIn returns the refusal that line is, or nil.
func refusalIn(line []byte) error {
	if cause, ok := bytes.CutPrefix(line, []byte("info string error:")); ok {
		return fmt.Errorf("%w: %.200q", ErrRefused, bytes.TrimSpace(cause))
	}
	return nil
}

// Config says how to start an engine.
type Config struct {
	// Command is a path or a name on PATH. No shell reads it or Args.
	Command string
	Args    []string
	// Dir, unless empty, is the engine's working directory. It does not
	// change how Command is found.
	Dir      string
	Protocol Protocol
	// Gomoku is needed for Gomocup, and means nothing otherwise.
	Gomoku Gomoku
	// Timeout replaces DefaultTimeout unless it is 0.
	Timeout time.Duration
	// Log receives every line at debug level.
	Log zerolog.Logger
}

// Engine is a running program. It is used by one goroutine at a time.
type Engine struct {
	process *process
	// start runs the program, and brain is nil unless it speaks Gomocup.
	start    func() (*process, error)
	brain    *brain
	protocol Protocol
	timeout  time.Duration
	name     string
	options  map[string]Option // by lower-case name
	request  []byte
	// busy is set from a request until its answer, so it stays set on failure.
	busy bool
}

// Locate returns the absolute path of the program that command names.
func Locate(command string) (string, error) {
	path, err := exec.LookPath(command)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// Start runs a program and completes the handshake. The program is killed when
// ctx ends, and calls then return ctx's error. The caller must call Close.
func Start(ctx context.Context, config Config) (*Engine, error) {
	path, err := Locate(config.Command)
	if err != nil {
		return nil, err
	}
	// The system would report a missing folder as a missing program.
	if info, err := os.Stat(config.Dir); config.Dir != "" && (err != nil || !info.IsDir()) {
		return nil, fmt.Errorf("its working directory %s is no folder", config.Dir)
	}
	e := &Engine{protocol: config.Protocol, timeout: cmp.Or(config.Timeout, DefaultTimeout)}
	e.start = func() (*process, error) {
		cmd := exec.Command(path, config.Args...)
		cmd.Dir = config.Dir
		return startProcess(ctx, cmd, config.Log)
	}
	if err := e.run(); err != nil {
		return nil, err
	}
	switch e.protocol {
	case Detect:
		err = e.detect()
	case Gomocup:
		e.brain = &brain{Gomoku: config.Gomoku}
		err = e.startBrain()
	default:
		err = e.Identify()
	}
	if err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// run gives e a new process, or leaves it as it was.
func (e *Engine) run() error {
	p, err := e.start()
	if err != nil {
		return err
	}
	if e.process = p; e.protocol == Gomocup {
		p.lines.Reset(anyLineEnd{p.output})
	}
	return nil
}

// detect relies on a UCI engine ignoring "ugi" and answering the "isready" after it.
func (e *Engine) detect() error {
	e.protocol, e.options = UCI, map[string]Option{}
	err := e.exchange("ugi\nisready\n", func(line []byte) bool {
		if e.learn(line); string(line) == "ugiok" {
			e.protocol = UGI
		}
		return string(line) == "readyok"
	})
	if e.protocol == UCI && (err == nil || errors.Is(err, ErrRefused)) {
		return e.Identify()
	}
	if err != nil {
		return fmt.Errorf(`asked "ugi" and "isready", it %w`, err)
	}
	return nil
}

// Identify repeats the handshake of UCI or UGI. Some engines then offer more choices, having
// loaded them through an option.
func (e *Engine) Identify() error {
	e.options = map[string]Option{}
	err := e.exchange(string(e.protocol)+"\n", func(line []byte) bool {
		e.learn(line)
		return string(line) == string(e.protocol)+"ok"
	})
	if err != nil {
		return fmt.Errorf("asked %q, it %w", e.protocol, err)
	}
	return nil
}

func (e *Engine) learn(line []byte) {
	if name, ok := bytes.CutPrefix(line, []byte("id name ")); ok {
		e.name = string(bytes.TrimSpace(name))
	} else if option, ok := parseOption(string(line)); ok {
		e.options[strings.ToLower(option.Name)] = option
	}
}

// Name returns what the engine calls itself, or "".
func (e *Engine) Name() string { return e.name }

// Protocol returns the one that the engine speaks, never Detect.
func (e *Engine) Protocol() Protocol { return e.protocol }

// NewGame announces a new game, and waits until the engine is ready for it.
func (e *Engine) NewGame() error {
	if e.brain != nil {
		return e.restartBrain()
	}
	return e.synchronise(string(e.protocol) + "newgame\n")
}

// synchronise sends lines and waits until the engine has dealt with them.
func (e *Engine) synchronise(lines string) error {
	return e.exchange(lines+"isready\n", func(line []byte) bool { return string(line) == "readyok" })
}

// exchange sends lines, and reads until last accepts one.
func (e *Engine) exchange(lines string, last func(line []byte) bool) (refusal error) {
	e.request = append(e.request[:0], lines...)
	e.begin(e.timeout)
	for {
		line, err := e.process.readLine()
		if err != nil {
			return err
		}
		if refusal = cmp.Or(refusal, refusalIn(line)); last(line) {
			e.end()
			return refusal
		}
	}
}

func (e *Engine) begin(limit time.Duration) {
	e.busy = true
	e.process.ask(e.request, limit)
}

func (e *Engine) end() {
	e.busy = false
	e.process.rest()
}

// Close ends the program and all that it started, and waits until it is gone.
// A program in good order gets half a second to quit by itself. Call it once.
func (e *Engine) Close() {
	switch {
	case e.busy:
		e.process.close("", 0)
	case e.brain != nil:
		e.process.close(brainFarewell, exitGrace)
	default:
		e.process.close("quit\n", exitGrace)
	}
}

// oneLine refuses text that would end its command and start another.
func oneLine(text string) error {
	if strings.IndexByte(text, '\n') >= 0 || strings.IndexByte(text, '\r') >= 0 {
		return fmt.Errorf("%.80q holds a line break", text)
	}
	return nil
}
