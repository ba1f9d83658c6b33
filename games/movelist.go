package games

import (
	"fmt"
	"strings"
)

// Play makes the moves that words name in setup's game, and returns the setup
// that follows. A word may pack several, as in [Spec.Setup].
func (s Spec) Play(setup Setup, words []string) (Setup, error) {
	if err := s.playOn(&setup, words, false); err != nil {
		return Setup{}, err
	}
	return setup, nil
}

// play is Play from g. Unless words follow the keyword "moves" they are bare, and
// digits in a row may then be a move each.
func (s Spec) play(g Game, words []string, bare bool) (Setup, error) {
	setup := Setup{Game: g, Moves: make([]Move, 0, len(words))}
	if err := s.playOn(&setup, words, bare); err != nil {
		return Setup{}, err
	}
	return setup, nil
}

func (s Spec) playOn(setup *Setup, words []string, bare bool) error {
	for _, word := range words {
		m, err := ParseMove(setup.Game, word)
		if err == nil {
			setup.Game.Play(m)
			setup.Moves = append(setup.Moves, m)
		} else if parts := s.unpack(setup.Game, word, bare); parts == nil {
			return fmt.Errorf("move %d: %w", len(setup.Moves)+1, err)
		} else if err := s.playOn(setup, parts, bare); err != nil {
			return err
		}
	}
	return nil
}

// unpack splits a word that is no move of g into the moves that it packs:
// "e4,e5", "h8i9j7", or Connect Four's "44". It returns nil if it packs none.
func (s Spec) unpack(g Game, word string, bare bool) []string {
	if parts := strings.FieldsFunc(word, func(c rune) bool { return c == ',' || c == ';' }); len(parts) == 0 {
		return nil
	} else if parts[0] != word {
		if _, err := ParseMove(g, parts[0]); err == nil || s.unpack(g, parts[0], bare) != nil {
			return parts
		}
		return nil
	}
	// A square must be the move's own name, or chess's illegal "e4e5" would be two moves.
	if squares := splitSquares(word); len(squares) > 1 {
		if m, err := ParseMove(g, squares[0]); err == nil && strings.EqualFold(FormatMove(g, m, Plain), squares[0]) {
			return squares
		}
	}
	if bare && len(word) > 1 && s.packsDigits(word) {
		return strings.Split(word, "")
	}
	return nil
}

// splitSquares returns nil unless word is all squares: a letter and digits each.
func splitSquares(word string) (squares []string) {
	for word != "" {
		rest := strings.TrimLeft(word[1:], digits)
		if letter := word[0] | 0x20; letter < 'a' || letter > 'z' || len(rest) == len(word)-1 {
			return nil
		}
		squares, word = append(squares, word[:len(word)-len(rest)]), rest
	}
	return squares
}

const digits = "0123456789"

// packsDigits reports whether word, as position text, means its digits played in turn.
func (s Spec) packsDigits(word string) bool {
	if s.Parse == nil || strings.Trim(word, digits) != "" {
		return false
	}
	packed, err := s.Parse(word)
	if err != nil {
		return false
	}
	played, err := s.play(s.Start(), strings.Split(word, ""), false)
	return err == nil && played.Game.Key() == packed.Key()
}
