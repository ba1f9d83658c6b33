package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/input"
	"github.com/boyi-engine/boyi/match"
	"github.com/boyi-engine/boyi/protocol/client"
)

const defaultMoveTime = 100 * time.Millisecond

// matchFlags are the flags that say how games are played. Those that need no
// conversion go straight into given.
type matchFlags struct {
	app                       *app
	given                     match.Config
	engines, each             []string
	referee                   string
	openings, tc, tablebase   string
	moveTime, margin, timeout uint32
	encoding                  input.Encoding
}

func (f *matchFlags) addTo(cmd *cobra.Command) {
	flags, c := cmd.Flags(), &f.given
	flags.SortFlags = false
	flags.StringVar(&c.Game, "game", "", "play `GAME` (default chess) or chess960; the engines referee one that is not built in")
	flags.StringArrayVar(&f.engines, "engine", nil, "add an engine with `SETTINGS`, such as 'name=A cmd=self option.Hash=16'")
	flags.StringArrayVar(&f.each, "each", nil, "give every engine these `SETTINGS` first")
	flags.StringVar(&f.referee, "referee", "", "let the UGI engine with these `SETTINGS` judge a game that is not built in")
	flags.StringVar(&f.tc, "tc", "", "play on a `CLOCK` of [MOVES/]SECONDS[+INCREMENT]")
	flags.Uint32Var(&f.moveTime, "movetime", 0, "give each move `MS` milliseconds (100 if no limit is set)")
	flags.Int64Var(&c.Limits.Nodes, "nodes", 0, "give each move `N` nodes")
	flags.IntVar(&c.Limits.Depth, "depth", 0, "search each move `N` plies deep")
	flags.Uint32Var(&f.margin, "margin", 100, "forgive a time overrun of `MS` milliseconds")
	flags.Uint32Var(&f.timeout, "timeout", 0, "give an engine up after `MS` milliseconds of silence off the clock (default 10000, and 60000 in a search)")
	flags.IntVar(&c.Concurrency, "concurrency", 1, "play `N` games at once")
	flags.StringVar(&f.openings, "openings", "", "take openings from an EPD, PGN or position `FILE` instead of generating them")
	flags.Var(&f.encoding, "encoding", input.EncodingUsage)
	flags.IntVar(&c.OpeningPlies, "opening-plies", 0, "generate openings of `N` plies, or cut those of the file to N")
	flags.BoolVar(&c.Shuffle, "shuffle", false, "take the file's openings in random order")
	flags.Uint64Var(&c.Seed, "seed", 1, "generate or shuffle openings from seed `N`")
	flags.IntVar(&c.Adjudication.ResignScore, "resign-score", 0, "adjudicate a win when both engines see a lead of `CP` centipawns")
	flags.IntVar(&c.Adjudication.ResignMoves, "resign-moves", 3, "…for `N` moves running")
	flags.IntVar(&c.Adjudication.DrawScore, "draw-score", 0, "adjudicate a draw when both engines score within `CP` centipawns")
	flags.IntVar(&c.Adjudication.DrawMoves, "draw-moves", 8, "…for `N` moves running")
	flags.IntVar(&c.Adjudication.DrawAfter, "draw-after", 30, "…and the game has lasted `N` moves")
	flags.IntVar(&c.Adjudication.MaxMoves, "max-moves", 0, "adjudicate a draw after `N` moves")
	flags.StringVar(&f.tablebase, "tablebase", "", "adjudicate by the endgame tables in `PATH`: Syzygy's, in chess")
	flags.StringVar(&c.Journal, "journal", "", "record the results in `FILE`, and resume from it")
	offer(cmd, "game", append(f.app.gameNames(), f.app.startsNames()...)...)
}

