package alphabeta

import (
	"math/rand/v2"
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// overlook picks the first moves not to play, each by this chance, and spares at
// least one. It takes them out of the root, unless their lines are wanted.
func (j *job) overlook(chance float64, random *rand.Rand) map[games.Move]bool {
	w, overlooked := j.main(), map[games.Move]bool{}
	j.cut = j.cut || len(j.root) > alwaysListed
	j.root = j.root[:min(len(j.root), alwaysListed)]
	j.wanted = min(j.wanted, len(j.root))
	if w.ranker == nil {
		// A search too short to try every move must not favour the first listed.
		random.Shuffle(len(j.root), func(a, b int) { j.root[a], j.root[b] = j.root[b], j.root[a] })
	}
	for _, r := range j.root {
		overlooked[r.move] = random.Float64() < chance
	}

	// It takes two slips to miss an obvious move, or the way out of plain danger.
	w.allow(unlimited)
	danger := w.tactical != nil && w.tactical.InCheck() ||
		!slices.ContainsFunc(j.root, func(r rootMove) bool { return !overlooked[r.move] && !w.losesAtOnce(r.move) })
	seen := false
	for _, r := range j.root {
		if overlooked[r.move] && (danger || w.obvious(r.move)) {
			overlooked[r.move] = random.Float64() < chance
		}
		seen = seen || !overlooked[r.move]
	}
	if !seen {
		overlooked[j.root[random.IntN(len(j.root))].move] = false
	}
	if j.wanted == 1 {
		j.dropFromRoot(overlooked)
	}
	return overlooked
}

// dropFromRoot takes out the overlooked moves, and then all but the game's
// candidates if any of those is left.
func (j *job) dropFromRoot(overlooked map[games.Move]bool) {
	w, all := j.main(), len(j.root)
	j.root = slices.DeleteFunc(j.root, func(r rootMove) bool { return overlooked[r.move] })
	j.cut = j.cut || len(j.root) < all
	if w.selector == nil || j.playingOn || j.request.Moves != nil {
		return
	}
	isCandidate := memberOf(w.candidates(nil), true)
	if slices.ContainsFunc(j.root, func(r rootMove) bool { return isCandidate(r.move) }) {
		j.root = slices.DeleteFunc(j.root, func(r rootMove) bool { return !isCandidate(r.move) })
	}
}

// obvious reports whether m wins material or ends the game.
func (w *worker) obvious(m games.Move) bool {
	if w.exchanger != nil && w.noisy(m) && w.gains(m, 1) {
		return true
	}
	if !w.toil() {
		return false
	}
	w.play(m)
	defer w.undo(m)
	return w.game.Outcome() != games.Ongoing
}

// losesAtOnce reports whether m lets the opponent win with the next move.
func (w *worker) losesAtOnce(m games.Move) bool {
	again := w.play(m)
	defer w.undo(m)
	if again || !w.toil() || w.game.Outcome() != games.Ongoing {
		return false
	}
	replies := w.candidates(nil)
	return slices.ContainsFunc(replies[:min(len(replies), alwaysListed)], func(reply games.Move) bool {
		if !w.toil() {
			return false
		}
		again := w.play(reply)
		defer w.undo(reply)
		outcome := w.game.Outcome()
		return again && outcome == games.Win || !again && outcome == games.Loss
	})
}
