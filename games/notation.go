package games

import (
	"fmt"
	"strconv"
	"strings"
)

// MoveWriter names moves. Without it a move is written as its number.
type MoveWriter interface {
	// MoveText returns the name of the legal move m: one word, which no other
	// legal move shares in any letter case. A pass is "pass".
	MoveText(m Move) string
}

// MoveReader reads moves faster, or in more spellings, than comparing a word
// with the name of each legal move.
type MoveReader interface {
	// ReadMove returns the legal move that text names in any [Style], or an
	// error that gives the cause.
	ReadMove(text string) (Move, error)
}

// PositionWriter writes positions.
type PositionWriter interface {
	// PositionText returns one line that the game's [Spec] can parse.
	PositionText() string
}

// Illustrator draws positions for a terminal.
type Illustrator interface {
	// Diagram returns lines of text, each ending in a newline.
	Diagram() string
}

// Style is a way of writing moves and positions that some clients need.
type Style uint8

// The styles. A game writes a style that it lacks as Plain.
const (
	// Plain is the game's own notation.
	Plain Style = iota
	// Drops is how chess-variant programs write line games: "P@d1", and a FEN
	// with a pocket.
	Drops
	// Chess960 writes castling as the king taking its rook.
	Chess960
	// Algebraic is the notation of game records: SAN in chess.
	Algebraic
)

// Styler writes in styles other than [Plain].
type Styler interface {
	// StyledMove returns the name of the legal move m.
	StyledMove(m Move, style Style) string
	// StyledPosition returns one line that the game's [Spec] can parse.
	StyledPosition(style Style) string
}

// FormatMove returns the name of m, which must be legal in g.
func FormatMove(g Game, m Move, style Style) string {
	if s, ok := g.(Styler); ok && style != Plain {
		return s.StyledMove(m, style)
	}
	if w, ok := g.(MoveWriter); ok {
		return w.MoveText(m)
	}
	return strconv.FormatUint(uint64(m), 10)
}

// FormatLine returns the names of moves, which must be legal when played in
// turn from g. It leaves g as it was.
func FormatLine(g Game, moves []Move, style Style) []string {
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = FormatMove(g, m, style)
		g.Play(m)
	}
	TakeBack(g, moves)
	return names
}

// FormatPosition returns g's position text, or "" if the game has none.
func FormatPosition(g Game, style Style) string {
	if s, ok := g.(Styler); ok && style != Plain {
		return s.StyledPosition(style)
	}
	if w, ok := g.(PositionWriter); ok {
		return w.PositionText()
	}
	return ""
}

// ParseMove returns the legal move of g that text names, or an error that
// quotes text and gives the cause.
func ParseMove(g Game, text string) (Move, error) {
	if r, ok := g.(MoveReader); ok {
		m, err := r.ReadMove(text)
		if err != nil {
			return NoMove, fmt.Errorf("illegal move %.40q: %w", text, err)
		}
		return m, nil
	}
	moves := g.Moves(nil)
	if len(moves) == 0 {
		return NoMove, fmt.Errorf("illegal move %.40q: %w", text, ErrGameOver)
	}
	for _, m := range moves {
		if strings.EqualFold(FormatMove(g, m, Plain), text) {
			return m, nil
		}
	}
	return NoMove, fmt.Errorf("illegal move %.40q: a legal one is %s", text, FormatMove(g, moves[0], Plain))
}
