package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/match"
	"github.com/boyi-engine/boyi/train/spsa"
)

func (a *app) spsaCommand() *cobra.Command {
	flags := matchFlags{app: a}
	var config spsa.Config
	var parameters []string
	var format string
	cmd := &cobra.Command{
		Use:   "spsa --journal FILE",
		Short: "Tune an engine's search parameters by playing it against itself",
		Long: `Tune an engine's search parameters by playing it against itself.

The engine is this one, or any other that --engine describes as in a match. Without
--param, every spin option that looks like a search parameter is tuned.
The same command resumes from the journal.`,
		Example: `  engine spsa --nodes 5000 --journal search.spsa
  engine spsa --engine cmd=./mine --param RazorMargin --param 'FutilityBase=110,50,200' --tc 4+0.04 --journal mine.spsa`,
		Args: noStraySettings,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if len(flags.engines) == 0 {
				flags.engines = []string{"cmd=" + match.SelfCommand}
			}
			config.Match, err = flags.config(cmd)
			if err = cmp.Or(err, checkPositive(cmd, "rate")); err != nil {
				return usageError{err}
			}
			release, err := flags.load(cmd.Context(), &config.Match)
			if err != nil {
				return err
			}
			defer release()
			if config.Parameters, err = chooseParameters(cmd.Context(), config.Match, parameters); err != nil {
				return err
			}
			if err := config.Validate(); err != nil {
				return usageError{err}
			}
			return tune(cmd.Context(), cmd.OutOrStdout(), config, format)
		},
	}
	flags.addTo(cmd)
	cmd.Flags().StringArrayVar(&parameters, "param", nil, "tune the option `NAME[=START[,MIN,MAX[,STEP]]]`")
	cmd.Flags().IntVar(&flags.given.Games, "games", 20_000, "play `N` games in all")
	cmd.Flags().Float64Var(&config.Rate, "rate", 0, "end by moving `R` steps for each game of lead (default 40 over the games, from 0.002 to 0.05)")
	addFormat(cmd, &format, "text", "json")
	_ = cmd.MarkFlagRequired("journal") // The flag exists.
	return cmd
}

func chooseParameters(ctx context.Context, config match.Config, named []string) (chosen []spsa.Parameter, err error) {
	if len(config.Players) != 1 {
		return nil, usagef("give one --engine, which plays against itself")
	}
	player := config.Players[0]
	own := player.Command == match.SelfCommand && config.Spec.Start != nil
	if own {
		// This program lists its search parameters only when asked.
		player.Args = append(slices.Clip(player.Args), "--tune")
	}
	config.Players = []match.Player{player}
	offered, err := spsa.Offered(ctx, config)
	if err != nil {
		return nil, err
	}
	for _, text := range named {
		p, err := spsa.ParseParameter(text, offered)
		if err != nil {
			return nil, usagef("--param: %w", err)
		}
		chosen = append(chosen, p)
	}
	if chosen == nil {
		chosen = slices.DeleteFunc(offered, func(p spsa.Parameter) bool {
			declares := func(d alphabeta.Parameter) bool { return d.Name == p.Name }
			return !p.Tunable(cmp.Or(player.Limits, config.Limits)) || own && !slices.ContainsFunc(alphabeta.Parameters(config.Spec.Start()), declares)
		})
	}
	if len(chosen) == 0 {
		return nil, usagef("the engine offers no spin option that looks like a search parameter: name one with --param")
	}
	return chosen, nil
}

// tune prints how far the run has come, even if it was cut short.
func tune(ctx context.Context, stdout io.Writer, config spsa.Config, format string) error {
	meter := newGamesProgress()
	config.Progress = func(r spsa.Result) {
		meter.show(r.Games, r.Planned, func() string {
			first := r.Parameters[0]
			return fmt.Sprintf("%.20s %d → %.1f", first.Name, first.Start, first.Estimate)
		})
	}
	result, err := spsa.Run(ctx, config)
	meter.end()
	switch {
	case result.Games == 0:
		return err
	case format == "json":
		return errors.Join(err, json.NewEncoder(stdout).Encode(result))
	}
	_, failure := io.WriteString(stdout, result.String())
	return errors.Join(err, failure)
}
