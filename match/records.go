package match

import (
	"errors"
	"iter"

	"github.com/boyi-engine/boyi/internal/store/journal"
)

// Records reads the games back from the journals, in the order of their numbers.
// An error comes last; a match that was run without a journal gives only that.
func (r *Results) Records() iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		var sources []*journalCursor
		for _, path := range r.journals {
			next, stop := iter.Pull2(recordsIn(path))
			defer stop()
			sources = append(sources, &journalCursor{next: next})
		}
		// Journals are nearly in order, so few games wait here.
		early := map[int]*Record{}
		for slot := range r.points {
			for r.has(slot) && early[slot] == nil {
				game, err := pullEarliest(sources)
				if err != nil {
					yield(nil, err)
					return
				}
				if game != nil && game.Number > slot && r.has(game.Number-1) {
					early[game.Number-1] = game
				}
			}
			if game := early[slot]; game != nil && !yield(game, nil) {
				return
			}
			delete(early, slot)
		}
	}
}

// journalCursor reads one journal game by game.
type journalCursor struct {
	next   func() (*Record, error, bool)
	latest int
	ended  bool
}

// pullEarliest reads from the journal that is furthest behind. It returns nil if that has ended.
func pullEarliest(sources []*journalCursor) (*Record, error) {
	var earliest *journalCursor
	for _, s := range sources {
		if !s.ended && (earliest == nil || s.latest < earliest.latest) {
			earliest = s
		}
	}
	if earliest == nil {
		return nil, errors.New("the games are in no journal")
	}
	game, err, ok := earliest.next()
	if earliest.ended = !ok; game != nil {
		earliest.latest = game.Number
	}
	return game, err
}

func recordsIn(path string) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		stopped := errors.New("no more are wanted")
		err := journal.Read(path, journalFormat(), func(game Record) error {
			if !yield(&game, nil) {
				return stopped
			}
			return nil
		})
		if err != nil && !errors.Is(err, stopped) {
			yield(nil, err)
		}
	}
}
