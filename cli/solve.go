package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/internal/format/input"
	"github.com/boyi-engine/boyi/internal/measure/progress"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/report"
)

// solveFlags are the flags of "engine solve".
type solveFlags struct {
	report.Options
	file, goal, format string
	movetime, memory   int64
	encoding           input.Encoding
	buildTables        bool
}

func (a *app) solveCommand() *cobra.Command {
	var f solveFlags
	cmd := &cobra.Command{
		Use:   "solve PUZZLE [INSTANCE]",
		Short: "Solve a puzzle, or each one in a file",
		Long:  solveHelp(a.config.Puzzles),
		Example: `  engine solve sliding 8,6,7/2,5,4/3,0,1
  engine solve missionaries 3,2 --algorithm all
  engine solve queens 10 --count
  engine solve maze --file arena.map.scen --check`,
		Args: needsArgument("a puzzle to solve"),
		RunE: func(cmd *cobra.Command, args []string) error {
			spec, err := a.findPuzzle(args[0])
			if err != nil {
				return err
			}
			return f.run(cmd, spec, strings.Join(args[1:], " "))
		},
	}
	flags, r := cmd.Flags(), &f.Request
	flags.StringVar(&f.file, "file", "", "solve each instance in `FILE`, or on standard input if it is -")
	flags.Var(&f.encoding, "encoding", input.EncodingUsage)
	flags.StringVar(&f.goal, "goal", "", "the `GOAL` of instances that state none (sliding, jugs)")
	flags.StringVar(&r.Algorithm, "algorithm", "", "bfs, dfs, dls, ids, ucs, greedy, astar, idastar, smastar, hill, backtrack, a puzzle's own `NAME`, or all to compare them (default: the fastest optimal one)")
	flags.StringVar(&r.Heuristic, "heuristic", "", "one of the puzzle's heuristics by `NAME`, or all to compare them")
	flags.Float64Var(&r.Weight, "weight", 0, "multiply h by `W`: faster, and at most W times the optimal cost")
	flags.IntVar(&r.Limits.Depth, "depth", 0, "allow at most `N` moves")
	flags.Float64Var(&r.Limits.Cost, "cost", 0, "allow a cost of at most `C`")
	flags.Int64Var(&r.Limits.Nodes, "nodes", 0, "expand at most `N` nodes")
	flags.Int64Var(&f.movetime, "movetime", 0, "spend at most `MS` milliseconds on each instance")
	flags.Int64Var(&f.memory, "memory", 0, "hold at most `MB` megabytes of nodes (default 1024, or a quarter of a small machine)")
	flags.IntVar(&r.Capacity, "capacity", 0, "let smastar hold at most `N` nodes")
	addConventions(cmd, &r.Conventions)
	flags.BoolVar(&r.Count, "count", false, "count the solutions: all for queens, the cheapest for the others")
	flags.BoolVar(&f.Check, "check", false, "replay each solution, and compare its cost with the one in the file")
	addFormat(cmd, &f.format, "text", "jsonl")
	flags.BoolVar(&f.buildTables, "build-tables", false, "build and store the large tables for the instance's goal (sliding; default 4x4)")
	cmd.MarkFlagsMutuallyExclusive("build-tables", "file")
	offerFirst(cmd, a.puzzleNames())
	return cmd
}

func solveHelp(catalog puzzles.Catalog) string {
	var help strings.Builder
	help.WriteString("Solve a puzzle and draw the solution. Without an instance, an example is solved.\n\nPuzzles:\n")
	for _, spec := range catalog {
		fmt.Fprintf(&help, "  %s\n      %s\n", strings.TrimSpace(spec.Name+" "+spec.Syntax), spec.About)
	}
	return help.String()
}

// validate checks the flags, and fills in the options that derive from them.
func (f *solveFlags) validate(cmd *cobra.Command, spec puzzles.Spec, text string) error {
	if err := checkPositive(cmd, "weight", "depth", "cost", "nodes", "movetime", "memory", "capacity"); err != nil {
		return err
	}
	r := &f.Request
	r.Limits.MoveTime = time.Duration(min(f.movetime, math.MaxInt64/int64(time.Millisecond))) * time.Millisecond
	r.Limits.Memory = min(f.memory, math.MaxInt64>>20) << 20
	f.JSON = f.format == "jsonl"
	switch {
	case f.file != "" && text != "" && !strings.HasPrefix(text, "from "):
		return usagef("give an instance or --file, not both")
	case f.goal != "" && !spec.TakesGoal:
		return usagef("--goal does not apply to %s", spec.Name)
	case f.buildTables && spec.BuildTables == nil:
		return usagef("%s has no tables to build", spec.Name)
	}
	return nil
}

func (f *solveFlags) run(cmd *cobra.Command, spec puzzles.Spec, text string) error {
	if err := f.validate(cmd, spec, text); err != nil {
		return err
	}
	env := puzzleEnv(f.encoding)
	env.Goal = f.goal
	if f.buildTables {
		return buildTables(cmd, spec, text, env)
	}
	entries, err := f.entries(cmd, spec, text, env)
	if err != nil {
		return err
	}
	f.OnRefusal = func(line int, err error) {
		if line > 0 {
			err = fmt.Errorf("line %d: %w", line, err)
		}
		if f.file != "" {
			err = fmt.Errorf("%s: %w", f.file, err)
		}
		cmd.PrintErrln(cmd.Root().Name()+":", err)
	}
	totals, err := report.Run(cmd.Context(), cmd.OutOrStdout(), entries, f.Options)
	if errors.As(err, new(puzzles.RequestError)) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	return totals.Err()
}

// puzzleEnv is [puzzles.LocalEnv] with compressed and encoded files.
func puzzleEnv(encoding input.Encoding) puzzles.Env {
	env := puzzles.LocalEnv()
	env.Open = input.Opener(encoding)
	return env
}

// entries returns the instance in text, or those in the file, whose ends text may
// give as "from A to B". Text that is no instance may name such a file too.
func (f *solveFlags) entries(cmd *cobra.Command, spec puzzles.Spec, text string, env puzzles.Env) (iter.Seq[puzzles.Entry], error) {
	if ends, ok := strings.CutPrefix(text+" ", "- "); ok && (ends == "" || strings.HasPrefix(ends, "from ")) {
		f.file, text = "-", ends
	}
	if f.file == "" {
		instance, err := spec.Setup(text, env)
		if info, statErr := os.Stat(input.Path(text)); err == nil || statErr != nil || info.IsDir() {
			return puzzles.Whole(instance, nil), err
		}
		f.file, text = text, ""
	}
	var contents string
	var err error
	if f.file == "-" {
		contents, err = puzzles.ReadText(f.encoding.Decode(interruptible(cmd.Context(), cmd.InOrStdin())))
	} else {
		contents, err = env.ReadFile(f.file)
	}
	if text != "" {
		contents += "\n" + text
	}
	return spec.Entries(f.file, contents, env), err
}

// interruptible returns a reader of r that stops waiting when ctx ends.
func interruptible(ctx context.Context, r io.Reader) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(writer, r)
		writer.CloseWithError(err)
	}()
	return reader
}

func buildTables(cmd *cobra.Command, spec puzzles.Spec, text string, env puzzles.Env) error {
	bar := progress.New(-1, "building tables")
	path, err := spec.BuildTables(cmd.Context(), text, env, func(done, total int64) {
		bar.ChangeMax64(total)
		_ = bar.Set64(done) // A bar that cannot be drawn does no harm.
	})
	_ = bar.Clear()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), path)
	return err
}
