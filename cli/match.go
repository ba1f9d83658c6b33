package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/match"
)

func (a *app) matchCommand() *cobra.Command {
	flags := matchFlags{app: a}
	var tournament tournamentFlags
	output := matchOutput{games: a.config.Games}
	cmd := &cobra.Command{
		Use:   "match --engine SETTINGS --engine SETTINGS…",
		Short: "Play a match or tournament between engines, and rate them",
		Long: `Play a match or tournament between UCI, UGI or Gomocup programs, and rate them.

An engine is KEY=VALUE settings. cmd is a program, or self for this one; the other
keys are name, arg, args, dir, proto, option.NAME, tc, movetime, nodes, depth,
notation, restart, ponder and build.
With --journal, the same command resumes the match.`,
		Example: `  engine match --engine 'name=Boyi cmd=self' --engine 'cmd=stockfish option.Skill Level=5' --tc 10+0.1
  engine match --engine cmd=./new --engine cmd=./old --nodes 20000 --sprt 0,5 --concurrency 4 --journal new.jsonl`,
		Args: func(cmd *cobra.Command, args []string) error {
			// A flag whose value is optional takes it only after "=".
			if len(args) > 0 && tournament.gauntlet == 1 && strings.Trim(args[0], "0123456789") == "" {
				if err := cmd.Flags().Set("gauntlet", args[0]); err != nil {
					return err
				}
				args = args[1:]
			}
			return noStraySettings(cmd, args)
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkPositive(cmd, "gauntlet"); err != nil {
				return err
			}
			config, err := flags.config(cmd)
			if err == nil {
				err = cmp.Or(tournament.apply(&config, cmd.Flags().Changed), config.Validate())
			}
			if err != nil {
				return usageError{err}
			}
			if err := output.check(config.Journal, flags.openings); err != nil {
				return err
			}
			release, err := flags.load(cmd.Context(), &config)
			if err != nil {
				return err
			}
			defer release()
			return a.playMatch(cmd.Context(), cmd.OutOrStdout(), config, &output)
		},
	}
	flags.addTo(cmd)
	tournament.addTo(cmd)
	output.addTo(cmd)
	cmd.AddCommand(a.matchReportCommand())
	return cmd
}

func noStraySettings(cmd *cobra.Command, args []string) error {
	if len(args) > 0 && strings.Contains(args[0], "=") {
		return usagef("%.40q stands alone: put quotes around each engine's settings, as in --engine 'name=A cmd=self'", args[0])
	}
	return cobra.NoArgs(cmd, args)
}

// playMatch keeps a journal even if none was asked for, until its games are safely reported.
func (a *app) playMatch(ctx context.Context, stdout io.Writer, config match.Config, output *matchOutput) (err error) {
	var earlier *match.Results
	if len(output.files) > 0 && match.IsJournal(config.Journal) {
		if earlier, err = match.Load(config.Journal); err != nil {
			return err
		}
	}
	defer output.release()
	if err := output.reserve(ctx, earlier); err != nil {
		return err
	}
	// A closed pipe must not end the match, nor leave its journal unnamed.
	pipes := make(chan os.Signal, 1)
	signal.Notify(pipes, syscall.SIGPIPE)
	defer signal.Stop(pipes)
	temporary := config.Journal == ""
	if temporary {
		file, err := os.CreateTemp("", "boyi-match-*.jsonl")
		if err != nil {
			return err
		}
		file.Close()
		config.Journal = file.Name()
	}
	meter := newGamesProgress()
	config.Progress = func(r *match.Results) {
		planned := r.Planned()
		if config.SPRT != nil {
			planned = -1
		}
		meter.show(r.Played(), planned, func() string { return r.Summary().Headline() })
	}
	results, err := match.Run(ctx, config)
	meter.end()
	if ctx.Err() != nil && err != nil {
		err = errors.New("interrupted")
	}
	begun := results != nil && results.Played() > 0
	if begun || err == nil {
		err = errors.Join(err, output.write(context.WithoutCancel(ctx), stdout, results))
	}
	if begun && err != nil {
		// After a hang-up there may be no terminal to tell.
		a.log.Info().Str("journal", config.Journal).Msg("the games so far are kept")
		return fmt.Errorf("%w\nThe games so far are kept: repeat the command with --journal %s to go on", err, config.Journal)
	}
	if temporary {
		os.Remove(config.Journal)
	}
	return err
}
