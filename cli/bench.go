package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/internal/measure/bench"
	"github.com/boyi-engine/boyi/internal/measure/progress"
)

func (a *app) benchCommand() *cobra.Command {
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
	offer(cmd, "game", a.gameNames()...)
	positions := cmd.Flags().Uint16("positions", 60, "search `N` positions")
	nodes := cmd.Flags().Uint32("nodes", 50_000, "deepen each position until it has taken `N` nodes")
	var eval evalFlag
	eval.addTo(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := checkPositive(cmd, "positions", "nodes"); err != nil {
			return err
		}
		spec, err := a.findGame(*name)
		if err != nil {
			return err
		}
		network, err := eval.load(spec)
		if err != nil {
			return err
		}
		bar := progress.New(int64(*positions), "searching")
		total, err := bench.Run(cmd.Context(), spec, network, int(*positions), int64(*nodes), func() { _ = bar.Add(1) })
		if err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%d nodes %d nps\n", total.Nodes, total.NodesPerSecond())
		}
		return err
	}
	return cmd
}
