package positions

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/pgn"
	"github.com/boyi-engine/boyi/internal/format/textio"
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
	// literal, unless nil, is the entry with nothing taken out of its text. In
	// some games a move looks like an opcode or a move number.
	literal *Entry
}

// Expected holds a suite's answers as written; an empty field gives none.
type Expected struct {
	// Best lists the right moves.
	Best string
	// Avoid lists the wrong moves.
	Avoid string
	// Mate counts the winner's moves. It is "#N" if it was given as a best move.
	Mate string
	// Score is Pons' score.
	Score string
}

// addBest takes what a suite gives as "bm": moves, or a mate.
func (e *Expected) addBest(answer string) {
	if strings.HasPrefix(answer, "#") {
		e.Mate = answer
	} else {
		e.Best = strings.TrimSpace(e.Best + " " + answer)
	}
}

// Settle finishes reading the entry, now that its game is known.
func (e *Entry) Settle(rules *Rules) {
	if e.literal != nil {
		if _, err := rules.Setup(e.literal.Text); err == nil {
			*e = *e.literal
		}
	}
	// In any other game, two numbers are two moves.
	if rules.Packed && e.listed {
		e.cutScore()
	}
}

// cutScore moves Pons' score from the end of Text to Expected.
func (e *Entry) cutScore() {
	columns, rest := textio.CutDigits(e.Text)
	score := strings.TrimLeft(rest, " \t,;\u00a0")
	if columns == "" || score == rest {
		return
	}
	if digits, rest := textio.CutDigits(strings.TrimLeft(score, "+-−")); digits != "" && rest == "" {
		e.Text, e.Expected.Score = columns, score
	}
}

// Setup returns the entry's position; for a record, the last one. The error
// names the line.
func (e Entry) Setup(rules *Rules) (games.Setup, error) {
	setup, err := e.setup(rules)
	if err == nil || errors.As(err, new(*pgn.Error)) {
		return setup, err
	}
	return setup, fmt.Errorf("line %d: %w", e.Line, err)
}

func (e Entry) setup(rules *Rules) (games.Setup, error) {
	if e.Err != nil {
		return games.Setup{}, e.Err
	}
	if named, err := (games.Catalog{rules.Spec}).Find(e.Game); err != nil || named.Name != rules.Name {
		return games.Setup{}, fmt.Errorf("the game is %.40q, not %s", e.Game, rules.Name)
	}
	if e.Record != nil {
		return e.Record.End(rules.Spec)
	}
	e.Settle(rules)
	setup, err := rules.Setup(e.Text)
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
