// Package match plays tournaments in any game, and rates the players: programs
// that speak UCI, UGI or Gomocup, and Go values in this process.
//
// [Run] plays a match and writes each game to a journal, from which the same
// call resumes. [Load] reads journals back, merging the shards of one match.
// [Combine] also joins different matches and PGN files. All give [Results],
// which derive the summary, PGN and chart.
package match

import (
	"context"
	"errors"
	"fmt"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/store/shard"
	"github.com/boyi-engine/boyi/protocol/client"
)

// Shard is share Index of Count, counting from 1. The zero value is the whole match.
type Shard = shard.Shard

// MaxConcurrency is the most games that are played at once.
const MaxConcurrency = 1024

// Config is a match and the way to run it.
type Config struct {
	Settings

	// Spec holds the rules. Without it, the game that Settings.Game names is
	// refereed through UGI's "query".
	Spec games.Spec
	// Openings are the positions to start from, as [ReadOpenings] gives them.
	// Without any they are generated from Settings.Seed.
	Openings []string
	// Tablebase, unless nil, ends each game as soon as it holds the position.
	Tablebase games.Tablebase
	// Journal is the path of the record. Without it nothing is stored.
	Journal string
	// Extend lets Settings.Games exceed what the journal was begun with, and
	// lets players join it at the end of Settings.Players.
	Extend bool
	// Shard limits this run to a share of the pairs. A shard plays its whole
	// share, since an SPRT can be judged only on all shards together.
	Shard Shard
	// Concurrency is how many games are played at once; 0 means 1.
	Concurrency int
	// Self is the program that a player's command "self" stands for.
	Self string
	// Log receives faults and doubts as warnings, and at debug level every
	// line that is exchanged.
	Log zerolog.Logger
	// Progress, unless nil, is called before the first game and after each,
	// one call at a time. It must not keep the results.
	Progress func(*Results)
}

// Validate says what is wrong with c, without starting anything.
func (c Config) Validate() error {
	switch {
	case c.Concurrency < 0 || c.Concurrency > MaxConcurrency:
		return fmt.Errorf("concurrency must be from 1 to %d", MaxConcurrency)
	case c.Shard != Shard{} && (c.Shard.Index < 1 || c.Shard.Index > c.Shard.Count):
		return fmt.Errorf("shard %d/%d does not exist", c.Shard.Index, c.Shard.Count)
	case c.Referee != nil && c.knowsRules():
		return fmt.Errorf("%s needs no referee: its rules are built in", c.Spec.Name)
	case c.Tablebase != nil && !c.knowsRules():
		return errors.New("a tablebase needs the game's rules")
	}
	settings := c.completed()
	for _, p := range settings.Players {
		if err := c.admits(p); err != nil {
			return fmt.Errorf("engine %q: %w", p.Name, err)
		}
	}
	if c.Referee != nil && c.Referee.New != nil {
		return errors.New("the referee must be a program")
	}
	return settings.validate()
}

// admits says why p cannot play c's game, or returns nil.
func (c Config) admits(p Player) (err error) {
	switch {
	case !c.knowsRules() && (p.New != nil || p.Ponder || p.Protocol == client.Gomocup):
		err = fmt.Errorf("%q is no game known here, which pondering, Gomocup and players in this process need", c.Game)
	case p.Protocol == client.Gomocup:
		_, err = gomokuOf(c.Spec)
	}
	return err
}

func (c Config) knowsRules() bool { return c.Spec.Start != nil }

// completed returns the settings with the game and every player named.
func (c Config) completed() Settings {
	settings := c.Settings
	if c.knowsRules() {
		settings.Game = c.Spec.Name
	}
	settings.Players = named(settings.Players)
	return settings
}

// Run plays the games that the journal lacks, and leaves no process behind.
//
// An engine's fault loses it a game and is no error. If ctx ends or the match
// cannot go on, games in progress are dropped, and Run returns the results so
// far beside the error. They are nil only if the match never began.
func Run(ctx context.Context, config Config) (*Results, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	tables, ctx := errgroup.WithContext(ctx)
	r, err := newRunner(ctx, config)
	if err != nil {
		return nil, err
	}
	defer r.source.close()

	// Trying every engine first keeps a mistyped one out of the journal.
	first, files := r.newTable(ctx), namedFileSums(r.Players)
	if err = first.tryAll(); err == nil {
		err = r.openJournal(files)
	}
	if err != nil {
		first.close()
		return nil, err
	}
	first.warnOfCrowding()
	r.report()
	for i := range max(1, r.Concurrency) {
		t := first
		if i > 0 {
			t = r.newTable(ctx)
		}
		tables.Go(func() error {
			defer t.close()
			return r.serve(t)
		})
	}
	err = tables.Wait()
	if r.journal != nil {
		err = errors.Join(err, r.journal.Close())
	}
	return r.results, err
}
