package match

import (
	"errors"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/boyi-engine/boyi/match/stats"
)

const (
	// repeatMark is added to the points of a game that has an earlier one's moves.
	repeatMark = 4
	// staleLimit is how many pairs in a row may hold a repeat before an SPRT gives up.
	staleLimit = 100
)

// Results are the games of a match so far. They take a few dozen bytes for each
// game; the rest stays in the journal.
type Results struct {
	identity identity
	schedule schedule
	shard    Shard
	journals []string
	// pool is nil unless the games come from several matches or from PGN.
	pool *pool

	// points holds for each slot 0 if it is unplayed, and otherwise one more
	// than the first player's half-points, perhaps with repeatMark.
	points []uint8
	counts tally
	// halfPlayed holds the openings of pairs that lack a game.
	halfPlayed map[int]string
	endings    map[Reason]int
	faults     []map[Reason]int // by player
	// originals holds the earliest slot of each distinct game.
	originals map[uint64]int32
	repeated  int

	test testProgress
}

// testProgress is how far an SPRT has come. It takes pairs in the schedule's
// order, since short games finish first and are no fair sample.
type testProgress struct {
	// next is the first slot not yet seen.
	next    int
	counted stats.Pairs
	// stale counts the latest pairs that were left out as repeats.
	stale   int
	verdict stats.Verdict
}

