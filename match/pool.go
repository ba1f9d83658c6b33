package match

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/positions"
	"github.com/boyi-engine/boyi/internal/store/journal"
	"github.com/boyi-engine/boyi/match/stats"
)

// Combine is [Load] for any journals and PGN files of one game. Where they are
// more than one match, engines are known by their names, and rated together. It
// refuses a name that stands for different settings, and engines that no chain of
// games links. Encoding is that of the PGN, and "" means UTF-8. Journals that are
// given with PGN need their game in the catalog, as for [Results.WritePGN].
func Combine(ctx context.Context, catalog games.Catalog, encoding string, paths ...string) (*Results, error) {
	groups, records, err := sortByMatch(paths)
	if err != nil {
		return nil, err
	}
	if len(groups) <= 1 && len(records) == 0 {
		return Load(paths...)
	}
	p := &pool{numbers: map[string]int{}, waiting: map[partner][]int{}, hasPGN: len(records) > 0}
	for _, group := range groups {
		if err := p.addMatch(ctx, catalog, group); err != nil {
			return nil, err
		}
	}
	for _, path := range records {
		if err := p.addPGN(ctx, path, encoding); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return p.results()
}

// sortByMatch returns the journals of each match, and the other files.
func sortByMatch(paths []string) (groups [][]string, others []string, err error) {
	var matches []header
	for _, path := range paths {
		h, err := readHeader(path)
		at := -1
		for i, other := range matches {
			sharded := h.Shard.Count > 1 || other.Shard.Count > 1
			if differenceOf(other.identity, h.identity) == "" && (sharded || differenceOf(firstGame(groups[i][0]), firstGame(path)) == "") {
				at = i
			}
		}
		switch {
		case errors.Is(err, journal.ErrEmpty) && !isPGN(path): // A shard was killed as it began.
		case err != nil && !isPGN(path):
			return nil, nil, err
		case err != nil && slices.Contains(others, filepath.Clean(path)):
			return nil, nil, fmt.Errorf("%s is given twice", path)
		case err != nil:
			others = append(others, filepath.Clean(path))
		case at >= 0:
			groups[at] = append(groups[at], path)
		default:
			matches, groups = append(matches, h), append(groups, []string{path})
		}
	}
	return groups, others, nil
}

// firstGame tells a copy of a journal from another run of the same match. Load
// reports what makes it nil.
func firstGame(path string) *Record {
	for game := range recordsIn(path) {
		return game
	}
	return nil
}

// pool gathers games that follow no one schedule.
type pool struct {
	game    string
	players []Player
	numbers map[string]int // of the players, by name
	pairs   []pooledPair
	// waiting holds the pairs that lack a game.
	waiting map[partner][]int
	matches []*Results
	hasPGN  bool
	// list is nil where a match's own ratings serve.
	list *stats.List
}

// pooledPair holds the games in which each of two players, in order, was first.
type pooledPair struct {
	players [2]int
	games   [2]*entry
}

// partner describes the game that would complete a pair.
type partner struct {
	first, second int
	opening       string
}

func (p *pool) addMatch(ctx context.Context, catalog games.Catalog, journals []string) error {
	results, err := Load(journals...)
	if err != nil {
		return err
	}
	var rules *positions.Rules
	if p.hasPGN {
		if rules, err = results.rulesIn(catalog); err != nil {
			return fmt.Errorf("%s: %w", journals[0], err)
		}
	}
	p.matches = append(p.matches, results)
	for game, err := range results.Records() {
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		var sides [2]Player
		for side, player := range results.schedule.players(game.Number - 1) {
			sides[side] = results.identity.Players[player]
		}
		// A repeat in PGN is known only if both games are in its notation.
		outcome := game.Outcome
		if p.hasPGN {
			record, err := results.transcribe(game, rules)
			if err != nil {
				return fmt.Errorf("%s: game %d: %w", journals[0], game.Number, err)
			}
			outcome.Opening, outcome.Moves = record.Tag("FEN"), strings.Join(textsOf(record.Moves), " ")
		}
		pair := fmt.Sprint(len(p.matches), " ", (game.Number+1)/2)
		if err := p.add(results.identity.Game, sides, pair, entryOf(outcome)); err != nil {
			return fmt.Errorf("%s: %w", journals[0], err)
		}
	}
	return nil
}

// add pairs the game with one of the same opening and the sides swapped.
func (p *pool) add(game string, sides [2]Player, opening string, e entry) error {
	if len(p.pairs) > 0 && game != p.game {
		return fmt.Errorf("games of %.40q cannot be rated with games of %.40q", game, p.game)
	}
	p.game = game
	first, err := p.number(sides[0])
	second, other := p.number(sides[1])
	if err = errors.Join(err, other); err != nil {
		return err
	}
	at, self := len(p.pairs), partner{first, second, opening}
	if waiting := p.waiting[self]; len(waiting) > 0 {
		if at, p.waiting[self] = waiting[0], waiting[1:]; len(waiting) == 1 {
			delete(p.waiting, self)
		}
	} else {
		wanted := partner{second, first, opening}
		p.waiting[wanted] = append(p.waiting[wanted], at)
		p.pairs = append(p.pairs, pooledPair{players: [2]int{min(first, second), max(first, second)}})
	}
	p.pairs[at].games[slices.Index(p.pairs[at].players[:], first)] = &e
	return nil
}

func (p *pool) number(player Player) (int, error) {
	n, known := p.numbers[player.Name]
	if !known {
		if n = len(p.players); n == MaxPlayers {
			return 0, fmt.Errorf("there are more than %d players", MaxPlayers)
		}
		p.numbers[player.Name], p.players = n, append(p.players, player)
	}
	// PGN says nothing of a player but its name.
	if old := p.players[n]; player.Command != "" && !sameEngine(old, player) {
		return 0, fmt.Errorf("the name %q stands for two engines: %s", player.Name, differenceOf(old, player))
	}
	return n, nil
}

// sameEngine lets a program be reached by another path, and have a match's limits in place of its own.
func sameEngine(a, b Player) bool {
	return filepath.Base(a.Command) == filepath.Base(b.Command) && slices.Equal(a.Args, b.Args) && slices.Equal(a.Options, b.Options) &&
		(a.Limits == b.Limits || a.Limits == Limits{} || b.Limits == Limits{})
}

// results lays the games out as a round robin with gaps.
func (p *pool) results() (*Results, error) {
	if len(p.pairs) == 0 {
		return nil, errors.New("there is no finished game to rate")
	}
	r := newResults(identity{Settings: Settings{Game: p.game, Players: p.players}}, Shard{})
	pairings, rounds := map[[2]int]int{}, make([]int, len(r.schedule.pairings))
	for i, pairing := range r.schedule.pairings {
		pairings[pairing] = i
	}
	// An SPRT stops at the first gap, so the whole pairs come first.
	for _, whole := range []bool{true, false} {
		for _, pair := range p.pairs {
			if whole == slices.Contains(pair.games[:], nil) {
				continue
			}
			pairing := pairings[pair.players]
			slot := r.schedule.firstSlot(rounds[pairing], pairing)
			if rounds[pairing]++; slot >= 2*MaxGames {
				return nil, fmt.Errorf("%d players cannot have %d pairs in one pairing", len(p.players), rounds[pairing])
			}
			for side, game := range pair.games {
				if game != nil {
					r.place(slot+side, *game)
				}
			}
		}
	}
	r.pool, p.pairs, p.waiting = p, nil, nil
	return r, p.fit(r)
}

func (p *pool) fit(r *Results) error {
	encounters := make([]stats.Encounter, len(r.schedule.pairings))
	for i, pairing := range r.schedule.pairings {
		encounters[i] = stats.Encounter{A: pairing[0], B: pairing[1], Pairs: r.counts.byPairing[i].distinctPairs}
	}
	for slot := range r.points {
		if r.has(slot) && !r.has(slot^1) && !r.repeats(slot) {
			encounters[r.schedule.pairing(slot)].Singles[r.halfPoints(slot)]++
		}
	}
	if len(encounters) == 1 && (encounters[0].Singles.Total() == 0 || encounters[0].Pairs.Total() == 0) {
		return nil
	}
	encounters = slices.DeleteFunc(encounters, func(e stats.Encounter) bool { return e.Pairs.Total()+e.Singles.Total() == 0 })
	var unlinked int
	if p.list, unlinked = stats.Fit(len(p.players), encounters); p.list == nil {
		return fmt.Errorf("no chain of games links %q with %q, so they cannot be in one rating list", p.players[0].Name, p.players[unlinked].Name)
	}
	return nil
}

func (p *pool) rate(s *Summary) {
	if p.list == nil {
		return
	}
	s.Joint = len(s.Engines) > 2
	for i := range s.Engines {
		e, lead := &s.Engines[i], p.list.Lead(i)
		if e.Elo, e.EloError, e.LOS = lead.Elo, lead.EloError, lead.LOS; !s.Joint {
			// The opponent is twice as far off as the average.
			e.Elo, e.EloError = 2*e.Elo, 2*e.EloError
		}
	}
	if !s.Joint {
		s.Pairings[0].Rating = s.Engines[0].Rating
	}
}

func (p *pool) writePGN(ctx context.Context, w io.Writer, catalog games.Catalog) error {
	if p.hasPGN {
		return errors.New("PGN is written from journals only")
	}
	for _, results := range p.matches {
		if err := results.WritePGN(ctx, w, catalog); err != nil {
			return err
		}
	}
	return nil
}
