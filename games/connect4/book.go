package connect4

import (
	_ "embed" // The book.
	"sync"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/bookfile"
)

// The book is made by the command in docs/books.md.
//
//go:embed 7x6.book
var bookData []byte

var builtInBook = sync.OnceValue(func() games.Book {
	book, err := bookfile.Decode(bookData, "connect4")
	if err != nil {
		return nil // A test reads the file, so this is a damaged program; it can still search.
	}
	return book
})

// Book returns the built-in book of the usual board.
func (p *position) Book() games.Book {
	if p.grid != (grid{Width, Height}) {
		return nil
	}
	return builtInBook()
}
