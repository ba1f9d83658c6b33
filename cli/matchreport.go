package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/store/atomicfile"
	"github.com/boyi-engine/boyi/match"
)

func (a *app) matchReportCommand() *cobra.Command {
	output := matchOutput{games: a.config.Games}
	cmd := &cobra.Command{
		Use:   "report JOURNAL…",
		Short: "Report on a match from its journal, or merge the journals of its shards",
		Example: `  engine match report new.jsonl
  engine match report part1.jsonl part2.jsonl --pgn all.pgn`,
		Args: needsArgument("the journal of a match"),
		RunE: func(cmd *cobra.Command, journals []string) error {
			if err := output.check(journals...); err != nil {
				return err
			}
			results, err := match.Load(journals...)
			if err != nil {
				return err
			}
			return output.write(cmd.Context(), cmd.OutOrStdout(), results)
		},
	}
	output.addTo(cmd)
	return cmd
}

// matchOutput is what to derive from a match's results.
type matchOutput struct {
	format, pgn, svg string
	games            games.Catalog
}

func (o *matchOutput) addTo(cmd *cobra.Command) {
	addFormat(cmd, &o.format, "text", "json", "pgn", "svg")
	cmd.Flags().StringVar(&o.pgn, "pgn", "", "also write the games to `FILE`")
	cmd.Flags().StringVar(&o.svg, "svg", "", "also draw Elo and LLR over the games in `FILE`")
}

// files returns the paths to write, by format.
func (o matchOutput) files() map[string]string {
	files := map[string]string{"pgn": o.pgn, "svg": o.svg}
	maps.DeleteFunc(files, func(_, path string) bool { return path == "" })
	return files
}

// check refuses now what would fail, or destroy an input, after the match.
func (o matchOutput) check(inputs ...string) error {
	for format, path := range o.files() {
		info, err := os.Stat(path)
		regular := err == nil && info.Mode().IsRegular()
		if regular && match.IsJournal(path) || slices.ContainsFunc(inputs, func(input string) bool { return sameFile(input, path) }) {
			return usagef("--%s would overwrite %s, which this or another match needs", format, path)
		}
		if folder, _ := os.Stat(filepath.Dir(path)); folder == nil || !folder.IsDir() || err == nil && info.IsDir() {
			return fmt.Errorf("--%s: %s cannot be written: it is a folder, or its folder does not exist", format, path)
		}
		inputs = append(inputs, path)
	}
	return nil
}

// checkNewMatch keeps a match that starts afresh from replacing the games of
// another, which may have no journal left.
func (o matchOutput) checkNewMatch(journal string) error {
	if info, err := os.Stat(o.pgn); err == nil && info.Mode().IsRegular() && info.Size() > 0 && !isStdout(o.pgn) && !match.IsJournal(journal) {
		return fmt.Errorf("--pgn: %s exists, and a new match would replace it: name another file, or remove it", o.pgn)
	}
	return nil
}

// sameFile also knows paths that do not exist yet.
func sameFile(a, b string) bool {
	infoA, _ := os.Stat(a)
	infoB, _ := os.Stat(b)
	a, _ = filepath.Abs(a)
	b, _ = filepath.Abs(b)
	return a == b || os.SameFile(infoA, infoB)
}

// write does the files first, since standard output may block.
func (o matchOutput) write(ctx context.Context, stdout io.Writer, results *match.Results) (err error) {
	for format, path := range o.files() {
		write := func(w io.Writer) error { return o.writeResults(ctx, w, results, format) }
		if isStdout(path) {
			err = errors.Join(err, write(stdout))
		} else if failure := atomicfile.Write(path, write); failure != nil {
			err = errors.Join(err, fmt.Errorf("--%s: %w", format, failure))
		}
	}
	return errors.Join(err, o.writeResults(ctx, stdout, results, o.format))
}

func (o matchOutput) writeResults(ctx context.Context, w io.Writer, results *match.Results, format string) error {
	switch format {
	case "pgn":
		return results.WritePGN(ctx, w, o.games)
	case "svg":
		return results.WriteSVG(w)
	case "json":
		return json.NewEncoder(w).Encode(results.Summary())
	default:
		_, err := io.WriteString(w, results.Summary().String())
		return err
	}
}
