// Package chess is chess and Chess960 as a [games.Game]: the rules, FEN, UCI
// and algebraic notation, and a network that evaluates it. It holds no search.
//
// Its tables are computed when the first position is set up, in about a
// millisecond, so importing it costs other games nothing.
package chess

import "github.com/boyi-engine/boyi/games"

// StartFEN is the usual start position.
const StartFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// New returns the start position.
func New() *Position {
	p, _ := ParseFEN(StartFEN) // a constant that parses
	return p
}

// Spec returns the game "chess". Its position text is FEN, which also sets up
// Chess960.
func Spec() games.Spec {
	return games.Spec{
		Name:       "chess",
		About:      "Chess and Chess960",
		UCIVariant: "chess",
		Starts:     Chess960Starts,
		StartsName: "chess960",
		Start:      func() games.Game { return New() },
		Parse: func(text string) (games.Game, error) {
			p, err := ParseFEN(text)
			if err != nil {
				return nil, err
			}
			return p, nil
		},
		OpenTablebase:   OpenSyzygy,
		TablebaseOption: "SyzygyPath",
	}
}
