// Package cli is the whole command line for any catalog of games and puzzles.
// With no arguments, a program that calls [Main] speaks UCI and UGI on standard
// input and output.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/puzzles"
)

// Exit statuses.
const (
	exitFailure = 1
	exitUsage   = 2
)

// Config describes a program. It needs Games or Puzzles.
type Config struct {
	// Name identifies the engine to users and clients. Empty means Command.
	Name string
	// Author is named in the protocol's handshake. Empty means Boyi's authors.
	Author string
	// Command is the program's name in help and messages. Empty means that of its file.
	Command string
	// Version follows Name. Empty means what the Go toolchain stamped.
	Version string
	// Games are the games on offer, the default first.
	Games games.Catalog
	// Puzzles are the puzzles on offer.
	Puzzles puzzles.Catalog
	// Options are the program's own. Like those of its games, they are flags of
	// every command, and options of the protocol.
	Options []games.Option
}

// check returns what makes c unusable.
func (c Config) check() error {
	if len(c.Games)+len(c.Puzzles) == 0 {
		return errors.New("the program has no games or puzzles")
	}
	for _, spec := range c.Games {
		if spec.Name == "" || spec.Start == nil {
			return fmt.Errorf("the game %q needs a Name and a Start", spec.Name)
		}
	}
	for _, o := range slices.Concat(c.Options, c.Games.Options()) {
		if err := o.Check(); err != nil {
			return err
		}
	}
	return nil
}

func (c Config) withDefaults() Config {
	c.Command = cmp.Or(c.Command, strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"))
	c.Name = cmp.Or(c.Name, c.Command)
	// The first word of a command's synopsis is its name.
	c.Command = strings.ReplaceAll(c.Command, " ", "-")
	return c
}

// Main runs the process's command line, and exits with the status of [Run].
func Main(config Config) { os.Exit(Run(context.Background(), config, os.Args[1:])) }

// Run carries out one command line on the process's standard streams. It
// returns 0 for work done, 1 for a failure and 2 for wrong usage.
func Run(ctx context.Context, config Config, args []string) int {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second interrupt ends the program the hard way.
	context.AfterFunc(ctx, stop)
	// A second hang-up must not, since a closed terminal sends two. Under nohup there is none.
	if !signal.Ignored(syscall.SIGHUP) {
		var unwatch context.CancelFunc
		ctx, unwatch = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer unwatch()
	}

	// Otherwise a double click in Windows gets a refusal instead of the loop.
	cobra.MousetrapHelpText = ""

	app := &app{config: config.withDefaults()}
	if err := config.check(); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", app.config.Command, err)
		return exitFailure
	}
	root := app.command()
	root.SetArgs(append([]string{}, fromOpenBench(args)...)) // Given nil, cobra would read os.Args.
	cmd, err := root.ExecuteContextC(ctx)
	if err = cmp.Or(err, app.stdout.failure(), app.closeLog()); err == nil {
		return 0
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	fmt.Fprintf(os.Stderr, "%s: %s\n", root.Name(), app.message(err))
	if errors.As(err, new(usageError)) || !app.started && app.stdout.failure() == nil {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	return exitFailure
}

// app holds what all commands share.
type app struct {
	config  Config
	stdout  watchedFile
	log     zerolog.Logger
	logFile watchedFile
	options []*optionFlag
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
	root.SetVersionTemplate(a.versionLine())
	a.addLogging(root)
	root.AddCommand(a.gamesCommand(), a.versionCommand(), a.perftCommand(), a.benchCommand(), a.playCommand(), a.genfensCommand())
	root.AddCommand(a.analyzeCommand(), a.solveCommand(), a.explainCommand(), a.matchCommand(), a.spsaCommand(), a.bookCommand(), a.trainCommand(), a.webCommand())
	addHelp(root)
	addCompletion(root)
	a.addOptions(root)
	if a.needsTailoring() {
		a.tailor(root)
	}
	return root
}

// usageError is a mistake in the command line, as opposed to a failure of the work.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }
