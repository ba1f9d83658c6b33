package match

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/boyi-engine/boyi/internal/store/journal"
	"github.com/boyi-engine/boyi/internal/store/outfile"
)

// admit rewrites the journal, which was begun with fewer players, as if h had
// been its header all along. The games get their numbers in the larger schedule.
func (r *runner) admit(begun, h header) error {
	veterans := h
	veterans.Players, veterans.Builds = h.Players[:len(begun.Players)], h.Builds[:len(begun.Players)]
	veterans.Files = maps.Clone(h.Files)
	for _, p := range h.Players[len(begun.Players):] {
		delete(veterans.Files, p.Name)
	}
	switch difference := differenceOf(begun, veterans); {
	case difference != "":
		return fmt.Errorf("%s: %w: %s (an engine that joins comes last)", r.Journal, journal.ErrSettings, difference)
	case !r.Extend:
		return fmt.Errorf("%s: %w: it has %d engines, and only an extended match (--extend) takes more", r.Journal, journal.ErrSettings, len(begun.Players))
	case r.Shard.Count > 1:
		return errors.New("an engine cannot join a shard: give it a match of its own, and report on all the journals")
	}
	// The header has shown that the journal is this match's.
	ours := func(io.Reader) bool { return true }
	claim, err := outfile.Reserve(r.Journal, ours)
	if err != nil {
		return err
	}
	before, after := newResults(begun.identity, Shard{}), newSchedule(h.Settings)
	return claim.Replace(ours, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		if err := journal.WriteHeader(w, journalFormat(), h); err != nil {
			return err
		}
		return journal.Read(r.Journal, journalFormat(), func(game Record) error {
			if err := before.add(game.Outcome); err != nil {
				return err
			}
			slot := game.Number - 1
			pairing := slices.Index(after.pairings, before.schedule.pairings[before.schedule.pairing(slot)])
			game.Number = after.firstSlot(before.schedule.round(slot), pairing) + slot%2 + 1
			return encoder.Encode(game)
		})
	})
}

// differenceOf names the first setting in which two headers differ, or returns "".
func differenceOf(there, here any) string {
	a, _ := json.Marshal(there) // Settings always marshal.
	b, _ := json.Marshal(here)
	return journal.Difference(a, b)
}
