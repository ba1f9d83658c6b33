package match

import (
	"fmt"
	"sync"

	"github.com/boyi-engine/boyi/internal/store/journal"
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

// assignment is a game to be played.
type assignment struct {
	slot    int
	players [2]int // by side
	opening string
}

// serve plays games at t until none is left.
func (r *runner) serve(t *table) error {
	for {
		next, ok, err := r.assign()
		if !ok {
			return err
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

func (r *runner) assign() (next assignment, ok bool, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	schedule := r.results.schedule
	for ; r.cursor < schedule.slots(); r.cursor++ {
		slot, pair := r.cursor, r.cursor/2
		if !schedule.has(slot) || !r.Shard.Has(pair) || r.results.has(slot) {
			continue
		}
		opening, begun := r.results.halfPlayed[pair]
		if !begun {
			if slot%2 == 0 && r.results.decided() {
				return next, false, nil
			}
			if opening, err = r.opening(schedule.round(slot)); err != nil {
				return next, false, err
			}
		}
		r.cursor++
		return assignment{slot, schedule.players(slot), opening}, true, nil
	}
	return next, false, nil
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
