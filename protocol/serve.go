// Package protocol puts games behind UCI and UGI, the text protocols that GUIs
// and tournament runners speak. [Serve] is handed its games, so any game that
// meets the contract of package games becomes an engine.
package protocol

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/rs/zerolog"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/puzzles"
)

// Config describes an engine. It needs Games or Puzzles.
type Config struct {
	// Name and Author identify the engine in the handshake.
	Name, Author string
	// Games are what the Game option selects from.
	Games games.Catalog
	// Puzzles can be selected with the Game option too.
	Puzzles puzzles.Catalog
	// PuzzleEnv is what a puzzle's position text may use. The zero value lets
	// it name no file.
	PuzzleEnv puzzles.Env
	// Game is the default of the Game option. Empty means the first of Games,
	// or else of Puzzles.
	Game string
	// MaxHashMB and MaxThreads, unless 0, lower the most that a client may ask for.
	MaxHashMB, MaxThreads int
	// BookFiles offers the BookFile option, with which a client names a file to read.
	BookFiles bool
	// Commands are extra commands, by their name in lower case.
	Commands map[string]Command
	// Log receives every line read and written, at debug level.
	Log zerolog.Logger
}

// Check returns the error with which [Serve] would refuse c, or nil.
func (c Config) Check() error {
	if len(c.Games)+len(c.Puzzles) == 0 {
		return errors.New("the engine has no games or puzzles")
	}
	_, err := c.find(c.defaultGame())
	return err
}

func (c Config) defaultGame() string {
	if len(c.Games) > 0 {
		return cmp.Or(c.Game, c.Games[0].Name)
	}
	return cmp.Or(c.Game, c.Puzzles[0].Name)
}

// find returns the game or puzzle with the given name, in no position yet.
func (c Config) find(name string) (subject, error) {
	game, err := c.Games.Find(name)
	if err == nil {
		return newGameSubject(game), nil
	}
	puzzle, notFound := c.Puzzles.Find(name)
	if notFound == nil {
		return &puzzleSubject{spec: puzzle, env: c.PuzzleEnv}, nil
	}
	if len(c.Games) == 0 {
		return nil, notFound
	}
	if base, _, _ := strings.Cut(name, ":"); len(c.Puzzles) > 0 {
		if _, unknown := c.Games.Find(base); unknown != nil {
			err = fmt.Errorf("%w; the puzzles are %s", err, strings.Join(puzzleNames(c.Puzzles), ", "))
		}
	}
	return nil, err
}

func (c Config) withDefaults() Config {
	c.Game = c.defaultGame()
	c.Name = cmp.Or(c.Name, "Boyi")
	c.Author = cmp.Or(c.Author, "the Boyi authors")
	c.MaxHashMB = min(cmp.Or(c.MaxHashMB, alphabeta.MaxHashMB), alphabeta.MaxHashMB)
	c.MaxThreads = min(cmp.Or(c.MaxThreads, alphabeta.MaxThreads), alphabeta.MaxThreads)
	return c
}

// errFinished is the cause with which a loop ends in good order.
var errFinished = errors.New("finished")

// Serve answers the commands that it reads from in on out, each answer in one
// Write of whole lines. It returns nil after "quit", or at the end of input
// once bounded searches are done. It returns an error if config names no game,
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
