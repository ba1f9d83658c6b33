package match

import (
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/boyi-engine/boyi/match/stats"
)

// comparedGames is how many games, from the first, are checked for repeats.
const comparedGames = 10_000

// Results are the games of a match so far. They take one byte for each game;
// the rest stays in the journal.
type Results struct {
	identity identity
	schedule schedule
	shard    Shard
	journals []string

	// points holds for each slot 0 if it is unplayed, and otherwise one more
	// than the first player's half-points.
	points []uint8
	counts tally
	// halfPlayed holds the openings of pairs that lack a game.
	halfPlayed map[int]string
	endings    map[Reason]int
	faults     []map[Reason]int // by player
	distinct   map[uint64]struct{}
	seed       maphash.Seed
	repeated   int

	// tested holds the pairs that the SPRT has judged. It takes them in the
	// schedule's order, since short games finish first and are no fair sample.
	tested  stats.Pairs
	verdict stats.Verdict
}

func newResults(id identity, share Shard) *Results {
	r := &Results{
		identity: id, schedule: newSchedule(id.Settings), shard: share, verdict: stats.Undecided,
		halfPlayed: map[int]string{}, endings: map[Reason]int{}, distinct: map[uint64]struct{}{}, seed: maphash.MakeSeed(),
	}
	r.counts = newTally(r.schedule)
	for range id.Players {
		r.faults = append(r.faults, map[Reason]int{})
	}
	return r
}

// Played returns the number of finished games.
func (r *Results) Played() int { return r.counts.bySide.Total() }

// Planned returns the number of games in the match, or in the shard being run.
// An SPRT may end it sooner.
func (r *Results) Planned() int { return r.schedule.size(r.shard) }

func (r *Results) has(slot int) bool { return slot < len(r.points) && r.points[slot] > 0 }

func (r *Results) decided() bool { return r.verdict != stats.Undecided }

func (r *Results) add(game Outcome) error {
	if game.Number < 1 || game.Number > 2*MaxGames {
		return fmt.Errorf("there is no game %d", game.Number)
	}
	slot := game.Number - 1
	players := r.schedule.players(slot)
	points := slices.Index([]Result{SecondWins, Drawn, FirstWins}, game.Result)
	switch {
	case points < 0:
		return fmt.Errorf("game %d has the result %.40q", game.Number, game.Result)
	case !game.Reason.known():
		return fmt.Errorf("game %d has the reason %.40q", game.Number, game.Reason)
	case game.First != r.identity.Players[players[0]].Name || game.Second != r.identity.Players[players[1]].Name:
		return fmt.Errorf("game %d is not between %.40q and %.40q", game.Number, game.First, game.Second)
	case r.has(slot):
		return fmt.Errorf("game %d is there twice: give each shard once, and only shards of one split", game.Number)
	}
	// A journal that was extended holds more games than its header says.
	r.schedule.games = max(r.schedule.games, r.schedule.meeting(slot)+1)
	if missing := slot + 1 - len(r.points); missing > 0 {
		r.points = append(r.points, make([]uint8, missing)...)
	}
	r.points[slot] = uint8(points) + 1
	r.count(&r.counts, slot, r.has(slot^1))
	if r.has(slot ^ 1) {
		delete(r.halfPlayed, slot/2)
		r.advanceTest()
	} else {
		r.halfPlayed[slot/2] = game.Opening
	}
	r.endings[game.Reason]++
	if game.Reason.Fault() {
		r.faults[players[points/2]][game.Reason]++
	} else if slot < comparedGames {
		r.compare(game)
	}
	return nil
}

func (r *Results) compare(game Outcome) {
	key := maphash.Comparable(r.seed, [...]string{game.First, game.Second, game.Opening, game.Moves})
	if _, seen := r.distinct[key]; seen {
		r.repeated++
	}
	r.distinct[key] = struct{}{}
}

// halfPoints returns what the earlier named player of slot's pairing made in it.
func (r *Results) halfPoints(slot int) int {
	if slot%2 == 0 {
		return int(r.points[slot]) - 1
	}
	return 3 - int(r.points[slot])
}

func (r *Results) advanceTest() {
	test := r.identity.SPRT
	if test == nil || r.shard.Count > 1 {
		return
	}
	for slot := 2 * r.tested.Total(); !r.decided() && r.has(slot) && r.has(slot+1); slot += 2 {
		r.tested[r.halfPoints(slot)+r.halfPoints(slot+1)]++
		r.verdict = test.Verdict(test.LLR(r.tested))
	}
}

// count adds slot's game to t, and its pair if the game completes one.
func (r *Results) count(t *tally, slot int, completes bool) {
	t.bySide[r.points[slot]-1]++
	score := &t.byPairing[r.schedule.pairing(slot)]
	score.games[r.halfPoints(slot)]++
	if completes {
		score.pairs[r.halfPoints(slot)+r.halfPoints(slot^1)]++
	}
}

// tally counts results.
type tally struct {
	bySide    stats.Games // for the first player
	byPairing []balance   // for the earlier named player
}

func newTally(s schedule) tally { return tally{byPairing: make([]balance, len(s.pairings))} }

// byPlayer returns each player's results against all others.
func (t *tally) byPlayer(s schedule, players int) []balance {
	totals := make([]balance, players)
	for i, pairing := range s.pairings {
		totals[pairing[0]].add(t.byPairing[i])
		totals[pairing[1]].add(t.byPairing[i].reversed())
	}
	return totals
}

// balance is one player's results.
type balance struct {
	games stats.Games
	pairs stats.Pairs
}

func (b balance) reversed() balance {
	slices.Reverse(b.games[:])
	slices.Reverse(b.pairs[:])
	return b
}

func (b *balance) add(other balance) {
	for i, n := range other.games {
		b.games[i] += n
	}
	for i, n := range other.pairs {
		b.pairs[i] += n
	}
}

func (b balance) rating() stats.Rating {
	if b.pairs.Total() == 0 {
		return b.games.Rating()
	}
	return b.pairs.Rating()
}
