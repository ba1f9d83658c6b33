package cli

import (
	"fmt"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/book"
	"github.com/boyi-engine/boyi/internal/measure/progress"
	"github.com/boyi-engine/boyi/internal/store/outfile"
)

func (a *app) bookCommand() *cobra.Command {
	var job book.Job
	var options alphabeta.Options
	cmd := &cobra.Command{
		Use:   "book FILE",
		Short: "Solve a game's openings into a book of exact values",
		Long: `Solve a game's openings into a book of exact values.

Each solved position goes to FILE.journal at once, and the same command resumes
from there. More plies extend the same journal.`,
		Example: "  engine book --game connect4:6x5 --plies 4 --line-plies 8 6x5.book",
		Args:    cobra.MatchAll(needsArgument("the book's file"), cobra.ExactArgs(1)),
	}
	game := cmd.Flags().String("game", "connect4", "the `GAME`, as 'engine games' lists it")
	offer(cmd, "game", a.gameNames()...)
	cmd.Flags().IntVar(&job.Plies, "plies", 4, "solve every opening of up to `N` plies")
	cmd.Flags().IntVar(&job.LinePlies, "line-plies", 0, "follow the book's own moves against every reply, up to `N` plies")
	cmd.Flags().IntVar(&options.HashMB, "hash", 1024, "table size in `MB`")
	cmd.Flags().IntVar(&options.Threads, "threads", 1, "solve with `N` threads")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if job.Spec, err = a.findGame(*game); err != nil {
			return err
		}
		if err := job.Validate(); err != nil {
			return usageError{err}
		}
		if job.Engine, err = alphabeta.New(options); err != nil {
			return usageError{err}
		}
		defer job.Engine.Close()
		var bar *progressbar.ProgressBar
		job.Journal, job.Progress = args[0]+".journal", func(ply, done, total int) {
			if done == 1 {
				bar = progress.New(int64(total), fmt.Sprint("ply ", ply))
			}
			_ = bar.Set(done)
		}
		claim, err := outfile.Reserve(args[0], job.Wrote)
		if err != nil {
			return err
		}
		defer claim.Release()
		data, err := book.Build(cmd.Context(), job)
		if err != nil {
			return err
		}
		return claim.Replace(job.Wrote, outfile.Bytes(data))
	}
	return cmd
}
