package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/measure/perft"
)

func (a *app) perftCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "perft [DEPTH]",
		Short: "Count move sequences, to check a move generator",
		Long:  "Count the sequences of exactly DEPTH legal moves, for each first move and in all.",
		Example: `  engine perft 5
  engine perft --game connect4 --position 4453 --depth 8`,
		Args: cobra.MaximumNArgs(1),
	}
	name := cmd.Flags().String("game", "", "count in `GAME` (default chess)")
	offer(cmd, "game", a.gameNames()...)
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
		spec, err := a.findGame(*name)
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
