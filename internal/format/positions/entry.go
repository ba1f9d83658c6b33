package positions

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/lines"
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

	// NotUTF8 is the first of the entry's lines that is in another encoding, or 0.
	NotUTF8 int

	// scores is set for a line of a list, which may end in a score.
	scores *scoreSurvey
	// unknown holds the cells that went unread, if none was known to be the position.
	unknown []cell
	// movesCell holds the moves that end Text, if they were one cell's text.
	movesCell string
	// board is set for a Record that gives only the size of its board.
	board boardSize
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
	// AnyMateInOne makes every mate in one move as good as Best.
	AnyMateInOne bool
}

// addBest takes what a suite gives as "bm": moves, or a mate.
func (e *Expected) addBest(answer string) {
	if strings.HasPrefix(answer, "#") {
		e.Mate = answer
	} else {
		e.Best = strings.TrimSpace(e.Best + " " + answer)
	}
}

func (e *Entry) noteEncoding(line lines.Line) {
	if e.NotUTF8 == 0 && !utf8.ValidString(line.Text) {
		e.NotUTF8 = line.Number
	}
}

// GameIn returns the name by which catalog finds the entry's game, or "" for its default.
func (e *Entry) GameIn(catalog games.Catalog) string {
	if e.board != (boardSize{}) && !e.board.fits(catalog[0]) {
		base, _, _ := strings.Cut(catalog[0].Name, ":")
		if sized, err := catalog.Find(base + ":" + e.board.String()); err == nil && e.board.fits(sized) {
			return sized.Name
		}
	}
	return e.Game
}

// Settle finishes reading the entry, now that its game is known. It may set
// Err. It is called on the goroutine of the entry's Reader.
func (e *Entry) Settle(rules *Rules) {
	if e.literal != nil {
		if _, err := rules.Setup(e.literal.Text); err == nil {
			*e = *e.literal
		}
	}
	switch {
	case e.Err != nil:
	case e.board != boardSize{} && !e.board.fits(rules.Spec):
		e.Err = e.board.misfit(rules.Name)
	// In any other game, two numbers are two moves.
	case rules.Packed && e.scores != nil:
		e.scores.settle(e, rules)
	case e.movesCell != "" && rules.packs(e.movesCell):
		e.Text = strings.TrimSuffix(e.Text, e.movesCell) + strings.Join(strings.Split(e.movesCell, ""), " ")
		e.movesCell = ""
	default:
		e.checkUnknown(rules)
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
	if e.Settle(rules); e.Err != nil {
		return games.Setup{}, e.Err
	}
	if e.Record != nil {
		return e.Record.End(rules.Spec)
	}
	setup, err := rules.Setup(e.Text)
	return setup, e.Explain(err)
}

// rounded matches what a spreadsheet makes of a number of over 15 digits.
var rounded = regexp.MustCompile(`^(\d([.,]\d+)?[Ee]\+\d+|[1-9]{15}0+|\d{16,}\.0)($|[\s,;])`)

// Explain returns err, which is why Text is no position, with the likely cause
// if that lies in the file.
func (e *Entry) Explain(err error) error {
	number := e.Text
	if rounded.MatchString(e.movesCell) {
		number = e.movesCell
	}
	switch {
	case err == nil:
	case !utf8.ValidString(e.Text):
		return textio.ErrNotUTF8
	case rounded.MatchString(number):
		return fmt.Errorf("%.60q is a number that a spreadsheet has rounded: format that column as text, and enter the moves again", number)
	// Skipping the line would hide a mistyped position.
	case e.first && !strings.Contains(e.Text, "/") && strings.ContainsFunc(e.Text, unicode.IsLetter):
		return fmt.Errorf("%w; if the line is a title, start it with #", err)
	}
	return err
}
