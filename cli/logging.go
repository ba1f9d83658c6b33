package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/internal/store/outfile"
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
		if a.logFile.file, err = outfile.Append(path, logOwner(path)); err != nil {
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

// logOwner owns the program's own logs. A file that is called a log, or is standard
// error, may also hold others' lines, unless it is a journal.
func logOwner(path string) outfile.Owner {
	return func(content io.Reader) bool {
		start, _ := bufio.NewReader(content).Peek(len(`{"format":`))
		named, _ := os.Stat(path)
		stderr, _ := os.Stderr.Stat()
		shared := strings.EqualFold(filepath.Ext(path), ".log") || os.SameFile(named, stderr)
		return bytes.HasPrefix(start, []byte(`{"level":`)) || shared && string(start) != `{"format":`
	}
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
