package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/match"
	"github.com/boyi-engine/boyi/match/stats"
	"github.com/boyi-engine/boyi/protocol/client"
)

const (
	defaultMoveTime = 100 * time.Millisecond
	// defaultSPRTGames is more than any test with sensible bounds needs.
	defaultSPRTGames = 1_000_000
)

// matchFlags are the flags that describe a match. Those that need no
// conversion go straight into given.
type matchFlags struct {
	app                       *app
	given                     match.Config
	engines, each             []string
	referee                   string
	openings, tc, model       string
	moveTime, margin, timeout uint32
	bounds                    []float64
	test                      stats.SPRT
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
	flags.IntVar(&c.Games, "games", 100, "play `N` games for each pairing; an SPRT otherwise runs to its verdict")
	flags.IntVar(&c.Gauntlet, "gauntlet", 0, "pit the first engine, or with =`N` the first N, against the rest only")
	flags.Lookup("gauntlet").NoOptDefVal = "1"
	flags.IntVar(&c.Concurrency, "concurrency", 1, "play `N` games at once")
	flags.StringVar(&f.openings, "openings", "", "take openings from an EPD, PGN or position `FILE` instead of generating them")
	flags.IntVar(&c.OpeningPlies, "opening-plies", 0, "generate openings of `N` plies, or cut those of the file to N")
	flags.BoolVar(&c.Shuffle, "shuffle", false, "take the file's openings in random order")
	flags.Uint64Var(&c.Seed, "seed", 1, "generate or shuffle openings from seed `N`")
	flags.IntVar(&c.Adjudication.ResignScore, "resign-score", 0, "adjudicate a win when both engines see a lead of `CP` centipawns")
	flags.IntVar(&c.Adjudication.ResignMoves, "resign-moves", 3, "…for `N` moves running")
	flags.IntVar(&c.Adjudication.DrawScore, "draw-score", 0, "adjudicate a draw when both engines score within `CP` centipawns")
	flags.IntVar(&c.Adjudication.DrawMoves, "draw-moves", 8, "…for `N` moves running")
	flags.IntVar(&c.Adjudication.DrawAfter, "draw-after", 30, "…and the game has lasted `N` moves")
	flags.IntVar(&c.Adjudication.MaxMoves, "max-moves", 0, "adjudicate a draw after `N` moves")
	flags.Float64SliceVar(&f.bounds, "sprt", nil, "stop once the first engine's lead is shown to be `ELO0,ELO1`: one or the other")
	flags.Float64Var(&f.test.Alpha, "alpha", 0.05, "let the SPRT wrongly accept ELO1 with chance `P`")
	flags.Float64Var(&f.test.Beta, "beta", 0.05, "let the SPRT wrongly accept ELO0 with chance `P`")
	flags.StringVar(&f.model, "sprt-model", string(stats.Normalised), "read the SPRT's bounds on `SCALE`: normalised or logistic")
	flags.StringVar(&c.Journal, "journal", "", "record the games in `FILE`, and resume from it")
	flags.BoolVar(&c.Extend, "extend", false, "let --games exceed what the journal was begun with")
	flags.Var(&c.Shard, "shard", "play only share I of N; 'match report' merges the journals")
	offer(cmd, "game", append(f.app.gameNames(), f.app.startsNames()...)...)
	offer(cmd, "sprt-model", string(stats.Normalised), string(stats.Logistic))
}

// config returns the match that the flags describe, but for its openings.
func (f *matchFlags) config(given func(flag string) bool) (match.Config, error) {
	c := f.given
	for _, need := range [][2]string{
		{"resign-moves", "resign-score"}, {"draw-moves", "draw-score"}, {"draw-after", "draw-score"},
		{"alpha", "sprt"}, {"beta", "sprt"}, {"sprt-model", "sprt"}, {"shuffle", "openings"}, {"extend", "journal"},
	} {
		if given(need[0]) && !given(need[1]) {
			return c, fmt.Errorf("--%s needs --%s", need[0], need[1])
		}
	}
	if !given("resign-score") {
		c.Adjudication.ResignMoves = 0
	}
	if !given("draw-score") {
		c.Adjudication.DrawMoves, c.Adjudication.DrawAfter = 0, 0
	}
	if err := errors.Join(f.setPlayers(&c), f.setLimits(&c, given), f.setTest(&c, given)); err != nil {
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
	if err := f.app.setMatchGame(&c); err != nil {
		return c, err
	}
	return c, c.Validate()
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

func (f *matchFlags) setTest(c *match.Config, given func(string) bool) error {
	if !given("sprt") {
		return nil
	}
	if len(f.bounds) != 2 {
		return errors.New("--sprt takes two bounds, such as 0,5")
	}
	if c.Shard.Count > 1 && !given("games") {
		return errors.New("--sprt with --shard needs --games: a shard cannot know when the test is decided")
	}
	test := f.test
	test.Elo0, test.Elo1 = f.bounds[0], f.bounds[1]
	test.Model = stats.Model(strings.ReplaceAll(strings.ToLower(f.model), "z", "s"))
	if c.SPRT = &test; !given("games") {
		c.Games = defaultSPRTGames
	}
	return nil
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