func newResults(id identity, share Shard) *Results {
	r := &Results{
		identity: id, schedule: newSchedule(id.Settings), shard: share, test: testProgress{verdict: stats.Undecided},
		halfPlayed: map[int]string{}, endings: map[Reason]int{}, originals: map[uint64]int32{},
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
func (r *Results) Planned() int {
	if r.pool != nil {
		return r.Played()
	}
	return r.schedule.size(r.shard)
}

func (r *Results) has(slot int) bool { return slot < len(r.points) && r.points[slot] > 0 }

func (r *Results) repeats(slot int) bool { return r.points[slot]&repeatMark != 0 }

func (r *Results) testEnded() bool {
	return r.test.verdict != stats.Undecided || r.test.stale >= staleLimit
}

// entry is what is kept of a game.
type entry struct {
	// points are the first player's half-points.
	points int
	reason Reason
	// faulty marks the side that is to blame.
	faulty [2]bool
	// key tells the game from others, and is 0 if its moves are unknown.
	key uint64
}

func entryOf(game Outcome) entry {
	e := entry{points: slices.Index([]Result{SecondWins, Drawn, FirstWins}, game.Result), reason: game.Reason}
	if game.Reason.Fault() {
		e.faulty = [2]bool{game.Result == SecondWins || game.Flagged == game.First, game.Result == FirstWins || game.Flagged == game.Second}
	}
	hash := fnv.New64a()
	fmt.Fprintln(hash, game.First, "\x00", game.Second, "\x00", game.Opening, game.Moves, game.Result)
	e.key = hash.Sum64()
	return e
}

func (r *Results) add(game Outcome) error {
	if game.Number < 1 || game.Number > 2*MaxGames {
		return fmt.Errorf("there is no game %d", game.Number)
	}
	slot := game.Number - 1
	players := r.schedule.players(slot)
	e := entryOf(game)
	switch {
	case e.points < 0:
		return fmt.Errorf("game %d has the result %.40q", game.Number, game.Result)
	case !game.Reason.known():
		return fmt.Errorf("game %d has the reason %.40q", game.Number, game.Reason)
	case game.First != r.identity.Players[players[0]].Name || game.Second != r.identity.Players[players[1]].Name:
		return fmt.Errorf("game %d is not between %.40q and %.40q", game.Number, game.First, game.Second)
	case r.has(slot):
		return fmt.Errorf("game %d is there twice: give each shard once, and only shards of one split", game.Number)
	}
	if r.place(slot, e); r.has(slot ^ 1) {
		delete(r.halfPlayed, slot/2)
	} else {
		r.halfPlayed[slot/2] = game.Opening
	}
	return nil
}

func (r *Results) place(slot int, e entry) {
	// A journal that was extended holds more games than its header says.
	r.schedule.games = max(r.schedule.games, r.schedule.meeting(slot)+1)
	if missing := slot + 1 - len(r.points); missing > 0 {
		r.points = append(r.points, make([]uint8, missing)...)
	}
	r.points[slot] = uint8(e.points) + 1
	r.count(&r.counts, slot, r.has(slot^1), 1)
	r.endings[e.reason]++
	for side, player := range r.schedule.players(slot) {
		if e.faulty[side] {
			r.faults[player][e.reason]++
		}
	}
	if e.key != 0 {
		r.compare(slot, e.key)
	}
	r.advanceTest()
}

// compare marks the later of two equal games, whichever finished first.
func (r *Results) compare(slot int, key uint64) {
	if other, seen := r.originals[key]; seen {
		later := max(slot, int(other))
		slot = min(slot, int(other))
		r.count(&r.counts, later, r.has(later^1), -1)
		r.points[later] |= repeatMark
		r.count(&r.counts, later, r.has(later^1), 1)
		r.repeated++
	}
	r.originals[key] = int32(slot)
}

// halfPoints returns what the earlier named player of slot's pairing made in it.
func (r *Results) halfPoints(slot int) int {
	points := int(r.points[slot]&^repeatMark) - 1
	if slot%2 == 0 {
		return points
	}
	return 2 - points
}

// Retest judges the games of two engines by test, in place of the SPRT that they
// were played under, if any.
func (r *Results) Retest(test stats.SPRT) error {
	if len(r.identity.Players) != 2 {
		return errTwoEngines
	}
	if r.Played() > 1 && r.counts.byPairing[0].pairs.Total() == 0 {
		return errors.New("an SPRT needs pairs of games with the sides swapped, and there are none")
	}
	if err := test.Validate(); err != nil {
		return err
	}
	r.identity.SPRT, r.test = &test, testProgress{verdict: stats.Undecided}
	r.advanceTest()
	return nil
}

func (r *Results) advanceTest() {
	sprt, t := r.identity.SPRT, &r.test
	if sprt == nil || r.shard.Count > 1 {
		return
	}
	for ; t.verdict == stats.Undecided && r.has(t.next) && r.has(t.next+1); t.next += 2 {
		if r.repeats(t.next) || r.repeats(t.next+1) {
			t.stale++
			continue
		}
		t.counted[r.halfPoints(t.next)+r.halfPoints(t.next+1)]++
		t.stale, t.verdict = 0, sprt.Verdict(sprt.LLR(t.counted))
	}
}

// count adds slot's game to t n times, and its pair if the game completes one.
func (r *Results) count(t *tally, slot int, completes bool, n int) {
	t.bySide[r.points[slot]&^repeatMark-1] += n
	score, points := &t.byPairing[r.schedule.pairing(slot)], r.halfPoints(slot)
	score.games[points] += n
	if !r.repeats(slot) {
		score.distinctGames[points] += n
	}
	if !completes {
		return
	}
	points += r.halfPoints(slot ^ 1)
	score.pairs[points] += n
	if !r.repeats(slot) && !r.repeats(slot^1) {
		score.distinctPairs[points] += n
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

// balance is one player's results. Ratings rest on those that hold no repeat.
type balance struct {
	games, distinctGames stats.Games
	pairs, distinctPairs stats.Pairs
}

func (b *balance) counts() [4][]int {
	return [4][]int{b.games[:], b.distinctGames[:], b.pairs[:], b.distinctPairs[:]}
}

func (b balance) reversed() balance {
	for _, counts := range b.counts() {
		slices.Reverse(counts)
	}
	return b
}

func (b *balance) add(other balance) {
	for kind, counts := range other.counts() {
		for i, n := range counts {
			b.counts()[kind][i] += n
		}
	}
}

func (b balance) rating() stats.Rating {
	if b.distinctPairs.Total() == 0 {
		return b.distinctGames.Rating()
	}
	return b.distinctPairs.Rating()
}