// config returns the match that the flags describe, but for its files and its length.
func (f *matchFlags) config(cmd *cobra.Command) (match.Config, error) {
	c, given := f.given, cmd.Flags().Changed
	if err := cmp.Or(
		checkPositive(cmd, "movetime", "nodes", "depth", "concurrency", "timeout", "opening-plies", "resign-score", "resign-moves", "draw-moves", "max-moves"),
		checkNeeds(given, "resign-score", "resign-moves"), checkNeeds(given, "draw-score", "draw-moves", "draw-after"), checkNeeds(given, "openings", "shuffle"),
	); err != nil {
		return c, err
	}
	if !given("resign-score") {
		c.Adjudication.ResignMoves = 0
	}
	if !given("draw-score") {
		c.Adjudication.DrawMoves, c.Adjudication.DrawAfter = 0, 0
	}
	if err := errors.Join(f.setPlayers(&c), f.setLimits(&c, given)); err != nil {
		return c, err
	}
	if spec, ok := f.app.config.Games.FindStarts(c.Game); ok {
		if c.Game = spec.Name; !given("openings") {
			c.Openings, c.Shuffle = startOpenings(spec), true
		}
	}
	if c.Openings != nil && given("opening-plies") {
		return c, errors.New("--opening-plies with chess960 needs --openings")
	}
	err := f.app.setMatchGame(&c)
	return c, err
}

// checkNeeds refuses any of flags without the one that it needs.
func checkNeeds(given func(string) bool, needed string, flags ...string) error {
	if at := slices.IndexFunc(flags, given); at >= 0 && !given(needed) {
		return fmt.Errorf("--%s needs --%s", flags[at], needed)
	}
	return nil
}

func (f *matchFlags) setPlayers(c *match.Config) error {
	each, err := match.ParsePlayer(strings.Join(f.each, " "), match.Player{})
	if err != nil {
		return fmt.Errorf("--each: %w", err)
	}
	for _, text := range f.engines {
		player, err := match.ParsePlayer(text, each)
		if err != nil {
			return fmt.Errorf("--engine %q: %w", text, err)
		}
		c.Players = append(c.Players, player)
	}
	if f.referee != "" {
		referee, err := match.ParsePlayer(f.referee, match.Player{Name: "referee"})
		if err != nil {
			return fmt.Errorf("--referee: %w", err)
		}
		c.Referee = &referee
	}
	return nil
}

func (f *matchFlags) setLimits(c *match.Config, given func(string) bool) (err error) {
	c.Limits.MoveTime = time.Duration(f.moveTime) * time.Millisecond
	c.Margin = time.Duration(f.margin) * time.Millisecond
	c.Timeout = time.Duration(f.timeout) * time.Millisecond
	if given("tc") {
		c.Limits.Clock, err = match.ParseTimeControl(f.tc)
	} else if !given("movetime") && !given("nodes") && !given("depth") {
		c.Limits.MoveTime = defaultMoveTime
	}
	return err
}

// load reads the files that the flags name. The caller must call release.
func (f *matchFlags) load(ctx context.Context, c *match.Config) (release func(), err error) {
	c.Log = f.app.log
	if c.Self, err = os.Executable(); err != nil {
		return nil, err
	}
	if f.openings != "" {
		file := match.OpeningFile{Path: f.openings, Encoding: f.encoding.String(), Plies: c.OpeningPlies, Log: c.Log}
		if c.Openings, err = file.Read(ctx, c.Spec); err != nil {
			return nil, err
		}
	}
	if f.tablebase == "" {
		return func() {}, nil
	}
	if c.Spec.OpenTablebase == nil {
		return nil, usagef("--tablebase: %s has no endgame tables", cmp.Or(c.Spec.Name, c.Game))
	}
	if c.Tablebase, err = c.Spec.OpenTablebase(f.tablebase); c.Tablebase == nil {
		return nil, fmt.Errorf("--tablebase: %w", cmp.Or(err, fmt.Errorf("there is no table in %s", f.tablebase)))
	}
	return func() { c.Tablebase.Close() }, nil
}

func startOpenings(spec games.Spec) []string {
	openings := spec.Starts()
	for i, fen := range openings {
		openings[i] = "fen " + fen
	}
	return openings
}

// setMatchGame leaves a name that is not built in to the engines, unless it
// looks like a mistake: a bad variant, or a game that this engine is to play.
func (a *app) setMatchGame(c *match.Config) (err error) {
	if c.Spec, err = a.findGame(c.Game); err == nil {
		return nil
	}
	base, _, _ := strings.Cut(c.Game, ":")
	if _, unknown := a.findGame(base); unknown == nil {
		return err
	}
	for _, p := range c.Players {
		told := slices.ContainsFunc(p.Options, func(s client.Setting) bool { return strings.EqualFold(s.Name, "Game") })
		if p.Command == match.SelfCommand && len(p.Args) == 0 && !told {
			return err
		}
	}
	return nil
}
