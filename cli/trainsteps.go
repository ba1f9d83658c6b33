package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/internal/measure/progress"
	"github.com/boyi-engine/boyi/internal/store/outfile"
	"github.com/boyi-engine/boyi/train"
)

const selfPlayExample = "  engine train play --games 20 --nodes 100 shard1.games"

func (a *app) selfPlayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play GAMES",
		Short: "Add searched self-play games to a file",
		Long: `Play games into the file GAMES, until there are enough, the time is up or it is
interrupted. To share the work, give each process a file of its own.`,
		Example: selfPlayExample,
		Args:    cobra.MatchAll(needsArgument("a file for the GAMES"), cobra.MaximumNArgs(1)),
	}
	var job train.SelfPlay
	game := a.addTrainingFlags(cmd, &job.Threads)
	var network evalFlag
	network.addTo(cmd)
	length := cmd.Flags().Duration("time", 0, "stop after `DURATION`")
	cmd.Flags().IntVar(&job.Games, "games", 0, "stop once the file holds `N` games")
	cmd.Flags().Int64Var(&job.Nodes, "nodes", train.DefaultNodes, "start no new iteration after `N` nodes a move")
	cmd.Flags().Float64Var(&job.Exploration, "explore", 0, "play this `SHARE` of the moves at random")
	cmd.Flags().Uint64Var(&job.Seed, "seed", 0, "pick the openings by `N` (default fresh ones)")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if job.Spec, err = game(); err != nil {
			return err
		}
		if err := checkPositive(cmd, "time", "games", "nodes"); err != nil {
			return err
		}
		if job.Network, err = network.load(job.Spec); err != nil {
			return err
		}
		ctx, total := cmd.Context(), int64(job.Games)
		if cmd.Flag("time").Changed {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, *length)
			defer cancel()
		}
		if total == 0 {
			total = -1
		}
		bar := progress.New(total, "games")
		job.Progress = func(games int) { _ = bar.Set(games) }
		held, err := train.Play(ctx, args[0], job)
		if _ = bar.Close(); err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s holds %d games\n", args[0], held)
		}
		return err
	}
	return cmd
}

func (a *app) fitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "fit FILE GAMES...",
		Short:   "Fit a new network to files of self-play games",
		Example: selfPlayExample + "\n  engine train fit --epochs 2 new.nnue shard1.games",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 {
				return usagef("give a FILE for the network, and files of GAMES")
			}
			return nil
		},
	}
	var job train.Fitting
	game, flags := a.addTrainingFlags(cmd, &job.Threads), cmd.Flags()
	from := flags.String("from", "", "start from the network in `FILE` (default random weights)")
	addHidden(cmd, &job.Hidden)
	flags.Float64Var(&job.Epochs, "epochs", train.DefaultEpochs, "pass `N` times over the positions")
	flags.Float64Var(&job.ImitationEpochs, "imitate", 0, "first learn the game's own evaluation for `N` epochs")
	flags.Float64Var(&job.Lambda, "lambda", train.DefaultLambda, "look ahead by `SHARE`: near 0 learns the search's scores, and 1 the results")
	flags.Float64Var(&job.Rate, "rate", train.DefaultRate, "begin with steps of `SIZE`")
	flags.Uint64Var(&job.Seed, "seed", 0, "pick the first weights by `N` (default fresh ones)")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if job.Spec, err = game(); err != nil {
			return err
		}
		if err := checkPositive(cmd, "epochs", "lambda", "rate"); err != nil {
			return err
		}
		if *from != "" {
			if job.From, err = nnue.Load(*from, job.Spec); err != nil {
				return fmt.Errorf("--from: %w", err)
			}
		}
		claim, err := outfile.Reserve(args[0], nil)
		if err != nil {
			return err
		}
		defer claim.Release()
		bar := progress.New(1000, "fitting")
		job.Progress = func(share float64) { _ = bar.Set(int(1000 * share)) }
		fitted, err := train.Fit(cmd.Context(), args[1:], job)
		if _ = bar.Close(); fitted.Network == nil {
			return err
		}
		if err := errors.Join(err, claim.Replace(nil, outfile.Bytes(fitted.Network.Encode()))); err != nil {
			return err
		}
		measure := fmt.Sprintf("held-out error %.5f", fitted.Error)
		if fitted.Error == 0 {
			measure = "too few to hold any out"
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%d samples from %d positions of %d games; %s\n", fitted.Samples, fitted.Positions, fitted.Games, measure)
		return err
	}
	return cmd
}

func (a *app) curvesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "wdl GAMES...",
		Short:   "Fit the chances of a win, draw and loss to self-play games",
		Long:    "Print the eval.Curve of each phase of a game, for its OutcomeCurve method.",
		Example: selfPlayExample + "\n  engine train wdl shard1.games",
		Args:    needsArgument("files of GAMES"),
	}
	name := cmd.Flags().String("game", "", "read games of `GAME` (default chess)")
	offer(cmd, "game", a.gameNames()...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		spec, err := a.findGame(*name)
		if err != nil {
			return err
		}
		curves, err := train.FitCurves(cmd.Context(), args, spec)
		for _, c := range curves {
			fmt.Fprintf(cmd.OutOrStdout(), "{Margin: %g, Spread: %g},\n", c.Margin, c.Spread)
		}
		return err
	}
	return cmd
}
