package match

import (
	"context"
	"fmt"
	"sync"

	"github.com/boyi-engine/boyi/internal/store/journal"
	"github.com/boyi-engine/boyi/protocol/client"
)

// runner is what the tables of a match share.
type runner struct {
	Config
	stalls   *stalls
	chess960 bool
	warned   sync.Map

	mutex   sync.Mutex
	source  openingSource
	latest  roundOpening
	cursor  int // the first slot not yet handed out
	results *Results
	journal *journal.Writer
}

// newRunner prepares the openings, whose source the caller must close.
func newRunner(ctx context.Context, config Config) (*runner, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	config.Settings = config.completed()
	r := &runner{Config: config, stalls: watchStalls(ctx)}
	return r, r.prepareOpenings(ctx)
}

// assignment is a game to be played.
type assignment struct {
	slot    int
	players [2]int // by side
	opening func() (string, error)
	// options are given to each side before the game.
	options [2][]client.Setting
}

// serve plays games at t until none is left.
func (r *runner) serve(t *table) error {
	for {
		next, ok := r.assign()
		if !ok {
			return nil
		}
		game, err := t.play(next)
		if err == nil {
			err = r.finish(game)
		}
		if err != nil {
			return err
		}
	}
}

func (r *runner) assign() (next assignment, ok bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	schedule := r.results.schedule
	for ; r.cursor < schedule.slots(); r.cursor++ {
		slot, pair := r.cursor, r.cursor/2
		if !schedule.has(slot) || !r.Shard.Has(pair) || r.results.has(slot) {
			continue
		}
		next = assignment{slot: slot, players: schedule.players(slot), opening: r.openingOf(schedule.round(slot))}
		if opening, begun := r.results.halfPlayed[pair]; begun {
			next.opening = func() (string, error) { return opening, nil }
		} else if slot%2 == 0 && r.results.testEnded() {
			break
		}
		r.cursor++
		return next, true
	}
	return next, false
}

func (r *runner) finish(game *Record) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.journal != nil {
		if err := r.journal.Append(game); err != nil {
			return fmt.Errorf("writing the journal: %w", err)
		}
	}
	if err := r.results.add(game.Outcome); err != nil {
		return err
	}
	r.report()
	return nil
}

func (r *runner) report() {
	if r.Progress != nil {
		r.Progress(r.results)
	}
}

// warn logs each message once, however many tables meet it.
func (r *runner) warn(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if _, repeated := r.warned.LoadOrStore(message, true); !repeated {
		r.Log.Warn().Msg(message)
	}
}
