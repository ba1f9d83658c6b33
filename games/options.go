package games

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Option is a setting that a game or a program offers its users. It appears
// in the protocol's handshake and on the command line.
type Option struct {
	// Name is matched in any letter case, and may hold spaces.
	Name string
	// About describes the option in one line.
	About string
	// Default is a bool, an int or a string, which is then the type of every value.
	Default any
	// Min and Max bound an int, both included.
	Min, Max int
	// Choices, unless empty, are all that a string may be.
	Choices []string
	// Set receives each value that a user gives a program's option, and may
	// refuse it. A game's options go to [Spec.Configure] instead.
	Set func(value any) error
}

// Parse returns the value that text stands for, or an error that says what
// the option takes.
func (o Option) Parse(text string) (any, error) {
	switch o.Default.(type) {
	case bool:
		on, err := strconv.ParseBool(strings.ToLower(text))
		if err != nil {
			return nil, fmt.Errorf("%.40q is neither true nor false", text)
		}
		return on, nil
	case int:
		n, err := strconv.Atoi(text)
		if err != nil || n < o.Min || n > o.Max {
			return nil, fmt.Errorf("%.40q is not a whole number from %d to %d", text, o.Min, o.Max)
		}
		return n, nil
	case string:
		if len(o.Choices) == 0 {
			return text, nil
		}
		at := slices.IndexFunc(o.Choices, func(choice string) bool { return strings.EqualFold(choice, text) })
		if at < 0 {
			return nil, fmt.Errorf("%.40q is not one of %s", text, strings.Join(o.Choices, ", "))
		}
		return o.Choices[at], nil
	default:
		return nil, fmt.Errorf("the default is a %T, not a bool, an int or a string", o.Default)
	}
}

// Check returns an error if o has no name, or would refuse its own default.
func (o Option) Check() error {
	if strings.TrimSpace(o.Name) == "" {
		return fmt.Errorf("the option %q has no name", o.About)
	}
	if _, err := o.Parse(fmt.Sprint(o.Default)); err != nil {
		return fmt.Errorf("option %s: %w", o.Name, err)
	}
	return nil
}

// FindOption returns the option with this name, in any letter case.
func FindOption(options []Option, name string) (Option, bool) {
	at := slices.IndexFunc(options, func(o Option) bool { return strings.EqualFold(o.Name, name) })
	if at < 0 {
		return Option{}, false
	}
	return options[at], true
}

// Settings holds a value for each of a game's options, by its Name as declared.
// Its methods return the zero value for any other name or type.
type Settings map[string]any

// Bool returns the value of an option whose default is a bool.
func (s Settings) Bool(name string) bool { v, _ := s[name].(bool); return v }

// Int returns the value of an option whose default is an int.
func (s Settings) Int(name string) int { v, _ := s[name].(int); return v }

// Text returns the value of an option whose default is a string.
func (s Settings) Text(name string) string { v, _ := s[name].(string); return v }

// configured remembers how [Spec.With] made a Spec.
type configured struct {
	base     Spec
	settings Settings
}

// Settings returns the values of s's options.
func (s Spec) Settings() Settings {
	if s.configured != nil {
		return maps.Clone(s.configured.settings)
	}
	settings := Settings{}
	for _, o := range s.Options {
		settings[o.Name] = o.Default
	}
	return settings
}

// With returns the game that s becomes when one of its options is set to the
// value that text stands for. Values other than the defaults become part of its
// Name, as in "race?goal=30&wrap=true", which [Catalog.Find] reads back. So
// they reach a match's engines, and no stored file is taken for another game's.
func (s Spec) With(name, text string) (Spec, error) {
	o, ok := FindOption(s.Options, name)
	if !ok || s.Configure == nil {
		return Spec{}, fmt.Errorf("%s has no option %.40q", s.Name, name)
	}
	value, err := o.Parse(text)
	if err != nil {
		return Spec{}, fmt.Errorf("option %s: %w", o.Name, err)
	}
	base, settings := s, s.Settings()
	if s.configured != nil {
		base = s.configured.base
	}
	settings[o.Name] = value
	changed := url.Values{}
	for _, o := range base.Options {
		if settings[o.Name] != o.Default {
			changed.Set(strings.ToLower(o.Name), fmt.Sprint(settings[o.Name]))
		}
	}
	if len(changed) == 0 {
		return base, nil
	}
	next, err := base.Configure(maps.Clone(settings))
	if err != nil {
		return Spec{}, fmt.Errorf("option %s: %w", o.Name, err)
	}
	next.Name = base.Name + "?" + changed.Encode()
	next.Options, next.Configure, next.configured = base.Options, base.Configure, &configured{base, settings}
	return next, nil
}

// findWith returns the named game with the options that query sets.
func (c Catalog) findWith(name, query string) (Spec, error) {
	spec, err := c.Find(name)
	if err != nil {
		return Spec{}, err
	}
	values, err := url.ParseQuery(strings.TrimSpace(query))
	if err != nil {
		return Spec{}, fmt.Errorf("the options of %s: %w", spec.Name, err)
	}
	for _, option := range slices.Sorted(maps.Keys(values)) {
		if spec, err = spec.With(option, values.Get(option)); err != nil {
			return Spec{}, err
		}
	}
	return spec, nil
}

// Options returns the options of all the games. Of those that share a name,
// it returns the first.
func (c Catalog) Options() []Option {
	var options []Option
	for _, spec := range c {
		for _, o := range spec.Options {
			if _, taken := FindOption(options, o.Name); !taken {
				options = append(options, o)
			}
		}
	}
	return options
}
