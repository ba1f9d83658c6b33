package positions

import (
	"cmp"
	"errors"
	"strings"
	"unicode"
)

// fields are those cells of a CSV row, or members of a JSON object, that mean something.
type fields struct {
	position, fen, epd, moves string
	id, game                  string
	bm, am, dm, score         string
	// movesListed is set if moves came from a list, so that none means the start.
	movesListed bool
}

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
	case "id":
		return &f.id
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
	return name == "position" || name == "fen" || name == "epd" || name == "moves"
}

// setFields fills the entry. Its position may itself hold EPD operations.
func (e *Entry) setFields(f *fields) {
	e.Text, e.ID, e.Expected = cmp.Or(f.position, f.fen, f.epd), f.id, Expected{Avoid: f.am, Mate: f.dm, Score: f.score}
	e.Expected.addBest(f.bm)
	// A number says which game of a collection the position is from.
	if strings.ContainsFunc(f.game, unicode.IsLetter) {
		e.Game = f.game
	}
	moves, listed := unlist(f.moves)
	switch {
	case e.Text != "":
	case listed || f.movesListed:
		e.Text = "startpos"
	case moves != "":
		e.Text, moves = moves, ""
	default:
		e.Err = errors.New(`the position is empty: write "startpos" for the start`)
	}
	e.interpret(moves)
}

// unlist reads moves as a data frame writes a list into a cell: ['e4', 'e5'].
func unlist(cell string) (moves string, listed bool) {
	if !strings.HasPrefix(cell, "[") || !strings.HasSuffix(cell, "]") {
		return cell, false
	}
	isPunctuation := func(c rune) bool { return strings.ContainsRune(`,'" `, c) }
	return strings.Join(strings.FieldsFunc(cell[1:len(cell)-1], isPunctuation), " "), true
}
