package cli

import (
	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// addConventions adds the flags for what courses settle differently.
func addConventions(cmd *cobra.Command, c *puzzles.Conventions) {
	var tieBreaks []string
	for _, t := range statespace.TieBreaks() {
		tieBreaks = append(tieBreaks, string(t))
	}
	goalTests := []string{string(statespace.AtExpansion), string(statespace.AtGeneration)}
	flags := cmd.Flags()
	flags.StringVar(&c.Order, "order", "", "try a puzzle's operators in this `ORDER`: a list such as left,up,right,down, or name for alphabetical, or reverse")
	flags.Var(choice{(*string)(&c.TieBreak), tieBreaks}, "tie-break",
		"take equal nodes from OPEN by `RULE`: deep (the deeper, the default), fifo (the older), lifo (the newer), h (the lesser h) or name")
	flags.Var(choice{(*string)(&c.GoalTest), goalTests}, "goal-test", "test for a goal at `MOMENT`: expansion (the default) or generation")
	offer(cmd, "order", puzzles.ByName, puzzles.Reverse)
	offer(cmd, "tie-break", tieBreaks...)
	offer(cmd, "goal-test", goalTests...)
}
