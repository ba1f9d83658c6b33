package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/bench"
	"github.com/boyi-engine/boyi/internal/perft"
	"github.com/boyi-engine/boyi/internal/progress"
)

func (a *app) infoCommands() []*cobra.Command {
	return []*cobra.Command{gamesCommand(), versionCommand(), perftCommand(), benchCommand()}
}

func gamesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "games",
		Short:   "List the games and puzzles",
		Example: "  engine games",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			w := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(w, "GAME\tVARIANTS\tABOUT")
			for _, spec := range gameCatalog() {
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
			for _, spec := range puzzleCatalog() {
				fmt.Fprintf(w, "%s\t%s\t%s\n", spec.Name, spec.Syntax, spec.About)
			}
			return w.Flush()
		},
	}
}

// version is what the Go toolchain stamped on the build: a tag, or a commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		return cmp.Or(strings.TrimPrefix(info.Main.Version, "v"), "dev")
	}
	return "dev"
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  engine version",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "Boyi %s (%s, %s/%s)\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return err
		},
	}
}

func perftCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "perft [DEPTH]",
		Short: "Count move sequences, to check a move generator",
		Long:  "Count the sequences of exactly DEPTH legal moves, for each first move and in all.",
		Example: `  engine perft 5
  engine perft --game connect4 --position 4453 --depth 8`,
		Args: cobra.MaximumNArgs(1),
	}
	name := cmd.Flags().String("game", "", "count in `GAME` (default chess)")
	offer(cmd, "game", gameNames()...)
	position := cmd.Flags().String("position", "startpos", "count from `POSITION`: position text, moves, or both")
	depth := cmd.Flags().Int("depth", 0, "another way to give the depth `N`")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if (len(args) == 1) == cmd.Flags().Changed("depth") {
			return usagef("give the depth once, as in 'engine perft 5'")
		}
		if len(args) == 1 {
			if *depth, err = strconv.Atoi(args[0]); err != nil {
				return usagef("depth %q is not a whole number", args[0])
			}
		}
		if err := perft.CheckDepth(*depth); err != nil {
			return usageError{err}
		}
		spec, err := findGame(*name)
		if err != nil {
			return err
		}
		setup, err := spec.Setup(*position)
		if err != nil {
			return fmt.Errorf("--position: %w", err)
		}
		out := cmd.OutOrStdout()
		last, err := perft.Report(cmd.Context(), setup.Game, *depth, games.Plain, func(line string) { fmt.Fprint(out, line) })
		if err == nil {
			_, err = fmt.Fprint(out, last)
		}
		return err
	}
	return cmd
}

func benchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure search speed on a fixed workload",
		Long: `Search positions from seeded self-play on one thread, and print "N nodes M nps"
as OpenBench expects. N is the same on every machine, and changes when the
search or the game does.`,
		Example: `  engine bench
  engine bench --game connect4`,
		Args: cobra.NoArgs,
	}
	name := cmd.Flags().String("game", "", "search `GAME` (default chess)")
	offer(cmd, "game", gameNames()...)
	positions := cmd.Flags().Uint16("positions", 60, "search `N` positions")
	nodes := cmd.Flags().Uint32("nodes", 50_000, "deepen each position until it has taken `N` nodes")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := checkPositive(cmd, "positions", "nodes"); err != nil {
			return err
		}
		spec, err := findGame(*name)
		if err != nil {
			return err
		}
		bar := progress.New(int64(*positions), "searching")
		total, err := bench.Run(cmd.Context(), spec, int(*positions), int64(*nodes), func() { _ = bar.Add(1) })
		if err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%d nodes %d nps\n", total.Nodes, total.NodesPerSecond())
		}
		return err
	}
	return cmd
}
