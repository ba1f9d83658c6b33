package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/match"
	"github.com/boyi-engine/boyi/match/stats"
)

// defaultSPRTGames is more than any test with sensible bounds needs.
const defaultSPRTGames = 1_000_000

// tournamentFlags say who meets whom, and how often.
type tournamentFlags struct {
	games, gauntlet int
	extend          bool
	shard           match.Shard
	test            sprtFlags
}

func (f *tournamentFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.extend, "extend", false, "add games or engines to the match that the journal was begun with")
	flags.IntVar(&f.games, "games", 100, "play `N` games for each pairing; an SPRT otherwise runs to its verdict")
	flags.IntVar(&f.gauntlet, "gauntlet", 0, "pit the first engine, or the first `N`, against the rest only")
	flags.Lookup("gauntlet").NoOptDefVal = "1"
	f.test.addTo(cmd, "stop once the first engine's lead is shown to be `ELO0,ELO1`: one or the other")
	flags.Var(&f.shard, "shard", "play only share I of N; 'match report' merges the journals")
}

func (f *tournamentFlags) apply(c *match.Config, given func(string) bool) (err error) {
	c.Games, c.Gauntlet, c.Extend, c.Shard = f.games, f.gauntlet, f.extend, f.shard
	if c.SPRT, err = f.test.value(given); c.SPRT != nil && !given("games") {
		if c.Games = defaultSPRTGames; c.Shard.Count > 1 {
			return errors.New("--sprt with --shard needs --games: a shard cannot know when the test is decided")
		}
	}
	return cmp.Or(err, checkNeeds(given, "journal", "extend"))
}

type sprtFlags struct {
	bounds []float64
	model  string
	test   stats.SPRT
}

func (f *sprtFlags) addTo(cmd *cobra.Command, usage string) {
	flags := cmd.Flags()
	flags.Float64SliceVar(&f.bounds, "sprt", nil, usage)
	flags.Float64Var(&f.test.Alpha, "alpha", 0.05, "let the SPRT wrongly accept ELO1 with chance `P`")
	flags.Float64Var(&f.test.Beta, "beta", 0.05, "let the SPRT wrongly accept ELO0 with chance `P`")
	flags.StringVar(&f.model, "sprt-model", string(stats.Normalised), "read the SPRT's bounds on `SCALE`: normalised or logistic")
	offer(cmd, "sprt-model", string(stats.Normalised), string(stats.Logistic))
}

// value returns nil if no test was asked for.
func (f *sprtFlags) value(given func(string) bool) (*stats.SPRT, error) {
	if !given("sprt") {
		return nil, checkNeeds(given, "sprt", "alpha", "beta", "sprt-model")
	}
	if len(f.bounds) != 2 {
		return nil, errors.New("--sprt takes two bounds, such as 0,5")
	}
	test := f.test
	test.Elo0, test.Elo1 = f.bounds[0], f.bounds[1]
	test.Model = stats.Model(strings.ReplaceAll(strings.ToLower(f.model), "z", "s"))
	return &test, test.Validate()
}
