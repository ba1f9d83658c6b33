// Command engine plays, solves and analyses games and puzzles. With no
// arguments it speaks UCI and UGI on standard input and output.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"
)

// Exit statuses.
const (
	exitFailure = 1
	exitUsage   = 2
)

func main() { os.Exit(run(context.Background(), os.Args[1:])) }

func run(ctx context.Context, args []string) int {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second interrupt ends the program the hard way.
	context.AfterFunc(ctx, stop)

	// Otherwise a double click in Windows gets a refusal instead of the loop.
	cobra.MousetrapHelpText = ""

	app := &app{}
	root := app.command()
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if err = cmp.Or(err, app.stdout.failure(), app.closeLog()); err == nil {
		return 0
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	fmt.Fprintln(os.Stderr, "engine:", err)
	if errors.As(err, new(usageError)) || !app.started && app.stdout.failure() == nil {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	return exitFailure
}

// app holds what all commands share.
type app struct {
	stdout  watchedFile
	log     zerolog.Logger
	logFile watchedFile
	// started is set once the command line has parsed, so that an earlier
	// error counts as wrong usage.
	started bool
}

// command builds the whole command tree.
func (a *app) command() *cobra.Command {
	root := a.loopCommand()
	root.SilenceErrors, root.SilenceUsage = true, true
	a.stdout.file = os.Stdout
	root.SetOut(&a.stdout)
	root.SetVersionTemplate(versionLine())
	a.addLogging(root)
	root.AddCommand(gamesCommand(), versionCommand(), perftCommand(), benchCommand())
	root.AddCommand(a.analyzeCommand(), a.solveCommand(), a.explainCommand(), a.matchCommand(), a.bookCommand(), a.webCommand())
	addHelp(root)
	addCompletion(root)
	return root
}

// usageError is a mistake in the command line, as opposed to a failure of the work.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }
