package match

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"github.com/boyi-engine/boyi/internal/store/journal"
	"github.com/boyi-engine/boyi/protocol/client"
)

func journalFormat() journal.Format { return journal.Format{Name: "boyi-match", Version: 1} }

// identity is what the shards of one match have in common.
type identity struct {
	Settings
	// Book is a digest of the openings, unless they are generated.
	Book string `json:"openings,omitempty"`
	// Queried is set if engines refereed.
	Queried bool `json:"queried,omitzero"`
}

// header is what a journal must have in common with the run that resumes it.
type header struct {
	identity
	Shard Shard `json:"shard,omitzero"`
	// Builds may differ between shards, as machines do.
	Builds []string `json:"builds"`
}

func (r *runner) openJournal() (err error) {
	h := header{identity: identity{Settings: r.Settings, Book: digest(r.Openings), Queried: !r.knowsRules()}, Shard: r.Shard}
	r.results = newResults(h.identity, r.Shard)
	if r.Journal == "" {
		return nil
	}
	if h.Builds, err = r.builds(); err != nil {
		return err
	}
	if begun, err := readHeader(r.Journal); r.Extend && err == nil {
		h.Games = min(h.Games, begun.Games)
	}
	r.results.journals = []string{r.Journal}
	r.journal, err = journal.Open(r.Journal, journalFormat(), h, r.results.add)
	return err
}

func digest(openings []string) string {
	if len(openings) == 0 {
		return ""
	}
	hash := sha256.New()
	for _, opening := range openings {
		fmt.Fprintln(hash, opening)
	}
	return fmt.Sprintf("%d with digest %.8x", len(openings), hash.Sum(nil))
}

// builds identifies each player's program, so that a rebuilt engine's games are
// not added to the old one's.
func (r *runner) builds() ([]string, error) {
	builds, sums := make([]string, len(r.Players)), map[string]string{}
	for i, p := range r.Players {
		if builds[i] = p.Build; p.Build != "" {
			continue
		}
		path, err := client.Locate(r.command(p))
		if err != nil {
			return nil, err
		}
		if sums[path] == "" {
			sums[path] = checksum(path)
		}
		builds[i] = sums[path]
	}
	return builds, nil
}

// checksum allows for programs that may be run but not read.
func checksum(path string) string {
	hash := crc32.NewIEEE()
	file, err := os.Open(path)
	if err == nil {
		_, err = io.Copy(hash, file)
		file.Close()
	}
	if err != nil {
		return "unreadable"
	}
	return fmt.Sprintf("%08x", hash.Sum32())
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
	var first []byte
	for _, path := range paths {
		h, err := readHeader(path)
		if errors.Is(err, journal.ErrEmpty) && len(paths) > 1 {
			continue // A shard was killed as it began.
		}
		if err != nil {
			return nil, err
		}
		settings, err := json.Marshal(h.identity)
		if err != nil {
			return nil, err
		}
		if results == nil {
			results, first = newResults(h.identity, Shard{}), settings
		} else if difference := journal.Difference(first, settings); difference != "" {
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
