package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/measure/progress"
	"github.com/boyi-engine/boyi/train"
)

func (a *app) trainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train FILE",
		Short: "Teach a network to evaluate a game, by self-play",
		Long: `Train a network by self-play, and keep the best so far in FILE. The same command
goes on from there. FILE.svg shows the learning curve. Play with it by --eval FILE,
or the option EvalFile.`,
		Example: "  engine train --time 10m first.nnue\n  engine train --game connect4:9x7 --time 10m 9x7.nnue",
		Args:    cobra.MatchAll(needsArgument("a FILE for the network"), cobra.MaximumNArgs(1)),
	}
	var job train.Job
	game := a.addTrainingFlags(cmd, &job.Threads)
	cmd.Flags().DurationVar(&job.Time, "time", 10*time.Minute, "train for `DURATION`")
	addHidden(cmd, &job.Hidden)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if job.Spec, err = game(); err != nil {
			return err
		}
		if err := checkPositive(cmd, "time"); err != nil {
			return err
		}
		out, spinner := cmd.OutOrStdout(), progress.New(-1, "training")
		defer spinner.Close()
		defer tick(func() { _ = spinner.Add(1) })()
		headed := false
		job.Progress = func(s train.Stage) {
			if _ = spinner.Clear(); !headed {
				headed = true
				fmt.Fprintf(out, "%5s %9s %12s %6s %6s %7s\n", "done", "time", "samples", "error", "games", "Elo")
			}
			fmt.Fprintf(out, "%4.0f%% %9v %12d %6.3f %6d %+7.0f ± %-4.0f%s\n", 100*s.Done/s.Planned, time.Duration(s.Seconds)*time.Second,
				s.Samples, s.Error, s.Games, s.Elo, s.EloError, map[bool]string{true: " kept"}[s.Kept])
		}
		if _, err := train.Run(cmd.Context(), args[0], job); err != nil {
			if errors.Is(err, context.Canceled) {
				return errors.New("interrupted: the same command goes on from the last network kept")
			}
			return err
		}
		_ = spinner.Close()
		_, err = fmt.Fprintf(out, "The best network is in %s, and the learning curve in %[1]s%s.\n", args[0], train.CurveSuffix)
		return err
	}
	cmd.AddCommand(a.selfPlayCommand(), a.fitCommand(), a.curvesCommand())
	return cmd
}

// tick calls do each second, until the function that it returns is called.
func tick(do func()) (stop func()) {
	ticker, done := time.NewTicker(time.Second), make(chan struct{})
	go func() {
		for {
			select {
			case <-ticker.C:
				do()
			case <-done:
				return
			}
		}
	}()
	return func() { done <- struct{}{} }
}

// addTrainingFlags adds --game and --threads, and returns what finds the game.
func (a *app) addTrainingFlags(cmd *cobra.Command, threads *int) func() (games.Spec, error) {
	name := cmd.Flags().String("game", "", "learn `GAME` (default chess)")
	offer(cmd, "game", a.gameNames()...)
	cmd.Flags().IntVar(threads, "threads", 0, "work on `N` threads (default all cores)")
	return func() (games.Spec, error) {
		if err := checkPositive(cmd, "threads"); err != nil {
			return games.Spec{}, err
		}
		return a.findGame(*name)
	}
}

func addHidden(cmd *cobra.Command, hidden *int) {
	cmd.Flags().IntVar(hidden, "hidden", 0, fmt.Sprintf("widen the network to `N` hidden units, a multiple of %d (default %d)", nnue.Block, train.DefaultHidden))
}
