package positions

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/pgn"
	"github.com/boyi-engine/boyi/internal/textio"
)

// Entry is a position or a game as its file gives it, not yet checked against
// the rules.
type Entry struct {
	// Line is where the entry starts.
	Line int
	// ID is the file's own name for the entry, if it has one.
	ID string
	// Game is the name of the game, if the entry gives one.
	Game string
	// Text is the position as [games.Spec.Setup] reads it.
	Text string
	// Record stands instead of Text in PGN.
	Record *pgn.Game
	// Expected is what a test suite says about the position.
	Expected Expected
	// Err is why the entry could not be read.
	Err error

	// listed marks a line of a list, which may end in a score.
	listed bool
	// first marks a list's first entry, which may be meant as a title.
	first bool
}

// Expected holds a suite's answers as written; an empty field gives none.
type Expected struct {
	// Best lists the right moves, or is "#N" for a mate.
	Best string
	// Avoid lists the wrong moves.
	Avoid string
	// Mate counts the winner's moves.
	Mate string
	// Score is Pons' score.
	Score string
}

// set stores the value of an EPD operation, CSV column or JSON field, and
// reports whether its name, in lower case, means anything.
func (e *Entry) set(name, value string) bool {
	switch name {
	case "position", "fen", "epd":
		e.Text = value
	case "id":
		e.ID = value
	case "game":
		// A number says which game of a collection the position is from.
		if strings.ContainsFunc(value, unicode.IsLetter) {
			e.Game = value
		}
	case "bm":
		e.Expected.Best = value
	case "am":
		e.Expected.Avoid = value
	case "dm":
		e.Expected.Mate = value
	case "score":
		e.Expected.Score = value
	default:
		return false
	}
	return true
}

// setFields fills the entry from a row or object. A position cell may itself
// hold EPD operations.
func (e *Entry) setFields(names, values []string) {
	moves := ""
	for i, name := range names[:min(len(names), len(values))] {
		if value := strings.TrimSpace(values[i]); name == "moves" {
			moves = value
		} else if value != "" {
			e.set(name, value)
		}
	}
	e.cutOperations()
	switch {
	case e.Text == "" && moves == "":
		e.Err = errors.New(`the position is empty: write "startpos" for the start`)
	case e.Text == "":
		e.Text = moves
	case moves != "":
		e.Text = WithMoves(e.Text, moves)
	}
}

// WithMoves returns the text of a position followed by more moves.
func WithMoves(position, moves string) string {
	if strings.Contains(strings.ToLower(position), "moves") {
		return position + " " + moves
	}
	return position + " moves " + moves
}

// CutScore moves Pons' score from the end of a list's line to Expected. Call it
// only for a game that [PacksMoves]: in any other, two numbers are two moves.
func (e *Entry) CutScore() {
	columns, rest := textio.CutDigits(e.Text)
	score := strings.TrimLeft(rest, " \t,;\u00a0")
	if !e.listed || columns == "" || score == rest {
		return
	}
	if digits, rest := textio.CutDigits(strings.TrimLeft(score, "+-−")); digits != "" && rest == "" {
		e.Text, e.Expected.Score = columns, score
	}
}

// PacksMoves reports whether spec's position text can be the moves played, one
// digit each, as in Connect Four's "4453".
func PacksMoves(spec games.Spec) bool {
	if spec.Parse == nil {
		return false
	}
	g := spec.Start()
	for _, m := range g.Moves(nil) {
		if games.FormatMove(g, m, games.Plain) == "1" {
			g.Play(m)
			packed, err := spec.Parse("1")
			return err == nil && packed.Key() == g.Key()
		}
	}
	return false
}

// Setup returns the entry's position in spec's game; for a record, the last
// one. The error names the line.
func (e Entry) Setup(spec games.Spec) (games.Setup, error) {
	setup, err := e.setup(spec)
	if err != nil && !errors.As(err, new(*pgn.Error)) {
		err = fmt.Errorf("line %d: %w", e.Line, err)
	}
	return setup, err
}

func (e Entry) setup(spec games.Spec) (games.Setup, error) {
	if e.Err != nil {
		return games.Setup{}, e.Err
	}
	if named, err := (games.Catalog{spec}).Find(e.Game); err != nil || named.Name != spec.Name {
		return games.Setup{}, fmt.Errorf("the game is %.40q, not %s", e.Game, spec.Name)
	}
	if e.Record != nil {
		return e.Record.End(spec)
	}
	if PacksMoves(spec) {
		e.CutScore()
	}
	setup, err := spec.Setup(e.Text)
	return setup, e.NoteTitle(err)
}

// NoteTitle returns err, which is why Text is no position, with advice if the
// entry may be meant as a title.
func (e *Entry) NoteTitle(err error) error {
	// Skipping the line would hide a mistyped position.
	if err != nil && e.first && !strings.Contains(e.Text, "/") && strings.ContainsFunc(e.Text, unicode.IsLetter) {
		err = fmt.Errorf("%w; if the line is a title, start it with #", err)
	}
	return err
}
