package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/boardview"
	"github.com/boyi-engine/boyi/terminal"
)

// playFlags are the flags of "engine play".
type playFlags struct {
	game, position, side, color string
	eval                        evalFlag
	moveTime                    uint32
	limits                      alphabeta.Limits
	skill                       alphabeta.Skill
	options                     alphabeta.Options
}

func (a *app) playCommand() *cobra.Command {
	f := playFlags{color: "auto"}
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play a game in the terminal",
		Long:  "Play a game in the terminal, or from a pipe. Each line is a move, or one of these:\n\n" + terminal.Help,
		Example: `  engine play --game connect4 --level 5
  engine play --side black --position 'e4 e5 Nf3'
  printf 'b2\nhint\nundo\n' | engine play --game tictactoe`,
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.game, "game", "", "play `GAME` (default chess)")
	flags.StringVar(&f.position, "position", "startpos", "begin from `POSITION`: position text, moves, or both")
	flags.StringVar(&f.side, "side", "", "take `SIDE`: first, second, a side's name, both or none (default: the side to move)")
	flags.IntVar(&f.skill.Level, "level", alphabeta.MaxSkill, fmt.Sprintf("let the engine play at level `N`, from 0 to %d", alphabeta.MaxSkill))
	flags.Uint32Var(&f.moveTime, "movetime", 500, "give the engine `MS` milliseconds for a move")
	flags.Int64Var(&f.limits.Nodes, "nodes", 0, "give it `N` nodes instead")
	flags.IntVar(&f.limits.Depth, "depth", 0, "let it search `N` plies deep instead")
	flags.Uint64Var(&f.skill.Seed, "seed", 0, "pick a weak level's mistakes by seed `N` (default: at random)")
	flags.IntVar(&f.options.Threads, "threads", 1, "search on `N` threads")
	flags.IntVar(&f.options.HashMB, "hash", alphabeta.DefaultHashMB, "use a table of `MB` megabytes")
	f.eval.addTo(cmd)
	colors := choice{&f.color, []string{"auto", "always", "never"}}
	flags.Var(colors, "color", "say `WHEN` to draw in colour: "+colors.list())
	offer(cmd, "game", a.gameNames()...)
	offer(cmd, "side", "first", "second", "both", "none")
	offer(cmd, "color", colors.words...)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		config, err := f.config(a, cmd)
		if err != nil {
			return err
		}
		if config.Engine, err = alphabeta.New(f.options); err != nil {
			return usageError{err}
		}
		defer config.Engine.Close()
		err = terminal.Play(cmd.Context(), interruptible(cmd.Context(), cmd.InOrStdin()), cmd.OutOrStdout(), config)
		if errors.Is(err, context.Canceled) {
			return nil // An interrupt is a way to quit.
		}
		return err
	}
	return cmd
}

func (f *playFlags) config(a *app, cmd *cobra.Command) (c terminal.Config, err error) {
	if err := checkPositive(cmd, "movetime", "nodes", "depth", "threads", "hash"); err != nil {
		return c, err
	}
	if f.skill.Level < 0 || f.skill.Level > alphabeta.MaxSkill {
		return c, usagef("--level must be from 0 to %d", alphabeta.MaxSkill)
	}
	spec, err := a.findGame(f.game)
	if err != nil {
		return c, err
	}
	if c.Setup, err = spec.Setup(f.position); err != nil {
		return c, fmt.Errorf("--position: %w", err)
	}
	if cmd.Flag("movetime").Changed || f.limits.Nodes == 0 && f.limits.Depth == 0 {
		f.limits.MoveTime = time.Duration(f.moveTime) * time.Millisecond
	}
	f.skill.Seed = cmp.Or(f.skill.Seed, rand.Uint64())
	c.Request = alphabeta.Request{Limits: f.limits, Skill: &f.skill, FirstMoveOnly: true}
	if c.Request.Network, err = f.eval.load(spec); err != nil {
		return c, err
	}
	c.Prompt = term.IsTerminal(int(os.Stdin.Fd()))
	c.Color = f.color == "always" ||
		f.color == "auto" && term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	c.Human, err = humansOf(f.side, c.Setup)
	return c, err
}

// humansOf returns the players that --side names.
func humansOf(side string, setup games.Setup) ([2]bool, error) {
	names := boardview.Sides(setup.Game)
	switch strings.ToLower(side) {
	case "":
		return [2]bool{setup.Turn() == games.First, setup.Turn() == games.Second}, nil
	case "first", "1", "p1", strings.ToLower(names[games.First]):
		return [2]bool{true, false}, nil
	case "second", "2", "p2", strings.ToLower(names[games.Second]):
		return [2]bool{false, true}, nil
	case "both":
		return [2]bool{true, true}, nil
	case "none":
		return [2]bool{}, nil
	}
	return [2]bool{}, usagef("--side: %.40q is not first, second, %s, %s, both or none", side, names[games.First], names[games.Second])
}
