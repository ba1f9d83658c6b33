package cli

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/playkit/openings"
	"github.com/boyi-engine/boyi/match"
)

// pliesAfterBook make each of a book's positions the root of many openings.
const pliesAfterBook = 4

func (a *app) genfensCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "genfens N",
		Short: "Print random, balanced openings, as OpenBench asks for them",
		Long: `Print N random openings that a short search finds balanced, each as "info string
genfens POSITION". OpenBench's own form is read too, as in the last example.`,
		Example: `  engine genfens 5 --seed 7
  engine 'genfens 5 seed 7 book None' quit`,
		Args: cobra.MatchAll(needsArgument("the number of openings"), cobra.ExactArgs(1)),
	}
	var options openings.Options
	name := cmd.Flags().String("game", "", "open `GAME` (default chess)")
	offer(cmd, "game", a.gameNames()...)
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "draw the moves from seed `N`")
	cmd.Flags().IntVar(&options.Plies, "plies", 0, fmt.Sprintf("play `N` random moves (default: as in a match, or %d after a book's)", pliesAfterBook))
	book := cmd.Flags().String("book", "None", "begin from random positions of `FILE`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		count, err := strconv.ParseUint(args[0], 10, 31)
		if err != nil {
			return usagef("%.40q is not a number of openings", args[0])
		}
		if err := checkPositive(cmd, "plies"); err != nil {
			return err
		}
		spec, err := a.findGame(*name)
		if err != nil {
			return err
		}
		starts := []string{"startpos"}
		if !strings.EqualFold(*book, "None") {
			if starts, err = match.ReadOpenings(cmd.Context(), *book, spec, 0); err != nil {
				return err
			}
			if options.Plies == 0 {
				options.Plies = pliesAfterBook
			}
		}
		return printOpenings(cmd, spec, starts, options, int(count))
	}
	return cmd
}

func printOpenings(cmd *cobra.Command, spec games.Spec, starts []string, options openings.Options, count int) error {
	start, rooted := games.Setup{Game: spec.Start()}, spec
	rooted.Start = func() games.Game { return start.Game.Clone() }
	generator, err := openings.New(rooted, options)
	if err != nil {
		return err
	}
	defer generator.Close()
	random := rand.New(rand.NewPCG(options.Seed, 0))
	for number := range count {
		from := starts[random.IntN(len(starts))]
		if start, err = spec.Setup(from); err != nil {
			return err
		}
		opening, err := generator.Opening(cmd.Context(), number)
		if err != nil {
			return err
		}
		text := games.FormatPosition(opening.Game, games.NeededStyle(opening.Game))
		if text == "" {
			opening.Moves = slices.Concat(start.Moves, opening.Moves)
			text = "startpos moves " + strings.Join(games.FormatLine(opening.Origin(), opening.Moves, games.Plain), " ")
		}
		if _, err := fmt.Fprintln(cmd.OutOrStdout(), "info string genfens", text); err != nil {
			return err
		}
	}
	return nil
}

// fromOpenBench returns the command line for one that OpenBench writes, whose
// arguments are lines of the protocol and end in "quit". It leaves others alone.
func fromOpenBench(args []string) []string {
	if len(args) < 2 || args[len(args)-1] != "quit" {
		return args
	}
	lines := args[:len(args)-1]
	network, loads := strings.CutPrefix(lines[0], "setoption name EvalFile value ")
	if loads {
		lines = lines[1:]
	}
	switch words := strings.Fields(strings.Join(lines, " ")); {
	case len(lines) != 1:
		return args
	case lines[0] == "bench" && loads:
		return []string{"bench", "--eval", network}
	case lines[0] == "bench":
		return lines
	case len(words) > 1 && words[0] == "genfens":
		for i := 2; i < len(words); i += 2 {
			words[i] = "--" + words[i]
		}
		return words
	}
	return args
}
