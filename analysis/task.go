package analysis

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/pgn"
	"github.com/boyi-engine/boyi/internal/format/positions"
)

// task is one entry on its way through a run.
type task struct {
	Record
	entry positions.Entry
	rules *positions.Rules
	// number counts the entries of the input with that name, from 1.
	input   string
	number  int
	warning error
	// startsTable marks the first position of a run or after a review.
	startsTable bool
	// digest covers the input up to and including this entry.
	digest uint64
	// setup is the position, while a worker has the task.
	setup games.Setup
	// pending counts the parts not yet analysed.
	pending atomic.Int32
	// done publishes Record and output to the goroutine that writes them.
	done   atomic.Bool
	output []byte
}

// parts returns the number of searches that can run side by side.
func (t *task) parts() int {
	if t.Review != nil {
		return len(t.Review.Steps)
	}
	return 1
}

func (t *task) fail(err error) {
	t.Err = err
	if located, ok := errors.AsType[*pgn.Error](err); ok {
		t.Line, t.Err = located.Line, located.Cause
	}
}

// failWithSteps gives up a review of which a search has failed.
func (t *task) failWithSteps() {
	for i := 0; t.Review != nil && i < len(t.Review.Steps); i++ {
		if s := &t.Review.Steps[i]; s.err != nil {
			t.Err, t.Review = fmt.Errorf("at move %s %w", pgn.MoveNumber(s.Ply), s.err), nil
		}
	}
}

func (t *task) startReview() error {
	if t.entry.Record == nil {
		text := t.entry.Text
		end, err := t.rules.Setup(text)
		if err == nil && len(end.Moves) == 0 && t.rules.Packed && strings.Trim(text, "0123456789") == "" {
			end, err = t.rules.Setup(positions.WithMoves("startpos", strings.Join(strings.Split(text, ""), " ")))
		}
		if err != nil {
			return t.entry.Explain(err)
		}
		t.entry.Record = t.newRecord(end)
	} else if _, err := t.entry.Record.End(t.rules.Spec); err != nil {
		return err
	}
	if plies := len(t.entry.Record.Moves); plies > MaxReviewPlies {
		return fmt.Errorf("the game has %d plies, more than the limit of %d", plies, MaxReviewPlies)
	}
	t.Review = newReview(t.entry.Record)
	return nil
}

// newRecord writes the moves that led to end as a game.
func (t *task) newRecord(end games.Setup) *pgn.Game {
	record := t.rules.Record(end, t.entry.Text)
	if t.ID != "" {
		record.SetTag("Id", t.ID)
	}
	record.SetResult(pgn.ResultAt(end.Game, end.Turn()))
	return record
}
