package cli

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/explain"
	"github.com/boyi-engine/boyi/internal/format/input"
	"github.com/boyi-engine/boyi/puzzles"
)

func (a *app) explainCommand() *cobra.Command {
	var (
		request            explain.Request
		view               explain.View
		format, goal, root string
		encoding           input.Encoding
	)
	cmd := &cobra.Command{
		Use:   "explain GAME|PUZZLE|tree|andor [INSTANCE]",
		Short: "Show a search step by step, as text or as a picture",
		Example: `  engine explain tictactoe --depth 2 --format svg > tictactoe.svg
  engine explain tree '[[3,12,8],[2,4,6],[14,5,2]]'
  engine explain tree 'A(B(3,12),C(2,4))' --root min
  engine explain grundy 7 --algorithm strategy
  engine explain sliding '2,8,3/1,6,4/7,0,5 to 1,2,3/8,0,4/7,6,5' --heuristic misplaced
  engine explain missionaries 3,2 --algorithm states --format dot
  engine explain andor graph.json --step 3 --format svg`,
		Args: needsArgument("a game, a puzzle or tree to explain"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkPositive(cmd, "depth", "nodes", "size", "weight", "capacity"); err != nil {
				return err
			}
			explainer := explain.Explainer{Games: a.config.Games, Puzzles: a.config.Puzzles, Env: puzzleEnv(encoding)}
			explainer.Env.Goal, request.MinRoot = goal, root == "min"
			request.Subject, request.Instance = args[0], strings.Join(args[1:], " ")
			explanation, err := explainer.Explain(cmd.Context(), request)
			if err == nil && view.Step != 0 {
				explanation, err = explanation.At(cmd.Context(), view.Step)
			}
			switch {
			case errors.As(err, new(puzzles.RequestError)):
				return usageError{err}
			case err != nil:
				return err
			}
			write := map[string]func(*explain.Explanation, io.Writer, explain.View) error{
				"text": (*explain.Explanation).WriteText, "json": (*explain.Explanation).WriteJSON,
				"dot": (*explain.Explanation).WriteDOT, "svg": (*explain.Explanation).WriteSVG,
			}[format]
			return write(explanation, cmd.OutOrStdout(), explain.View{Dark: view.Dark})
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&request.Algorithm, "algorithm", "", "search by `NAME`: alphabeta, minimax, strategy or aostar for a game; one of solve's, or states, for a puzzle")
	flags.StringVar(&request.Heuristic, "heuristic", "", "estimate a puzzle's cost by `NAME`")
	flags.Float64Var(&request.Weight, "weight", 0, "multiply the heuristic by `W`")
	flags.IntVar(&request.Capacity, "capacity", 0, "let smastar hold `N` nodes")
	flags.StringVar(&goal, "goal", "", "the `GOAL` of a puzzle that states none")
	flags.IntVar(&request.Depth, "depth", 0, "search `N` moves deep (default 2 in a game, unlimited in a puzzle)")
	flags.Int64Var(&request.Nodes, "nodes", explain.DefaultNodes, "stop a search after `N` nodes")
	flags.IntVar(&request.Size, "size", explain.DefaultSize, "cut the picture at `N` nodes")
	flags.BoolVar(&request.Unmerged, "no-merge", false, "search symmetric moves separately")
	addConventions(cmd, &request.Conventions)
	flags.Var(choice{&root, []string{"max", "min"}}, "root", "the `SIDE` that moves at the root of a game or a tree: max (the default) or min")
	offer(cmd, "root", "max", "min")
	flags.Var(&encoding, "encoding", input.EncodingUsage)
	addFormat(cmd, &format, "text", "json", "dot", "svg")
	flags.IntVar(&view.Step, "step", 0, "show step `N` alone, with every row of its tables, even if the picture is cut before it")
	flags.BoolVar(&view.Dark, "dark", false, "draw an SVG light on dark")
	offerFirst(cmd, append(append(a.gameNames(), a.puzzleNames()...), explain.Tree))
	return cmd
}
