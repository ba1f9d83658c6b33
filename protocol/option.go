package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/games"
)

// emptyValue is how UCI writes an empty string.
const emptyValue = "<empty>"

// option is one line of the handshake.
type option struct {
	name string
	// declaration is what follows "type".
	declaration string
	set         func(value string) error
}

// declare returns o as UCI has it.
func declare(o games.Option) option {
	var declaration string
	switch initial := o.Default.(type) {
	case bool:
		declaration = fmt.Sprint("check default ", initial)
	case int:
		declaration = fmt.Sprintf("spin default %d min %d max %d", initial, o.Min, o.Max)
	case string:
		declaration = "string default " + cmp.Or(initial, emptyValue)
		if len(o.Choices) > 0 {
			declaration = "combo default " + initial + " var " + strings.Join(o.Choices, " var ")
		}
	}
	return option{o.Name, declaration, func(text string) error {
		value, err := o.Parse(text)
		if err != nil || o.Set == nil {
			return err
		}
		return o.Set(value)
	}}
}

func spin(name string, initial, least, most int, set func(int)) option {
	return declare(games.Option{Name: name, Default: initial, Min: least, Max: most, Set: func(value any) error {
		set(value.(int))
		return nil
	}})
}

func check(name string, field *bool) option {
	return declare(games.Option{Name: name, Default: *field, Set: func(value any) error {
		*field = value.(bool)
		return nil
	}})
}

func textOption(name, initial string, set func(string) error) option {
	return option{name, "string default " + cmp.Or(initial, emptyValue), set}
}

func findOption(options []option, name string) (option, bool) {
	at := slices.IndexFunc(options, func(o option) bool { return strings.EqualFold(o.name, name) })
	if at < 0 {
		return option{}, false
	}
	return options[at], true
}

// setOption reads "name NAME [value VALUE]".
func (s *session) setOption(text string) error {
	word, value := cutWord(text)
	if !strings.EqualFold(word, "name") || value == "" {
		return errors.New(`setoption: expected "name NAME value VALUE"`)
	}
	// The value keeps its own spacing, since it may be a path.
	var words []string
	for word, value = cutWord(value); word != "" && !strings.EqualFold(word, "value"); word, value = cutWord(value) {
		words = append(words, word)
	}
	if value == emptyValue {
		value = ""
	}
	name := strings.Join(words, " ")
	o, ok := findOption(s.options, name)
	if !ok {
		o, ok = findOption(s.unlistedOptions(), name)
	}
	if !ok {
		return fmt.Errorf("unknown option %.40q", name)
	}
	if err := o.set(value); err != nil {
		return fmt.Errorf("option %s: %w", o.name, err)
	}
	return nil
}

// unlistedOptions depend on the game in play: the search parameters, and the
// options that only a variant has.
func (s *session) unlistedOptions() (options []option) {
	for _, o := range s.gameOptions(s.subject) {
		options = append(options, declare(o))
	}
	return append(options, s.parameterOptions()...)
}
