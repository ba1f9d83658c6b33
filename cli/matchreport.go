package cli

import (
	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/internal/format/input"
	"github.com/boyi-engine/boyi/match"
)

func (a *app) matchReportCommand() *cobra.Command {
	var test sprtFlags
	var encoding input.Encoding
	output := matchOutput{games: a.config.Games}
	cmd := &cobra.Command{
		Use:   "report JOURNAL|PGN…",
		Short: "Rate the games in journals and PGN files: one match, its shards, or several matches",
		Example: `  engine match report new.jsonl --sprt -5,0
  engine match report part1.jsonl part2.jsonl --pgn all.pgn`,
		Args: needsArgument("the journal of a match, or a PGN file"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			sprt, err := test.value(cmd.Flags().Changed)
			if err != nil {
				return usageError{err}
			}
			if err := output.check(paths...); err != nil {
				return err
			}
			results, err := match.Combine(cmd.Context(), a.config.Games, encoding.String(), paths...)
			if err == nil && sprt != nil {
				err = results.Retest(*sprt)
			}
			if err != nil {
				return err
			}
			defer output.release()
			if err := output.reserve(cmd.Context(), results); err != nil {
				return err
			}
			return output.write(cmd.Context(), cmd.OutOrStdout(), results)
		},
	}
	test.addTo(cmd, "judge whether the first engine's lead is `ELO0,ELO1`: one or the other")
	cmd.Flags().Var(&encoding, "encoding", input.EncodingUsage)
	output.addTo(cmd)
	return cmd
}
