package positions

import (
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/pgn"
	"github.com/boyi-engine/boyi/internal/format/textio"
)

// Rules are a game, and what follows from it for reading and writing positions.
type Rules struct {
	games.Spec
	// Packed is set if position text can be the moves played, one digit each,
	// as in Connect Four's "4453".
	Packed bool
	// Numbered is set if positions count the moves, as in chess.
	Numbered bool

	start string
	// In a Packed game, columns holds the digits that are moves, and no score of
	// Pons' is above maxScore.
	columns  string
	maxScore int
}

// RulesOf returns the rules of spec.
func RulesOf(spec games.Spec) *Rules {
	g := spec.Start()
	r := &Rules{Spec: spec, Numbered: pgn.Numbered(g), start: games.FormatPosition(g, games.Plain)}
	if m, err := games.ParseMove(g, "1"); err == nil && spec.Parse != nil {
		g.Play(m)
		packed, err := spec.Parse("1")
		r.Packed = err == nil && packed.Key() == g.Key()
	}
	if finite, ok := spec.Start().(games.Finite); ok && r.Packed {
		r.maxScore = (finite.PliesLeft() + 1) / 2
	}
	for digit := '1'; r.Packed && digit <= '9'; digit++ {
		if _, err := games.ParseMove(spec.Start(), string(digit)); err == nil {
			r.columns += string(digit)
		}
	}
	return r
}

// packs reports whether moves are columns in a row, as in "4453", in a game where none has two digits.
func (r *Rules) packs(moves string) bool {
	if !r.Packed || strings.Trim(moves, r.columns+" ") != "" {
		return false
	}
	_, err := games.ParseMove(r.Start(), "10")
	return err != nil
}

// OriginText returns the text of the position before setup's moves, or "" if
// that is the game's start. For a game that cannot write positions it is taken
// from text, which gave setup.
func (r *Rules) OriginText(setup games.Setup, text string) string {
	switch written := games.FormatPosition(setup.Origin(), games.Plain); written {
	case "":
	case r.start:
		return ""
	default:
		return written
	}
	position, _ := SplitText(text)
	if alone, err := r.Setup(position); err != nil || len(alone.Moves) > 0 {
		return "" // The text is bare moves.
	}
	return position
}

// Record returns the PGN of setup, which text gave.
func (r *Rules) Record(setup games.Setup, text string) *pgn.Game {
	return pgn.New(r.Name, r.OriginText(setup, text), setup)
}

// SplitText splits "[fen] POSITION [moves …]" without the help of any rules. The
// position is "" for "startpos".
func SplitText(text string) (position string, moves []string) {
	words := strings.Fields(text)
	if at := slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, "moves") }); at >= 0 {
		words, moves = words[:at], words[at+1:]
	}
	if len(words) > 0 && strings.EqualFold(words[0], "fen") {
		words = words[1:]
	}
	if position = strings.Join(words, " "); strings.EqualFold(position, "startpos") {
		return "", moves
	}
	return position, moves
}

// WithMoves returns the text of a position followed by more moves, if there are any.
func WithMoves(position, moves string) string {
	if moves == "" {
		return position
	}
	if _, _, found := textio.CutWord(position, "moves"); found {
		return position + " " + moves
	}
	return position + " moves " + moves
}
