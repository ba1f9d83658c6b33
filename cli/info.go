package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
)

func (a *app) gamesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "games",
		Short:   "List the games and puzzles",
		Example: "  engine games",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			w := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			if len(a.config.Games) > 0 {
				fmt.Fprintln(w, "GAME\tVARIANTS\tABOUT")
			}
			for _, spec := range a.config.Games {
				variants := ""
				if spec.Variants != "" {
					variants = spec.Name + ":" + spec.Variants
				}
				fmt.Fprintf(w, "%s\t%s\t%s\n", spec.Name, variants, spec.About)
			}
			if err := w.Flush(); err != nil {
				return err
			}
			if len(a.config.Puzzles) == 0 {
				return nil
			} else if len(a.config.Games) > 0 {
				fmt.Fprintln(w)
			}
			fmt.Fprintln(w, "PUZZLE\tINSTANCE\tABOUT")
			for _, spec := range a.config.Puzzles {
				fmt.Fprintf(w, "%s\t%s\t%s\n", spec.Name, spec.Syntax, spec.About)
			}
			return w.Flush()
		},
	}
}

// version returns the configured one, or else what the Go toolchain stamped: a tag, or a commit.
func (a *app) version() string {
	stamped := ""
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		stamped = info.Main.Version
	}
	return strings.TrimPrefix(cmp.Or(a.config.Version, stamped, "dev"), "v")
}

func (a *app) versionLine() string {
	return fmt.Sprintf("%s %s (%s, %s/%s)\n", a.config.Name, a.version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  engine version",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprint(cmd.OutOrStdout(), a.versionLine())
			return err
		},
	}
}
