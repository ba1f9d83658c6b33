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
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/internal/measure/progress"
	"github.com/boyi-engine/boyi/match"
)

func (a *app) matchCommand() *cobra.Command {
	flags := matchFlags{app: a}
	output := matchOutput{games: a.config.Games}
	cmd := &cobra.Command{
		Use:   "match --engine SETTINGS --engine SETTINGS…",
		Short: "Play a match or tournament between engines, and rate them",
		Long: `Play a match or tournament between UCI or UGI programs, and rate them.

An engine is KEY=VALUE settings. cmd is a program, or self for this one; the other
keys are name, arg, args, dir, proto, option.NAME, tc, movetime, nodes, depth,
notation, restart and build. With --journal, the same command resumes the match.`,
		Example: `  engine match --engine 'name=Boyi cmd=self' --engine 'cmd=stockfish option.Skill Level=5' --tc 10+0.1
  engine match --engine cmd=./new --engine cmd=./old --nodes 20000 --sprt 0,5 --concurrency 4 --journal new.jsonl`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && strings.Contains(args[0], "=") {
				return usagef("%.40q stands alone: put quotes around each engine's settings, as in --engine 'name=A cmd=self'", args[0])
			}
			return cobra.NoArgs(cmd, args)
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkPositive(cmd, "movetime", "nodes", "depth", "concurrency", "timeout", "gauntlet", "opening-plies",
				"resign-score", "resign-moves", "draw-moves", "max-moves"); err != nil {
				return err
			}
			config, err := flags.config(cmd.Flags().Changed)
			if err != nil {
				return usageError{err}
			}
			if err := cmp.Or(output.check(config.Journal, flags.openings), output.checkNewMatch(config.Journal)); err != nil {
				return err
			}
			if flags.openings != "" {
				if config.Openings, err = match.ReadOpenings(cmd.Context(), flags.openings, config.Spec, config.OpeningPlies); err != nil {
					return err
				}
			}
			return a.playMatch(cmd.Context(), cmd.OutOrStdout(), config, output)
		},
	}
	flags.addTo(cmd)
	output.addTo(cmd)
	cmd.AddCommand(a.matchReportCommand())
	return cmd
}

// playMatch keeps a journal even if none was asked for, until its games are safely reported.
func (a *app) playMatch(ctx context.Context, stdout io.Writer, config match.Config, output matchOutput) (err error) {
	if config.Self, err = os.Executable(); err != nil {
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
	var meter matchProgress
	config.Log, config.Progress = a.log, meter.show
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
		return fmt.Errorf("%w\nThe games so far are kept: repeat the command with --journal %s to go on", err, config.Journal)
	}
	if temporary {
		os.Remove(config.Journal)
	}
	return err
}

type matchProgress struct {
	bar       *progressbar.ProgressBar
	described time.Time
	// resumed games took no time, and would spoil the estimate of the time left.
	resumed int
}

func (p *matchProgress) show(results *match.Results) {
	if p.bar == nil {
		p.resumed = results.Played()
		total := int64(max(1, results.Planned()-p.resumed))
		if results.Summary().SPRT != nil {
			total = -1
		}
		p.bar = progress.New(total, "")
		// This leaves room for the headline in 80 columns.
		progressbar.OptionSetWidth(10)(p.bar)
	}
	if time.Since(p.described) > 100*time.Millisecond {
		p.described = time.Now()
		p.bar.Describe(results.Summary().Headline())
		_ = p.bar.Set(results.Played() - p.resumed)
	}
}

func (p *matchProgress) end() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
