package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/input"
	"github.com/boyi-engine/boyi/internal/store/outfile"
	"github.com/boyi-engine/boyi/match"
)

// matchOutput is what to derive from a match's results.
type matchOutput struct {
	format string
	files  []*matchFile
	games  games.Catalog
}

// matchFile is --pgn or --svg. Its claim is nil for standard output.
type matchFile struct {
	format, path string
	claim        *outfile.Claim
}

func (o *matchOutput) addTo(cmd *cobra.Command) {
	addFormat(cmd, &o.format, "text", "json", "pgn", "svg")
	o.files = []*matchFile{{format: "pgn"}, {format: "svg"}}
	cmd.Flags().StringVar(&o.files[0].path, "pgn", "", "also write the games to `FILE`")
	cmd.Flags().StringVar(&o.files[1].path, "svg", "", "also draw Elo and LLR over the games in `FILE`")
}

// check drops the files that were not asked for, and refuses one that is also an input.
func (o *matchOutput) check(inputs ...string) error {
	o.files = slices.DeleteFunc(o.files, func(f *matchFile) bool { return f.path == "" })
	for _, f := range o.files {
		if match.IsJournal(f.path) || slices.ContainsFunc(inputs, func(name string) bool { return sameFile(input.Path(name), f.path) }) {
			return usagef("--%s would overwrite %s, which this or another match needs", f.format, f.path)
		}
		inputs = append(inputs, f.path)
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

// reserve claims the files for the match that has these results, or nil if it is new.
func (o *matchOutput) reserve(ctx context.Context, results *match.Results) (err error) {
	for _, f := range o.files {
		if isStdout(f.path) {
			continue
		}
		if f.claim, err = outfile.Reserve(f.path, o.owner(ctx, results, f.format)); err != nil {
			return fmt.Errorf("--%s: %w", f.format, err)
		}
	}
	return nil
}

func (o *matchOutput) owner(ctx context.Context, results *match.Results, format string) outfile.Owner {
	switch {
	case results == nil:
		return nil
	case format == "svg":
		return results.WroteSVG
	}
	return func(content io.Reader) bool { return results.WrotePGN(ctx, content, o.games) }
}

func (o *matchOutput) release() {
	for _, f := range o.files {
		if f.claim != nil {
			f.claim.Release()
		}
	}
}

// write does the files first, since standard output may block.
func (o *matchOutput) write(ctx context.Context, stdout io.Writer, results *match.Results) (err error) {
	for _, f := range o.files {
		write := func(w io.Writer) error { return o.writeResults(ctx, w, results, f.format) }
		if f.claim == nil {
			err = errors.Join(err, write(stdout))
		} else if failure := f.claim.Replace(o.owner(ctx, results, f.format), write); failure != nil {
			err = errors.Join(err, fmt.Errorf("--%s: %w", f.format, failure))
		}
	}
	return errors.Join(err, o.writeResults(ctx, stdout, results, o.format))
}

func (o *matchOutput) writeResults(ctx context.Context, w io.Writer, results *match.Results, format string) error {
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
