package protocol

import (
	"cmp"
	"errors"
	"fmt"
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
	// BookFiles offers the options with which a client names files to read:
	// BookFile, EvalFile, and those of endgame tables such as SyzygyPath.
	BookFiles bool
	// EvalFile is the network that replaces a game's own evaluation, until a
	// client names another.
	EvalFile string
	// Parameters lists the search parameters among the options, for tuners. A
	// client can set them either way.
	Parameters bool
	// Options are the program's own. Their Set is called as a client's command
	// is read, so perhaps during a search. Games bring theirs in their Spec.
	Options []games.Option
	// Commands are extra commands, by their name in lower case. The loop's own
	// commands cannot be replaced.
	Commands map[string]Command
	// Log receives every line read and written, at debug level.
	Log zerolog.Logger
}

// Check returns the error with which [Serve] would refuse c, or nil.
func (c Config) Check() error {
	if len(c.Games)+len(c.Puzzles) == 0 {
		return errors.New("the engine has no games or puzzles")
	}
	s := &session{config: c.withDefaults()}
	_, err := s.declareOptions()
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

func puzzleNames(catalog puzzles.Catalog) []string {
	names := make([]string, len(catalog))
	for i, spec := range catalog {
		names[i] = spec.Name
	}
	return names
}
