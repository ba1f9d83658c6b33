package positions

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/boyi-engine/boyi/internal/format/pgn"
	"github.com/boyi-engine/boyi/internal/format/textio"
)

// fields are the cells of a CSV row, or the members of a JSON object.
type fields struct {
	position, fen, epd, moves, pgn string
	id, game, puzzleID             string
	bm, am, dm, score              string
	// plays tells Lichess's puzzles where their id has been renamed.
	plays string
	// movesListed is set if moves came from a list, so that none means the start.
	movesListed bool
	unknown     []cell
}

type cell struct{ name, text string }

// field returns the place for the value with a lower-case name, or nil.
func (f *fields) field(name string) *string {
	switch name {
	case "position":
		return &f.position
	case "fen":
		return &f.fen
	case "epd":
		return &f.epd
	case "moves":
		return &f.moves
	case "pgn":
		return &f.pgn
	case "id":
		return &f.id
	case "puzzleid", "puzzle_id", "puzzle id", "puzzle-id":
		return &f.puzzleID
	case "nbplays":
		return &f.plays
	case "game":
		return &f.game
	case "bm":
		return &f.bm
	case "am":
		return &f.am
	case "dm":
		return &f.dm
	case "score":
		return &f.score
	}
	return nil
}

func namesPosition(name string) bool {
	return name == "position" || name == "fen" || name == "epd" || name == "moves" || name == "pgn"
}

// noPosition matches the names of columns whose numbers or moves only look like positions.
var noPosition = regexp.MustCompile(`^(|#|n|no\.?|nr|unnamed.*)$|(^|[^a-z])(` +
	`id|index|line|row|number|num|count|length|ply|plies|turns?|round|rank|level|depth|nodes|ms|time|date|year|` +
	`result|winner|outcome|value|eval|rating|elo|player|side|best|answer|solution|pv|san|uci|lan)($|[^a-z])`)

// setFields fills the entry. Its position may itself hold EPD operations.
func (e *Entry) setFields(f *fields) {
	e.Text, e.ID, e.Expected = cmp.Or(whole(f.position), f.fen, f.epd), cmp.Or(f.id, f.puzzleID), Expected{Avoid: f.am, Mate: f.dm, Score: f.score}
	e.Expected.addBest(f.bm)
	// A number says which game of a collection the position is from.
	if strings.ContainsFunc(f.game, unicode.IsLetter) {
		e.Game = f.game
	}
	moves, listed := unlist(whole(f.moves))
	if e.Text == "" {
		e.unknown = f.unknown
	}
	switch {
	case e.Text != "" && f.puzzleID+f.plays != "":
		moves = e.posePuzzle(moves)
	case e.Text != "":
		if !listed && !f.movesListed {
			e.movesCell = moves
		}
	case listed || f.movesListed:
		e.Text = "startpos"
	case moves != "":
		e.Text, moves = moves, ""
	case f.pgn != "":
		e.readGameCell(f.pgn)
		return
	default:
		e.Err = errors.New(`the position is empty: write "startpos" for the start`)
	}
	e.interpret(moves)
}

// whole undoes the "4453.0" that a data frame writes in a column with gaps. Past
// 15 digits such a number has been rounded.
func whole(text string) string {
	if digits, rest := textio.CutDigits(text); rest == ".0" && digits != "" && len(digits) <= 15 {
		return digits
	}
	return text
}

// posePuzzle reads a row of Lichess's puzzles: the first move sets the puzzle,
// which it returns, and the second solves it.
func (e *Entry) posePuzzle(moves string) string {
	first, rest := cutWord(moves)
	answer, rest := cutWord(rest)
	e.Expected.Best = cmp.Or(e.Expected.Best, answer)
	e.Expected.AnyMateInOne = rest == ""
	return first
}

// readGameCell takes the end of the game in a cell as the position.
func (e *Entry) readGameCell(text string) {
	e.unknown = nil
	record, err := pgn.NewReader(strings.NewReader(text)).Next()
	if located, ok := errors.AsType[*pgn.Error](err); ok {
		e.Err = fmt.Errorf("pgn: %w", located.Cause)
		return
	} else if err != nil {
		e.Err = errors.New("pgn: the cell holds no game")
		return
	}
	moves := make([]string, len(record.Moves))
	for i, m := range record.Moves {
		moves[i] = m.Text
	}
	e.Text, e.Game = WithMoves(cmp.Or(record.Tag("FEN"), "startpos"), strings.Join(moves, " ")), cmp.Or(e.Game, record.Variant())
}

// checkUnknown refuses to play moves from the start if another cell may hold their position.
func (e *Entry) checkUnknown(rules *Rules) {
	for _, c := range e.unknown {
		if _, err := rules.Setup(c.text); err == nil && c.text != "" && !noPosition.MatchString(c.name) {
			e.Err = fmt.Errorf(`%.40q may hold the position that the moves start from: call it "position", or add a "position" of startpos`, c.name)
			return
		}
	}
}

// unlist reads moves as a data frame writes a list into a cell: ['e4', 'e5'].
func unlist(cell string) (moves string, listed bool) {
	if !strings.HasPrefix(cell, "[") || !strings.HasSuffix(cell, "]") {
		return cell, false
	}
	isPunctuation := func(c rune) bool { return strings.ContainsRune(`,'" `, c) }
	return strings.Join(strings.FieldsFunc(cell[1:len(cell)-1], isPunctuation), " "), true
}
