package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/games"
)

// noVariant is the default of UCI_Variant in an engine without chess.
const noVariant = "none"

// onChange returns a setter that ignores its own current value. GUIs resend
// defaults, and the default of Game must not undo UCI_Variant, nor the reverse.
func onChange(current string, set func(value string) error) func(string) error {
	return func(value string) error {
		if strings.EqualFold(value, current) {
			return nil
		}
		if err := set(value); err != nil {
			return err
		}
		current = value
		return nil
	}
}

// isChess tells the game that a UCI client expects unless it says otherwise.
func isChess(spec games.Spec) bool { return spec.UCIVariant == "chess" }

func (s *session) gameChoices() []option {
	options := []option{textOption("Game", s.config.Game, onChange(s.config.Game, s.choose))}
	var variants []string
	for _, spec := range s.config.Games {
		if spec.UCIVariant != "" {
			variants = append(variants, spec.UCIVariant)
		}
	}
	if len(variants) == 0 {
		return options
	}
	// Any other variant must differ from the default, or choosing it would do nothing.
	initial := "chess"
	if !slices.Contains(variants, initial) {
		initial, variants = noVariant, slices.Insert(variants, 0, noVariant)
	}
	declaration := "combo default " + initial + " var " + strings.Join(variants, " var ")
	return append(options, option{"UCI_Variant", declaration, onChange(initial, func(value string) error {
		value = strings.ToLower(value)
		if value == noVariant && initial == noVariant {
			return s.choose("")
		}
		at := slices.IndexFunc(s.config.Games, func(spec games.Spec) bool { return spec.UCIVariant == value })
		if at < 0 || value == "" {
			return fmt.Errorf("unknown variant %.40q: the variants are %s", value, strings.Join(variants, ", "))
		}
		return s.switchTo(newGameSubject(s.config.Games[at]), s.config.Games[at].UCIStyle)
	})})
}

// choose switches to the game with the given name, or to the default.
func (s *session) choose(name string) error {
	if name == "" {
		name = s.config.Game
	}
	next, err := s.config.find(name)
	if err != nil {
		return err
	}
	return s.switchTo(next, games.Plain)
}

// switchTo begins next, under those of its options that the client has set and
// its name leaves alone.
func (s *session) switchTo(next subject, style games.Style) error {
	if g, ok := next.(*gameSubject); ok {
		spec, named := g.spec, g.spec.Settings()
		for _, o := range spec.Options {
			value, set := s.gameValues[strings.ToLower(o.Name)]
			if !set || named[o.Name] != o.Default {
				continue
			}
			var err error
			if spec, err = spec.With(o.Name, value); err != nil {
				return err
			}
		}
		next = newGameSubject(spec)
	}
	s.begin(next, style)
	return nil
}

// gameOptions returns the options that the games declare, with the values that
// they have in current. GUIs set options before they choose the game, so a value
// is kept for whichever game has the option.
func (s *session) gameOptions(current subject) []games.Option {
	var spec games.Spec
	if g, ok := current.(*gameSubject); ok {
		spec = g.spec
	}
	options, values := append(games.Catalog{spec}, s.config.Games...).Options(), spec.Settings()
	for i, o := range options {
		if value, ok := values[o.Name]; ok {
			options[i].Default = value
		}
		options[i].Set = func(value any) error { return s.setGameOption(o.Name, fmt.Sprint(value)) }
	}
	return options
}

func (s *session) setGameOption(name, value string) error {
	if g, ok := s.subject.(*gameSubject); ok {
		if _, has := games.FindOption(g.spec.Options, name); has {
			spec, err := g.spec.With(name, value)
			if err != nil {
				return cmp.Or(errors.Unwrap(err), err) // The caller names the option.
			}
			if spec.Name != g.spec.Name {
				s.begin(newGameSubject(spec), s.settings.variantStyle)
			}
		}
	}
	s.gameValues[strings.ToLower(name)] = value
	return nil
}

func (s *session) begin(next subject, style games.Style) {
	if _, wasGame := s.subject.(*gameSubject); wasGame {
		_, isGame := next.(*gameSubject)
		s.queue.add(task{run: func() {
			// Variants of one type may share keys, and a puzzle's search takes Hash for itself.
			if isGame || s.core.renew(s.core.options) != nil {
				s.core.engine.Clear()
			}
		}})
	}
	s.subject, s.settings.variantStyle = next, style
	s.refused = next.setPosition("startpos")
	s.settings.reseed()
}
