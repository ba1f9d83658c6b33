package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/games"
)

// declared annotates the flags that a game or the program has declared.
const declared = "declared"

// optionFlag is the flag of a declared option.
type optionFlag struct {
	games.Option
	flag   string
	ofGame bool
	// value is nil until the flag is given.
	value any
}

func (f *optionFlag) Type() string { return fmt.Sprintf("%T", f.Default) }

func (f *optionFlag) String() string {
	if f.value == nil {
		return fmt.Sprint(f.Default)
	}
	return fmt.Sprint(f.value)
}

func (f *optionFlag) Set(text string) (err error) {
	f.value, err = f.Parse(text)
	return err
}

// IsBoolFlag keeps "(default false)" out of the help.
func (f *optionFlag) IsBoolFlag() bool { return f.Type() == "bool" }

var notInFlags = regexp.MustCompile(`[^\pL\pN]+`)

// addOptions gives every command a flag for each declared option: "Board Size"
// is --board-size. If any command has that flag already, it is --option-board-size.
func (a *app) addOptions(root *cobra.Command) {
	for i, o := range slices.Concat(a.config.Options, a.config.Games.Options()) {
		f := &optionFlag{Option: o, flag: notInFlags.ReplaceAllString(strings.ToLower(o.Name), "-"), ofGame: i >= len(a.config.Options)}
		for f.flag == "help" || f.flag == "version" || hasFlag(root, f.flag) {
			f.flag = "option-" + f.flag
		}
		usage := o.About
		if _, numeric := o.Default.(int); numeric {
			usage += fmt.Sprintf(", from %d to %d", o.Min, o.Max)
		} else if len(o.Choices) > 0 {
			usage += ": " + strings.Join(o.Choices, ", ")
		}
		flag := root.PersistentFlags().VarPF(f, f.flag, "", strings.TrimLeft(usage, ",: "))
		flag.Annotations = map[string][]string{declared: {o.Name}}
		if f.IsBoolFlag() {
			flag.NoOptDefVal = "true"
		}
		offer(root, f.flag, o.Choices...)
		a.options = append(a.options, f)
	}
	first := root.PersistentPreRunE
	root.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		if err := first(cmd, args); err != nil {
			return err
		}
		return a.applyOptions(cmd, args)
	}
}

func hasFlag(cmd *cobra.Command, name string) bool {
	return cmd.Flag(name) != nil || slices.ContainsFunc(cmd.Commands(), func(sub *cobra.Command) bool { return hasFlag(sub, name) })
}

// applyOptions sets the program's options, and makes a game's part of its name,
// which is all that a command passes on.
func (a *app) applyOptions(cmd *cobra.Command, args []string) error {
	var ofGame []*optionFlag
	a.config.Options = slices.Clone(a.config.Options)
	for i, f := range a.options {
		switch {
		case f.value == nil:
		case f.ofGame:
			ofGame = append(ofGame, f)
		default:
			a.config.Options[i].Default = f.value
			if f.Option.Set == nil {
				continue
			}
			if err := f.Option.Set(f.value); err != nil {
				return usagef("--%s: %w", f.flag, err)
			}
		}
	}
	if len(ofGame) == 0 {
		return nil
	}
	name, flag := "", cmd.Flags().Lookup("game")
	if flag != nil {
		name = flag.Value.String()
	} else if cmd.Name() == "explain" {
		name = args[0]
	}
	spec, err := a.findGame(name)
	if err != nil {
		return err
	}
	for _, f := range ofGame {
		if spec, err = spec.With(f.Name, f.String()); err != nil {
			return usagef("--%s: %w", f.flag, err)
		}
	}
	if flag != nil {
		return flag.Value.Set(spec.Name)
	}
	if cmd.Name() == "explain" {
		args[0] = spec.Name
	}
	return nil
}
