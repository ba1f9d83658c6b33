package protocol

import (
	"fmt"
	"os"
	"slices"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/bookfile"
)

// bookFile is the BookFile option. The file is read only when it is needed,
// because GUIs send their options before they choose the game. Only tasks call
// its methods.
type bookFile struct {
	path string
	// game is the one that the file was last read for.
	game string
	book games.Book
	err  error
}

// open returns the book for the named game, or nil if there is none.
func (f *bookFile) open(game string) (games.Book, error) {
	if f == nil {
		return nil, nil
	}
	if f.game != game {
		*f = bookFile{path: f.path, game: game}
		if book, err := bookfile.Open(f.path, game); err != nil {
			f.err = fmt.Errorf("option BookFile: %w", err)
		} else {
			f.book = book
		}
	}
	return f.book, f.err
}

func (s *session) bookOptions() (options []option) {
	if s.config.BookFiles || slices.ContainsFunc(s.config.Games, hasBook) {
		options = append(options, check("OwnBook", &s.settings.ownBook))
	}
	if !s.config.BookFiles {
		return options
	}
	return append(options, option{"BookFile", "string default " + emptyValue, func(path string) error {
		if path == "" {
			s.settings.bookFile = nil
			return nil
		}
		if info, err := os.Stat(path); err != nil {
			return err
		} else if !info.Mode().IsRegular() {
			return fmt.Errorf("%.200q is not a file", path)
		}
		s.settings.bookFile = &bookFile{path: path}
		return nil
	}})
}

func hasBook(spec games.Spec) bool {
	_, ok := spec.Start().(games.Booked)
	return ok
}
