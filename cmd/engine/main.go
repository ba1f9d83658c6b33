// Command engine plays, solves and analyses games and puzzles. With no
// arguments it speaks UCI and UGI on standard input and output.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// Exit statuses.
const (
	exitFailure = 1
	exitUsage   = 2
)

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second interrupt ends the program the hard way.
	context.AfterFunc(ctx, stop)

	app := &app{}
	defer app.close()
	root := app.command()
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	fmt.Fprintln(os.Stderr, "engine:", err)
	if errors.As(err, new(usageError)) || !app.started {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	return exitFailure
}

// command builds the whole command tree.
func (a *app) command() *cobra.Command {
	root := a.loopCommand()
	root.SilenceErrors, root.SilenceUsage = true, true
	a.addLogging(root)
	root.AddCommand(a.infoCommands()...)
	root.AddCommand(a.analyzeCommand(), a.solveCommand(), a.explainCommand(), a.matchCommand(), a.bookCommand(), a.webCommand())
	return root
}

// usageError is a mistake in the command line, as opposed to a failure of the work.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }
