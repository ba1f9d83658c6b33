package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/internal/builtin"
)

func gamesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "games",
		Short:   "List the games and puzzles",
		Example: "  engine games",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			w := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(w, "GAME\tVARIANTS\tABOUT")
			for _, spec := range builtin.Games() {
				variants := ""
				if spec.Variants != "" {
					variants = spec.Name + ":" + spec.Variants
				}
				fmt.Fprintf(w, "%s\t%s\t%s\n", spec.Name, variants, spec.About)
			}
			if err := w.Flush(); err != nil {
				return err
			}
			fmt.Fprintln(w, "\nPUZZLE\tINSTANCE\tABOUT")
			for _, spec := range builtin.Puzzles() {
				fmt.Fprintf(w, "%s\t%s\t%s\n", spec.Name, spec.Syntax, spec.About)
			}
			return w.Flush()
		},
	}
}

// release is the version that the Makefile stamps on a build.
var release string

// version returns release, or else what the Go toolchain stamped: a tag, or a commit.
func version() string {
	stamped := ""
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		stamped = info.Main.Version
	}
	return strings.TrimPrefix(cmp.Or(release, stamped, "dev"), "v")
}

func versionLine() string {
	return fmt.Sprintf("Boyi %s (%s, %s/%s)\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  engine version",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprint(cmd.OutOrStdout(), versionLine())
			return err
		},
	}
}
