package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"
)

// addLogging adds the logging flags, and opens the log before any command runs.
func (a *app) addLogging(root *cobra.Command) {
	path := root.PersistentFlags().String("log-file", "", "append JSON logs to `FILE` instead of standard error")
	levels := choice{new(string), []string{"debug", "info", "warn", "error"}}
	root.PersistentFlags().Var(levels, "log-level", "log from `LEVEL` up: "+levels.list()+" (default warn, or debug with --log-file)")
	offer(root, "log-level", levels.words...)
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups()); err != nil {
			return err
		}
		a.started = true
		return a.openLog(*path, levels.String())
	}
}

func (a *app) openLog(path, levelName string) (err error) {
	log, usual := zerolog.New(zerolog.ConsoleWriter{Out: os.Stderr, NoColor: true}), "warn"
	if path != "" {
		if a.logFile.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err != nil {
			return fmt.Errorf("--log-file: %w", err)
		}
		// zerolog would report each lost line on standard error, and so fill a pipe
		// that a GUI never reads. closeLog reports the first.
		zerolog.ErrorHandler = func(error) {}
		log, usual = zerolog.New(&a.logFile), "debug"
	}
	level, err := zerolog.ParseLevel(cmp.Or(levelName, usual))
	a.log = log.Level(level).With().Timestamp().Logger()
	return err
}

func (a *app) closeLog() error {
	if a.logFile.file == nil {
		return nil
	}
	if err := cmp.Or(a.logFile.failure(), a.logFile.file.Close()); err != nil {
		return fmt.Errorf("--log-file is incomplete: %w", err)
	}
	return nil
}
