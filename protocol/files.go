package protocol

import (
	"fmt"
	"os"
	"slices"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

// gameFile is an option's file, which serves one game. It is read only when it
// is needed, because GUIs send their options before they choose the game. Only
// tasks call its methods.
type gameFile[T any] struct {
	path string
	read func(path string, spec games.Spec) (T, error)
	// game is the one that the file was last read for.
	game    string
	content T
	err     error
}

// newGameFile returns nil if there is no path.
func newGameFile[T any](path string, read func(string, games.Spec) (T, error)) *gameFile[T] {
	if path == "" {
		return nil
	}
	return &gameFile[T]{path: path, read: read}
}

// open returns what the file holds for a game, and the zero value if there is none.
func (f *gameFile[T]) open(option string, spec games.Spec) (content T, err error) {
	if f == nil {
		return content, nil
	}
	if f.game != spec.Name {
		f.game = spec.Name
		if f.content, f.err = f.read(f.path, spec); f.err != nil {
			f.content, f.err = content, fmt.Errorf("option %s: %w", option, f.err)
		}
	}
	return f.content, f.err
}

func fileOption[T any](name, initial string, field **gameFile[T], read func(string, games.Spec) (T, error)) option {
	return textOption(name, initial, func(path string) error {
		if path != "" {
			if info, err := os.Stat(path); err != nil {
				return err
			} else if !info.Mode().IsRegular() {
				return fmt.Errorf("%.200q is not a file", path)
			}
		}
		*field = newGameFile(path, read)
		return nil
	})
}

func (s *session) fileOptions() (options []option) {
	if s.config.BookFiles || slices.ContainsFunc(s.config.Games, hasBook) {
		options = append(options, check("OwnBook", &s.settings.ownBook))
	}
	if !s.config.BookFiles {
		return options
	}
	options = append(options,
		fileOption("BookFile", "", &s.settings.bookFile, openBook),
		fileOption("EvalFile", s.config.EvalFile, &s.settings.evalFile, nnue.Load))
	for _, spec := range s.config.Games {
		if _, taken := findOption(options, spec.TablebaseOption); spec.OpenTablebase != nil && spec.TablebaseOption != "" && !taken {
			options = append(options, s.tablesOption(spec))
		}
	}
	return options
}

// equip gives request what the options' files hold for game, and returns the
// repertoire, if there is one. Where a file does not serve, the game's own book
// or evaluation does, and problems says why.
func (g *gameSubject) equip(request *alphabeta.Request, c *core, game games.Game, with settings) (_ games.Repertoire, problems []error) {
	var book openingBook
	var bookErr, networkErr error
	if with.ownBook {
		book, bookErr = with.bookFile.open("BookFile", g.spec)
		request.Book = games.BookFor(game, book.values)
	}
	request.NoBook = request.Book == nil
	request.Network, networkErr = with.evalFile.open("EvalFile", g.spec)
	if t := c.tables[g.spec.TablebaseOption]; t != nil {
		request.Tablebase = t.Tablebase
	}
	return book.repertoire, []error{bookErr, networkErr}
}
