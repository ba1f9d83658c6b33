package client

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Option is a setting that an engine offers.
type Option struct {
	Name string
	// Type is "check", "spin", "combo", "button" or "string".
	Type    string
	Default string
	// Min and Max bound a spin, unless empty.
	Min, Max string
	// Choices are the values of a combo.
	Choices []string
}

// Setting is a value for an option. A button needs no value.
type Setting struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func parseOption(line string) (Option, bool) {
	words := strings.Fields(line)
	at := slices.Index(words, "type")
	if at < 3 || at+1 == len(words) || words[0] != "option" || words[1] != "name" {
		return Option{}, false
	}
	option := Option{Name: strings.Join(words[2:at], " "), Type: words[at+1]}
	field := new(string)
	for i, word := range words[at+2:] {
		switch {
		case word == "default" && i == 0:
			field = &option.Default
		case word == "min" && option.Type == "spin":
			field = &option.Min
		case word == "max" && option.Type == "spin":
			field = &option.Max
		case word == "var" && option.Type == "combo":
			option.Choices = append(option.Choices, "")
			field = &option.Choices[len(option.Choices)-1]
		case *field == "":
			*field = word
		default:
			*field += " " + word
		}
	}
	return option, true
}

// Accept returns value as the option spells it, or an error if the option rules
// it out. Most engines would ignore such a value in silence.
func (o Option) Accept(value string) (string, error) {
	choices := o.Choices
	switch o.Type {
	case "check":
		choices = []string{"true", "false"}
	case "spin":
		number, err := strconv.ParseFloat(value, 64)
		least, noLeast := strconv.ParseFloat(o.Min, 64)
		most, noMost := strconv.ParseFloat(o.Max, 64)
		if err != nil || noLeast == nil && number < least || noMost == nil && number > most {
			return "", fmt.Errorf("option %s takes a number from %s to %s, not %.40q", o.Name, o.Min, o.Max, value)
		}
	}
	if len(choices) == 0 {
		return value, nil
	}
	for _, choice := range choices {
		if strings.EqualFold(choice, value) {
			return choice, nil
		}
	}
	return "", fmt.Errorf("option %s has no value %.40q, only %.100s", o.Name, value, strings.Join(choices, ", "))
}

// Option returns the option called name, in any letter case, if the engine offers it.
func (e *Engine) Option(name string) (Option, bool) {
	option, ok := e.options[strings.ToLower(name)]
	return option, ok
}

// Options returns all that the engine offers, by name.
func (e *Engine) Options() []Option {
	return slices.SortedFunc(maps.Values(e.options), func(a, b Option) int { return strings.Compare(a.Name, b.Name) })
}

// Set sends settings in order, and waits until the engine is ready. It sends
// nothing if an option rules out its value. Options that the engine did not
// offer are sent as they are, and to a Gomocup engine as INFO with each game.
func (e *Engine) Set(settings ...Setting) error {
	if e.brain != nil {
		return e.setBrain(settings)
	}
	var lines strings.Builder
	for _, setting := range settings {
		option, offered := e.Option(setting.Name)
		if !offered {
			option.Name = setting.Name
		}
		value, err := option.Accept(setting.Value)
		if err != nil {
			return err
		}
		line := "setoption name " + option.Name
		if option.Type != "button" {
			line += " value " + value
		}
		if err := oneLine(line); err != nil {
			return err
		}
		lines.WriteString(line + "\n")
	}
	if err := e.synchronise(lines.String()); err != nil {
		return fmt.Errorf("given its options, it %w", err)
	}
	return nil
}
