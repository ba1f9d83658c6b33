// Package pgn reads and writes Portable Game Notation for any game.
//
// The reader and writer treat moves as words. A Variant tag names a game other
// than chess, and a FEN tag holds that game's position text.
package pgn

import (
	"fmt"
	"slices"
	"strings"
)

// NullMove is the text of a move that only hands the turn over. The reader
// gives every spelling of it this one.
const NullMove = "--"

// Game is the record of one game.
type Game struct {
	// Line is where the record starts in its file.
	Line int
	// NotUTF8 is the first of its lines that is in another encoding, or 0.
	NotUTF8 int
	// Tags are in the order of the file.
	Tags []Tag
	// Variation is the main line.
	Variation
	// FirstPly numbers the moves: it counts the plies before the first one.
	FirstPly int
	// Result is "1-0", "0-1", "1/2-1/2" or "*".
	Result string
}

// Tag is a named value in a game's header.
type Tag struct{ Name, Value string }

// Variation is a line of play.
type Variation struct {
	// Comments stand before the first move.
	Comments []string
	Moves    []Move
}

// Move is a move and what was said about it.
type Move struct {
	// Text is the move without its number or marks such as "?!".
	Text string
	// Line is where the move stands in its file.
	Line int
	// NAGs are numeric annotation glyphs: 1 is "!", 2 is "?", and so on.
	NAGs     []uint8
	Comments []string
	// Variations each start with an alternative to this move.
	Variations []Variation
}

// Error is a fault in one game. The games after it can still be read.
type Error struct {
	Line  int
	Cause error
}

// Error gives the line and the cause.
func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Cause) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Cause }

// Tag returns the value of the tag with that name in any letter case, or "".
func (g *Game) Tag(name string) string {
	if i := g.tagIndex(name); i >= 0 {
		return g.Tags[i].Value
	}
	return ""
}

// SetTag changes a tag's value, or adds the tag last.
func (g *Game) SetTag(name, value string) {
	if i := g.tagIndex(name); i >= 0 {
		g.Tags[i].Value = value
		return
	}
	g.Tags = append(g.Tags, Tag{name, value})
}

// SetResult sets both the Result tag and the marker that ends the moves.
func (g *Game) SetResult(result string) {
	g.Result = result
	g.SetTag("Result", result)
}

func (g *Game) tagIndex(name string) int {
	return slices.IndexFunc(g.Tags, func(t Tag) bool { return strings.EqualFold(t.Name, name) })
}
