package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/internal/measure/progress"
)

func (a *app) analyzeCommand() *cobra.Command {
	f := analyzeFlags{app: a}
	cmd := &cobra.Command{
		Use:     "analyze [FILE|-]...",
		Aliases: []string{"analyse"},
		Short:   "Analyse, solve or check positions, and review games",
		Long: fmt.Sprintf(`Analyse each position, and review each game, in the files or standard input:
position lists, move lists, EPD, PGN, JSON lines, CSV or Piskvork's .psq, which
may be packed as .gz, .zst, .bz2 or .zip. With no limit and no --solve,
each position gets %d nodes.`, analysis.DefaultNodes),
		Example: `  engine analyze --game connect4 --solve --position 4453
  engine analyze --movetime 200 --check tactics.epd
  engine analyze --depth 12 --jobs 4 --output reviewed.pgn --graphs graphs games.pgn`,
		RunE: func(cmd *cobra.Command, files []string) error {
			err := f.run(cmd, files)
			if errors.Is(err, analysis.ErrOptions) {
				return usageError{err}
			}
			return err
		},
	}
	f.addTo(cmd)
	return cmd
}

func (f *analyzeFlags) run(cmd *cobra.Command, files []string) error {
	if err := f.resolve(cmd); err != nil {
		return usageError{err}
	}
	// The live heap is so small that quick positions would start a collection
	// every few milliseconds, and each one stalls all jobs. This spaces them out.
	defer runtime.KeepAlive(make([]byte, 4<<20))
	if f.serve {
		if len(files) > 0 && files[0] != "-" {
			return usagef("--serve reads standard input, not %s", files[0])
		}
		return analysis.Serve(cmd.Context(), os.Stdin, cmd.OutOrStdout(), f.options)
	}
	inputs, err := f.inputs(files)
	if err != nil {
		return err
	}
	summary, err := f.write(cmd.Context(), cmd.OutOrStdout(), inputs)
	switch {
	case cmd.Context().Err() != nil && f.output != "":
		return fmt.Errorf("interrupted after %d positions: the same command goes on from there", summary.Positions)
	case cmd.Context().Err() != nil:
		return fmt.Errorf("interrupted after %d positions", summary.Positions)
	case err != nil:
		return err
	case f.output == "" && f.format == string(analysis.Text):
		fmt.Fprintln(cmd.OutOrStdout(), summary)
	default:
		fmt.Fprintln(os.Stderr, summary)
	}
	return f.judge(summary)
}

func (f *analyzeFlags) write(ctx context.Context, stdout io.Writer, inputs []analysis.Input) (analysis.Summary, error) {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		bar := progress.New(-1, "positions")
		defer func() { _ = bar.Clear() }()
		known := false
		f.options.Progress = func(done, total int64) {
			if total > 0 && !known {
				bar, known = progress.New(total, "positions"), true
			}
			_ = bar.Set64(done)
		}
		if term.IsTerminal(int(os.Stdout.Fd())) {
			terminal := stdout
			stdout = writerFunc(func(p []byte) (int, error) {
				_ = bar.Clear()
				return terminal.Write(p)
			})
		}
	}
	if f.output == "" {
		return analysis.Write(ctx, stdout, analysis.Format(f.format), inputs, f.options)
	}
	return analysis.WriteFile(ctx, f.output, analysis.Format(f.format), inputs, f.options)
}

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(p []byte) (int, error) { return w(p) }

// judge returns why a finished run counts as failed, if it does.
func (f *analyzeFlags) judge(s analysis.Summary) error {
	var faults []string
	if s.Errors > 0 {
		faults = append(faults, fmt.Sprintf("%d of the entries could not be analysed", s.Errors))
	}
	if s.Mismatches > 0 {
		faults = append(faults, fmt.Sprintf("%d of %d checks failed", s.Mismatches, s.Checked))
	}
	// Only a shard may have nothing to do.
	if f.options.Check && s.Checked == 0 && (s.Positions > 0 || f.options.Shard.Count <= 1) {
		faults = append(faults, "--check found no answer to check: give bm, am, dm or Pons' score")
	}
	if f.options.GraphDir != "" && s.Games == 0 && s.Positions > 0 {
		faults = append(faults, "--graphs found no game to draw: give PGN, or move lists with --review")
	}
	if faults == nil {
		return nil
	}
	return errors.New(strings.Join(faults, "; "))
}
