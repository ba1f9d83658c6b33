// Command tune fits a game's evaluation to the engine's own play: "tune play"
// records games, and "tune fit" turns them into a Go file of weights.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/internal/measure/progress"
	"github.com/boyi-engine/boyi/selfplay"
	"github.com/boyi-engine/boyi/tuning"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := command(games.Catalog{chess.Spec()}).ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

func command(catalog games.Catalog) *cobra.Command {
	root := &cobra.Command{Use: "tune", Short: "Fit an evaluation to self-play", SilenceUsage: true}
	name := root.PersistentFlags().String("game", catalog[0].Name, "the game")
	var spec games.Spec
	root.PersistentPreRunE = func(*cobra.Command, []string) (err error) {
		spec, err = catalog.Find(*name)
		return err
	}
	root.AddCommand(playCommand(&spec), fitCommand(&spec))
	return root
}

func playCommand(spec *games.Spec) *cobra.Command {
	var job selfplay.Job
	cmd := &cobra.Command{
		Use:   "play JOURNAL",
		Short: "Play games into a journal, or resume one",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			bar := progress.New(int64(job.Games), "games")
			defer bar.Close()
			job.Spec, job.Progress = *spec, func() { _ = bar.Add(1) }
			return selfplay.Play(cmd.Context(), args[0], job)
		},
	}
	cmd.Flags().IntVar(&job.Games, "games", 5000, "games that the journal should hold")
	cmd.Flags().Int64Var(&job.Nodes, "nodes", 3000, "nodes a move")
	cmd.Flags().IntVar(&job.RandomPlies, "random-plies", 6, "random moves that open each game")
	cmd.Flags().Uint64Var(&job.Seed, "seed", 1, "picks the random moves; give each journal its own")
	cmd.Flags().IntVar(&job.Workers, "jobs", 1, "games played at once")
	return cmd
}

// heldOut is the one game in so many that checks a fit instead of feeding it.
const heldOut = 20

func fitCommand(spec *games.Spec) *cobra.Command {
	var options tuning.Options
	cmd := &cobra.Command{Use: "fit JOURNAL...", Short: "Fit weights to the games in journals", Args: cobra.MinimumNArgs(1)}
	output := cmd.Flags().String("output", "", "write the weights to the Go `FILE`, whose folder names its package")
	lambda := cmd.Flags().Float64("lambda", 0.95, "how far labels look ahead: 0 is the search's score, 1 the result")
	cmd.Flags().IntVar(&options.Epochs, "epochs", 12, "passes over the positions")
	cmd.Flags().Float64Var(&options.Caution, "caution", 3, "how strongly weights are held to their priors")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		start, ok := spec.Start().(tuning.Tunable)
		if !ok {
			return fmt.Errorf("%s has no weights to fit", spec.Name)
		}
		train, check, err := readSets(cmd.Context(), paths, *spec, *lambda)
		if err != nil {
			return err
		}
		bar := progress.New(int64(options.Epochs), "epochs")
		options.Progress = func() { _ = bar.Add(1) }
		terms := start.Terms()
		weights, err := tuning.Fit(cmd.Context(), terms, train, options)
		bar.Close()
		if err != nil {
			return err
		}
		priors := tuning.Priors(terms)
		fmt.Fprintf(cmd.OutOrStdout(), "%d positions fitted: error %.5f, from %.5f\n%d held out: error %.5f, from %.5f\n",
			train.Len(), train.Error(weights), train.Error(priors), check.Len(), check.Error(weights), check.Error(priors))
		if *output == "" {
			return nil
		}
		return writeWeights(*output, terms, weights)
	}
	return cmd
}

func readSets(ctx context.Context, paths []string, spec games.Spec, lambda float64) (train, check *tuning.Set, err error) {
	train, check = new(tuning.Set), new(tuning.Set)
	for _, path := range paths {
		err := selfplay.Read(ctx, path, spec, lambda, func(s selfplay.Sample) {
			set := train
			if s.Number%heldOut == 0 {
				set = check
			}
			set.Add(s.Game.(tuning.Tunable), s.Target)
		})
		if err != nil {
			return nil, nil, err
		}
	}
	if train.Len() == 0 || check.Len() == 0 {
		return nil, nil, fmt.Errorf("too few games to fit: one in %d is held out, so play at least that many", heldOut)
	}
	return train, check, nil
}

func writeWeights(path string, terms []tuning.Term, weights []float64) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	source, err := tuning.Source(filepath.Base(filepath.Dir(path)), terms, weights)
	if err != nil {
		return err
	}
	return os.WriteFile(path, source, 0o644)
}
