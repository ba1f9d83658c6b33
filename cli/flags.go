package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

// choice is a flag that takes one of a few words, in any letter case.
type choice struct {
	value *string
	words []string
}

func (c choice) String() string { return *c.value }

func (choice) Type() string { return "string" }

// Set takes json for jsonl, since commands differ in which of them they write.
func (c choice) Set(text string) error {
	word := strings.ToLower(text)
	if word == "json" && slices.Contains(c.words, "jsonl") {
		word = "jsonl"
	}
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("it is not %s", c.list())
	}
	*c.value = word
	return nil
}

func (c choice) list() string {
	last := len(c.words) - 1
	return strings.Join(c.words[:last], ", ") + " or " + c.words[last]
}

// addFormat adds --format, whose default is the first of formats.
func addFormat(cmd *cobra.Command, value *string, formats ...string) {
	*value = formats[0]
	c := choice{value, formats}
	cmd.Flags().Var(c, "format", "write `FORMAT`: "+c.list())
	offer(cmd, "format", formats...)
}

// offer lets a shell complete a flag's value.
func offer(cmd *cobra.Command, flag string, words ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)) // Only a second call fails.
}

// offerFirst lets a shell complete the first argument. Later ones may be files.
func offerFirst(cmd *cobra.Command, words []string) {
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return words, cobra.ShellCompDirectiveNoFileComp
	}
}

// needsArgument refuses a command line without arguments, saying what to give.
func needsArgument(what string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usagef("give %s", what)
		}
		return nil
	}
}

// checkPositive refuses any of the named flags that is given as a number or a
// duration not above 0. To the library 0 means no limit or the default, which is
// not what "--depth 0" asks for.
func checkPositive(cmd *cobra.Command, names ...string) error {
	for _, name := range names {
		flag := cmd.Flag(name)
		n, err := strconv.ParseFloat(flag.Value.String(), 64)
		if span, notSpan := cmd.Flags().GetDuration(name); notSpan == nil {
			n, err = float64(span), nil
		}
		if flag.Changed && err == nil && !(n > 0) {
			return usagef("--%s must be above 0", name)
		}
	}
	return nil
}
