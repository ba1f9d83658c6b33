// Command fitorder fits the network that orders Connect Four's moves on the
// usual board. "fitorder collect" solves random positions and records what each
// move's proof cost, and "fitorder fit" turns such records into weights.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/internal/measure/progress"
	"github.com/boyi-engine/boyi/internal/store/journal"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := command().ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

func command() *cobra.Command {
	root := &cobra.Command{Use: "fitorder", Short: "Fit Connect Four's move ordering to the solver's own proofs", SilenceUsage: true}
	root.AddCommand(collectCommand(), fitCommand(), blendCommand())
	return root
}

func journalFormat() journal.Format { return journal.Format{Name: "boyi-proof-costs", Version: 1} }

// collection says which random positions to solve.
type collection struct {
	Seed   uint64 `json:"seed"`
	Fewest int    `json:"fewest"`
	Most   int    `json:"most"`
	Nodes  int64  `json:"nodes"`
}

func collectCommand() *cobra.Command {
	var c collection
	cmd := &cobra.Command{Use: "collect JOURNAL", Short: "Record proof costs in a journal, or resume one", Args: cobra.ExactArgs(1)}
	positions := cmd.Flags().Int("positions", 1000, "random positions that the journal should hold")
	cmd.Flags().Uint64Var(&c.Seed, "seed", 1, "picks the positions; give each journal its own")
	cmd.Flags().IntVar(&c.Fewest, "fewest", 6, "fewest stones in a position")
	cmd.Flags().IntVar(&c.Most, "most", 14, "most stones in a position")
	cmd.Flags().Int64Var(&c.Nodes, "nodes", 300_000, "nodes to spend on solving each")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args[0], *positions) }
	return cmd
}

func (c collection) run(ctx context.Context, path string, positions int) error {
	done := 0
	w, err := journal.Open(path, journalFormat(), c, func(struct{}) error { done++; return nil })
	if err != nil {
		return err
	}
	defer w.Close()
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 8})
	if err != nil {
		return err
	}
	defer engine.Close()
	bar := progress.New(int64(positions-done), "positions")
	defer bar.Close()
	collector := collector{engine: engine, spec: connect4.Spec(), fewest: c.Fewest, most: max(c.Most, c.Fewest), nodes: c.Nodes}
	for ; done < positions; done++ {
		b, err := collector.collect(ctx, c.Seed<<32+uint64(done))
		if err == nil {
			err = w.Append(b)
		}
		if err != nil {
			return err
		}
		_ = bar.Add(1)
	}
	return nil
}

// readBatches passes each batch in the journals to each.
func readBatches(paths []string, each func(batch) error) error {
	for _, path := range paths {
		if err := journal.Read(path, journalFormat(), each); err != nil {
			return err
		}
	}
	return nil
}
