package match

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"

	"github.com/boyi-engine/boyi/protocol/client"
)

const (
	// engineOpeningPlies is short, since nothing is known of the game's length.
	engineOpeningPlies = 4
	mostLines          = 256
)

// engineOpener makes openings for a game without rules here. UGI cannot list
// moves, so it picks among those that a shallow search of varying size shows.
type engineOpener struct {
	runner  *runner
	ctx     context.Context
	untried []Player
	seat    *seat
	mutex   sync.Mutex
}

func (o *engineOpener) opening(round int) (string, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	for len(o.untried) > 0 && o.ctx.Err() == nil {
		opening, err := o.walk(round)
		if err == nil {
			return opening, nil
		}
		if o.ctx.Err() == nil {
			o.runner.warn("engine %q cannot make openings: %v", o.untried[0].Name, err)
		}
		o.close()
		o.untried = o.untried[1:]
	}
	return startWord, o.ctx.Err()
}

func (o *engineOpener) prepare() (err error) {
	if o.seat != nil {
		return o.seat.NewGame()
	}
	if o.seat, err = o.runner.start(o.ctx, o.untried[0]); err != nil {
		return err
	}
	if option, offered := o.seat.Option("MultiPV"); offered {
		most, _ := strconv.Atoi(option.Max)
		return o.seat.Set(client.Setting{Name: option.Name, Value: strconv.Itoa(min(max(most, 1), mostLines))})
	}
	return nil
}

func (o *engineOpener) walk(round int) (string, error) {
	if err := o.prepare(); err != nil {
		return "", err
	}
	random := rand.New(rand.NewPCG(o.runner.Seed, uint64(round)))
	var moves []string
	for range cmp.Or(o.runner.OpeningPlies, engineOpeningPlies) {
		limits := client.Limits{Depth: 1 + random.IntN(3)}
		if _, lists := o.seat.Option("MultiPV"); lists {
			limits.Depth = 1
		} else if random.IntN(2) == 0 {
			limits = client.Limits{Nodes: 1 + random.Int64N(2<<random.IntN(12))}
		}
		candidates, err := o.seat.program.Candidates(joinOpening("", moves), limits)
		if err != nil || len(candidates) == 0 {
			return "", cmp.Or(err, errors.New("it gave no move"))
		}
		slices.Sort(candidates)
		longer := append(slices.Clip(moves), candidates[random.IntN(len(candidates))])
		state, err := query(o.seat, joinOpening("", longer))
		if err != nil {
			return "", err
		}
		if state.ending.Result != "" {
			break
		}
		moves = longer
	}
	return joinOpening("", moves), nil
}

func (o *engineOpener) close() {
	if o.seat != nil {
		o.seat.Close()
		o.seat = nil
	}
}
