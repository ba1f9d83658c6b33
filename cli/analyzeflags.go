package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/input"
	"github.com/boyi-engine/boyi/match"
)

// analyzeFlags are the flags of analyze that are not an option as they stand.
type analyzeFlags struct {
	app                                   *app
	options                               analysis.Options
	game, multiPV, output, format, engine string
	positions                             []string
	moveTime                              uint32
	review, last, serve                   bool
}

func (f *analyzeFlags) addTo(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options
	flags.SortFlags = false
	flags.StringVar(&f.game, "game", "", "the `GAME` of entries that name none (default chess)")
	flags.StringArrayVar(&f.positions, "position", nil, "analyse `POSITION` instead of a file; may be repeated")
	flags.BoolVar(&o.Solve, "solve", false, "prove the result")
	flags.IntVar(&o.Depth, "depth", 0, "search `N` plies deep")
	flags.Int64Var(&o.Nodes, "nodes", 0, "search `N` nodes of each position")
	flags.Uint32Var(&f.moveTime, "movetime", 0, "search each position for `MS` milliseconds")
	flags.StringVar(&f.multiPV, "multipv", "1", "give the best `N` lines, or all")
	flags.BoolVar(&o.FirstMoveOnly, "no-pv", false, "do not work out a solved line past its first move")
	flags.BoolVar(&o.NoBook, "no-book", false, "use no opening book")
	flags.StringVar(&o.BookFile, "book", "", "use the opening book in `FILE` instead of the game's own")
	flags.StringVar(&o.EvalFile, "eval", "", "evaluate with the network in `FILE`, from engine train")
	flags.StringVar(&o.Tables, "tablebase", "", "use the endgame tables in `PATH`: Syzygy's, in chess")
	flags.StringVar(&f.engine, "engine", "", "let another program search, with `SETTINGS` as for match: 'cmd=stockfish option.Hash=256'")
	flags.IntVar(&o.Threads, "threads", 1, "search each position on `N` threads")
	flags.IntVar(&o.Jobs, "jobs", 1, "analyse `N` positions side by side; 0, and the default of --serve, fills the cores")
	flags.IntVar(&o.HashMB, "hash", 0, fmt.Sprintf("give each job a table of `MB` megabytes (default %d, or less for small limits)", alphabeta.DefaultHashMB))
	flags.BoolVar(&o.Check, "check", false, "judge results by the input's bm, am, dm or Pons' score")
	flags.BoolVar(&f.review, "review", false, "review move lists as games, as PGN is")
	flags.BoolVar(&f.last, "last", false, "analyse only the last position of each PGN game")
	flags.StringVar(&o.GraphDir, "graphs", "", "write an SVG graph of each reviewed game into `DIR`")
	flags.Var(&o.Shard, "shard", "do only share I of N")
	flags.StringVar(&o.InputFormat, "input-format", "", "read `FORMAT`: list, epd, pgn, jsonl, csv or psq (default by extension)")
	flags.StringVar(&o.Encoding, "encoding", "", input.EncodingUsage)
	flags.StringVar(&f.output, "output", "", "write to `FILE`, resuming it if it was interrupted")
	flags.StringVar(&f.format, "format", "", "write `FORMAT`: text, jsonl, csv or pgn (default by the extension of --output, or text)")
	flags.BoolVar(&f.serve, "serve", false, "answer JSON queries on standard input")
	offer(cmd, "game", f.app.gameNames()...)
	offer(cmd, "format", "text", "jsonl", "csv", "pgn")
	offer(cmd, "input-format", "list", "epd", "pgn", "jsonl", "csv", "psq")
	cmd.MarkFlagsMutuallyExclusive("book", "no-book")
	cmd.MarkFlagsMutuallyExclusive("review", "last")
	cmd.MarkFlagsMutuallyExclusive("review", "check")
	for _, name := range []string{"position", "check", "review", "last", "graphs", "shard", "input-format", "output", "engine"} {
		cmd.MarkFlagsMutuallyExclusive("serve", name)
	}
}

// resolve turns the flags into options.
func (f *analyzeFlags) resolve(cmd *cobra.Command) (err error) {
	if err := checkPositive(cmd, "depth", "nodes", "movetime", "threads", "hash", "multipv"); err != nil {
		return err
	}
	o := &f.options
	o.Warn = func(err error) { cmd.PrintErrln(cmd.Root().Name()+": warning:", err) }
	o.MoveTime, o.MultiPV = time.Duration(f.moveTime)*time.Millisecond, alphabeta.AllMoves
	if !strings.EqualFold(f.multiPV, "all") {
		if o.MultiPV, err = strconv.Atoi(f.multiPV); err != nil {
			return fmt.Errorf(`--multipv: %q is not a number or "all"`, f.multiPV)
		}
	}
	switch cores := runtime.GOMAXPROCS(0) / max(o.Threads, 1); {
	case o.Jobs == 0:
		o.Jobs = max(cores, 1)
	case f.serve && !cmd.Flag("jobs").Changed:
		o.Jobs = max(cores, 2) // One endless query should not hold up all others.
	}
	if cmd.Flag("engine").Changed {
		o.Engine = &analysis.Engine{Log: f.app.log}
		if o.Engine.Player, err = match.ParsePlayer(f.engine, match.Player{}); err != nil {
			return fmt.Errorf("--engine: %w", err)
		}
		o.Engine.Self, _ = os.Executable() // Only "self" needs it, and then fails to start.
	}
	if f.review {
		o.Scope = analysis.EveryMove
	} else if f.last {
		o.Scope = analysis.LastPosition
	}
	byExtension, _ := analysis.ParseFormat(strings.TrimPrefix(filepath.Ext(f.output), "."))
	format, err := analysis.ParseFormat(cmp.Or(f.format, string(byExtension), string(analysis.Text)))
	if f.format = string(format); err != nil {
		return err
	}
	if isStdout(f.output) {
		f.output = "" // A journal has no place beside /dev/stdout.
	}
	if spec, ok := f.app.config.Games.FindStarts(f.game); ok {
		f.game = spec.Name
	}
	spec, err := f.app.findGame(f.game)
	others := slices.DeleteFunc(slices.Clone(f.app.config.Games), func(s games.Spec) bool { return s.Name == spec.Name && spec.Variants == s.Variants })
	o.Games = append(games.Catalog{spec}, others...)
	return err
}

func isStdout(path string) bool {
	named, _ := os.Stat(path)
	stdout, _ := os.Stdout.Stat()
	return path == "-" || os.SameFile(named, stdout)
}

func (f *analyzeFlags) inputs(files []string) (inputs []analysis.Input, err error) {
	if len(files)+len(f.positions) == 0 {
		if term.IsTerminal(int(os.Stdin.Fd())) {
			return nil, usagef("nothing to analyse: give a FILE, --position, or - to type positions")
		}
		files = []string{"-"}
	}
	for _, position := range f.positions {
		inputs = append(inputs, analysis.Input{Position: cmp.Or(strings.TrimSpace(position), "startpos")})
	}
	for _, name := range files {
		if _, err := os.Stat(input.Path(name)); err != nil {
			if _, err := f.options.Games[0].Setup(name); err == nil {
				return nil, usagef("%.80q is no file: give a position with --position", name)
			}
		}
		if inputs = append(inputs, analysis.Input{Name: name}); name == "-" {
			inputs[len(inputs)-1].Reader = os.Stdin
		}
	}
	return inputs, nil
}
