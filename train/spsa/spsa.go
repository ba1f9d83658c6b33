// Package spsa tunes an engine's whole-number options by play, in any game.
//
// It is simultaneous perturbation stochastic approximation: in each pair of
// games one copy of the engine has every parameter a step above or below the
// estimate, at random, and the other has the opposite. The estimate then moves a
// little towards the copy that won.
package spsa

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/boyi-engine/boyi/internal/store/journal"
	"github.com/boyi-engine/boyi/match"
	"github.com/boyi-engine/boyi/protocol/client"
)

// The default rate is travel over the pairs, within bounds: a short run must
// move faster, and is the noisier for it.
const (
	travel    = 20
	leastRate = 0.002
	mostRate  = 0.05
)

var errOneEngine = errors.New("SPSA tunes one engine, which plays against itself")

// Config is a run.
type Config struct {
	// Match says how games are played, and has the one player to tune. Its
	// Games, an even number, is the length of the run, and its Journal is the
	// run's. It has no SPRT, gauntlet or shard.
	Match      match.Config
	Parameters []Parameter
	// Rate is the share of its step by which a parameter moves for each game of
	// lead, at the end of the run. 0 suits it to the run's length.
	Rate float64
	// Progress, unless nil, is called before the first pair and after each, one
	// call at a time.
	Progress func(Result)
}

// plan is all that decides a run. It heads the journal.
type plan struct {
	match.Settings
	Openings   string      `json:"openings,omitempty"`
	Tablebase  bool        `json:"tablebase,omitzero"`
	Build      string      `json:"build"`
	Parameters []Parameter `json:"parameters"`
	Pairs      int         `json:"pairs"`
	Rate       float64     `json:"rate"`
}

// Validate says what is wrong with c, without starting anything.
func (c Config) Validate() error {
	m := c.Match
	switch {
	case len(m.Players) != 1:
		return errOneEngine
	case m.SPRT != nil || m.Gauntlet != 0 || m.Shard != match.Shard{}:
		return errors.New("SPSA takes no SPRT, gauntlet or shard")
	case m.Games%2 != 0:
		return errors.New("SPSA plays pairs, so the number of games must be even")
	case len(c.Parameters) < 1 || len(c.Parameters) > MaxParameters:
		return fmt.Errorf("SPSA tunes 1 to %d parameters, not %d", MaxParameters, len(c.Parameters))
	case !(c.Rate >= 0 && c.Rate <= 1):
		return fmt.Errorf("the rate %v is not from 0 to 1", c.Rate)
	}
	for i, p := range c.Parameters {
		if err := p.validate(); err != nil {
			return err
		}
		if slices.ContainsFunc(c.Parameters[:i], func(q Parameter) bool { return strings.EqualFold(p.Name, q.Name) }) {
			return fmt.Errorf("%s is given twice", p.Name)
		}
	}
	return c.duel().Validate()
}

// duel returns the match of the engine against itself.
func (c Config) duel() match.Config {
	m := c.Match
	player := m.Players[0]
	// An engine that lacks a parameter then says so as it starts.
	for _, p := range c.Parameters {
		player.Options = append(slices.Clip(player.Options), client.Setting{Name: p.Name, Value: strconv.Itoa(p.Start)})
	}
	m.Players = []match.Player{player, player}
	m.Players[0].Name, m.Players[1].Name = "plus", "minus"
	return m
}

func (c Config) plan() (p plan, err error) {
	m := c.Match
	p = plan{Settings: m.Settings, Openings: match.Digest(m.Openings), Tablebase: m.Tablebase != nil, Parameters: slices.Clone(c.Parameters), Pairs: m.Games / 2}
	p.Game = cmp.Or(m.Spec.Name, m.Game)
	p.Rate = cmp.Or(c.Rate, min(max(travel/float64(p.Pairs), leastRate), mostRate))
	for i, parameter := range p.Parameters {
		p.Parameters[i].Step = cmp.Or(parameter.Step, max((float64(parameter.Max)-float64(parameter.Min))/stepsInRange, leastStep))
	}
	if m.Journal != "" {
		p.Build, err = m.Players[0].Checksum(m.Self)
	}
	return p, err
}

// Run plays the pairs that the journal lacks. If ctx ends or play cannot go on,
// it returns the result so far beside the error. With one game at a time and an
// engine that repeats itself, a resumed run equals an unbroken one.
func Run(ctx context.Context, config Config) (Result, error) {
	if err := config.Validate(); err != nil {
		return Result{}, err
	}
	plan, err := config.plan()
	if err != nil {
		return Result{}, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	tables, ctx := errgroup.WithContext(ctx)
	// Trying the engine first keeps a mistyped one out of the journal.
	first, err := match.NewDuel(ctx, config.duel())
	if err != nil {
		return Result{}, err
	}
	r := &run{Config: config, estimate: newEstimate(plan)}
	if path := config.Match.Journal; path != "" {
		if r.journal, err = journal.Open(path, journal.Format{Name: "boyi-spsa", Version: 1}, plan, r.estimate.update); err != nil {
			first.Close()
			return Result{}, err
		}
	}
	r.report()
	for i := range max(1, config.Match.Concurrency) {
		tables.Go(func() (err error) {
			duel := first
			if i > 0 {
				duel, err = match.NewDuel(ctx, config.duel())
			}
			if err != nil {
				return err
			}
			defer duel.Close()
			return r.serve(duel)
		})
	}
	err = tables.Wait()
	if r.journal != nil {
		err = errors.Join(err, r.journal.Close())
	}
	return r.estimate.result(), err
}

// run is what the duels share.
type run struct {
	Config
	mutex    sync.Mutex
	estimate *estimate
	// handedOut is the last pair that was begun or passed over.
	handedOut int
	journal   *journal.Writer
}

func (r *run) serve(duel *match.Duel) error {
	for {
		t, options, ok := r.next()
		if !ok {
			return nil
		}
		pair, err := duel.Play(t.Pair-1, options)
		if err != nil {
			return err
		}
		lead := map[match.Result]int{match.FirstWins: 1, match.SecondWins: -1}
		t.Lead = lead[pair[0].Result] - lead[pair[1].Result]
		if err := r.finish(t); err != nil {
			return err
		}
	}
}

func (r *run) next() (t trial, options [2][]client.Setting, ok bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	skipped := slices.Index(r.estimate.done[r.handedOut:], false)
	if skipped < 0 {
		return t, options, false
	}
	r.handedOut += skipped + 1
	t, options = r.estimate.perturb(r.handedOut)
	return t, options, true
}

func (r *run) finish(t trial) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.journal != nil {
		if err := r.journal.Append(t); err != nil {
			return fmt.Errorf("writing the journal: %w", err)
		}
	}
	if err := r.estimate.update(t); err != nil {
		return err
	}
	r.report()
	return nil
}

func (r *run) report() {
	if r.Progress != nil {
		r.Progress(r.estimate.result())
	}
}
