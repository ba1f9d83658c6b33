package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/boyi-engine/boyi/internal/format/input"
	"github.com/boyi-engine/boyi/protocol"
)

func (a *app) loopCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   a.config.Command,
		Short: "Play, solve and analyse games and puzzles",
		Long: a.config.Name + ` plays, solves and analyses games and puzzles.

With no command it speaks UCI and UGI on standard input and output, which is
how a GUI or a tournament runner starts it.`,
		Example: `  echo 'go depth 8' | engine
  printf 'position fen 4453\ngo solve\n' | engine --game connect4`,
		Version: a.version(),
	}
	game := cmd.Flags().String("game", "", "start with `GAME`, one of those that 'engine games' lists (default chess)")
	offer(cmd, "game", append(a.gameNames(), a.puzzleNames()...)...)
	tune := cmd.Flags().Bool("tune", false, "list the search parameters among the options, for a tuner")
	var eval evalFlag
	eval.addTo(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		config := a.protocolConfig()
		config.Game, config.BookFiles, config.Parameters, config.EvalFile = *game, true, *tune, eval.path
		if err := config.Check(); err != nil {
			return usagef("--game: %w", err)
		}
		if err := eval.check(a, *game); err != nil {
			return err
		}
		if term.IsTerminal(int(os.Stdin.Fd())) {
			fmt.Fprintf(cmd.ErrOrStderr(), "%s: type \"help\", or \"quit\" and run \"%s --help\"\n", config.Name, cmd.Name())
		}
		reserveReader()
		err := protocol.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), config)
		if errors.Is(err, context.Cause(cmd.Context())) {
			return nil // An interrupt is a way to quit.
		}
		return err
	}
	return cmd
}

func (a *app) protocolConfig() protocol.Config {
	return protocol.Config{
		Name: a.config.Name + " " + a.version(), Author: a.config.Author,
		Games: a.config.Games, Puzzles: a.config.Puzzles, Options: a.config.Options, PuzzleEnv: puzzleEnv(input.Encoding{}), Log: a.log,
	}
}

// reserveReader lets "stop" be read at once while a search fills every core.
// Otherwise the reader waits for Go to preempt a thread, which takes 10 ms.
func reserveReader() { runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1) }
