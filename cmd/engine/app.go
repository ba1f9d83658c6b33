package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"
)

// app holds what all commands share.
type app struct {
	log     zerolog.Logger
	logFile *os.File
	// started is set once the command line has parsed, so that an earlier
	// error counts as wrong usage.
	started bool
}

// addLogging adds the logging flags, and opens the log before any command runs.
func (a *app) addLogging(root *cobra.Command) {
	path := root.PersistentFlags().String("log-file", "", "append JSON logs to `FILE` instead of standard error")
	name := root.PersistentFlags().String("log-level", "", "log from `LEVEL` up: debug, info, warn or error (default warn, or debug with --log-file)")
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups()); err != nil {
			return err
		}
		level, err := zerolog.ParseLevel(*name)
		if err != nil {
			return fmt.Errorf("--log-level: %q is not debug, info, warn or error", *name)
		}
		a.started = true
		return a.openLog(*path, level)
	}
}

func (a *app) openLog(path string, level zerolog.Level) (err error) {
	a.log = zerolog.New(zerolog.ConsoleWriter{Out: os.Stderr, NoColor: true}).Level(zerolog.WarnLevel)
	if path != "" {
		if a.logFile, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err != nil {
			return fmt.Errorf("--log-file: %w", err)
		}
		a.log = zerolog.New(a.logFile).Level(zerolog.DebugLevel)
	}
	if level != zerolog.NoLevel {
		a.log = a.log.Level(level)
	}
	a.log = a.log.With().Timestamp().Logger()
	return nil
}

func (a *app) close() {
	if a.logFile != nil {
		a.logFile.Close()
	}
}
