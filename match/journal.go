package match

import (
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/boyi-engine/boyi/internal/store/journal"
)

func journalFormat() journal.Format { return journal.Format{Name: "boyi-match", Version: 1} }

// identity is what the shards of one match have in common.
type identity struct {
	Settings
	// Book is a digest of the openings, unless they are generated.
	Book string `json:"openings,omitempty"`
	// Queried is set if engines refereed.
	Queried bool `json:"queried,omitzero"`
	// Tablebase is set if one adjudicated.
	Tablebase bool `json:"tablebase,omitzero"`
}

// header is what a journal must have in common with the run that resumes it.
type header struct {
	identity
	Shard Shard `json:"shard,omitzero"`
	// Builds and Files are checksums, which keep a changed engine's games from
	// the old one's. They may differ between shards, as machines do.
	Builds []string      `json:"builds"`
	Files  filesByPlayer `json:"files,omitempty"`
}

// openJournal takes the checksums of the players' files from before they started.
func (r *runner) openJournal(beforeStart filesByPlayer) (err error) {
	h := header{identity: identity{Settings: r.Settings, Book: Digest(r.Openings), Queried: !r.knowsRules(), Tablebase: r.Tablebase != nil}, Shard: r.Shard}
	r.results = newResults(h.identity, r.Shard)
	if r.Journal == "" {
		return nil
	}
	h.Builds = make([]string, len(r.Players))
	known := map[string]string{}
	for i, p := range r.Players {
		if h.Builds[i], err = p.programSum(r.Self, known); err != nil {
			return err
		}
	}
	begun, err := readHeader(r.Journal)
	resumed := err == nil
	h.Files = watchedFiles(r.Players, beforeStart, begun)
	if resumed && r.Extend {
		h.Games = min(h.Games, begun.Games)
	}
	if resumed && len(begun.Players) < len(h.Players) {
		if err := r.admit(begun, h); err != nil {
			return err
		}
	}
	r.results.journals = []string{r.Journal}
	r.journal, err = journal.Open(r.Journal, journalFormat(), h, r.results.add)
	return err
}

// Digest tells one list of openings from another, and is "" for none.
func Digest(openings []string) string {
	if len(openings) == 0 {
		return ""
	}
	hash := sha256.New()
	for _, opening := range openings {
		fmt.Fprintln(hash, opening)
	}
	return fmt.Sprintf("%d with digest %.8x", len(openings), hash.Sum(nil))
}

func readHeader(path string) (header, error) {
	h, err := journal.Settings[header](path, journalFormat())
	if err != nil {
		return h, err
	}
	if err := h.validate(); err != nil {
		return h, fmt.Errorf("%s: line 1: %w", path, err)
	}
	return h, nil
}

// IsJournal reports whether the file at path is the journal of a match.
func IsJournal(path string) bool {
	_, err := readHeader(path)
	return err == nil
}

// Load reads the journals of one match: the whole, or any of its shards, in any
// order and finished or not. It refuses journals with different settings, and a
// game that is in two of them.
func Load(paths ...string) (*Results, error) {
	var results *Results
	for _, path := range paths {
		h, err := readHeader(path)
		if errors.Is(err, journal.ErrEmpty) && len(paths) > 1 {
			continue // A shard was killed as it began.
		}
		if err != nil {
			return nil, err
		}
		if results == nil {
			results = newResults(h.identity, Shard{})
		} else if difference := differenceOf(results.identity, h.identity); difference != "" {
			return nil, fmt.Errorf("%s is not from the same match as %s: %s", path, results.journals[0], difference)
		}
		results.journals = append(results.journals, path)
		if err := journal.Read(path, journalFormat(), results.add); err != nil {
			return nil, err
		}
	}
	if results == nil {
		return nil, journal.ErrEmpty
	}
	return results, nil
}
