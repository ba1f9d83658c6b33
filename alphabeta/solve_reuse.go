package alphabeta

import (
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// reuseTable starts a search from what earlier ones left in the table. Otherwise a
// search with less time than the last could throw a proved win away.
func (j *job) reuseTable() {
	w := j.main()
	stored := w.table.estimate(w.estimateHash(w.game.Key()))
	if i := slices.IndexFunc(j.root, func(r rootMove) bool { return r.move == stored.move() }); i > 0 && w.sameMove(stored) {
		promote(j.root, i, 0)
	}
	// A depth limit asks what a search of that depth sees.
	if !j.engine.lastProved || w.drawRules != nil || j.request.Depth > 0 {
		return
	}
	w.allow(unlimited)
	for i := 0; i < len(j.root) && w.toil(); i++ {
		r := &j.root[i]
		if r.narrow(w.after(r.move, (*worker).storedBounds)); r.lo >= 0 && r.lo > j.root[0].lo {
			promote(j.root, i, 0)
		}
	}
}

// storedBounds returns the bounds that the game and the tables give. It follows
// forced moves, since those have no entries.
func (w *worker) storedBounds() (lo, hi games.Score) {
	lo, hi = w.known()
	if lo == hi || w.height() >= w.maxHeight-2*framesBelowRoot || !w.toil() {
		return lo, hi
	}
	hash := w.proofHash(w.game.Key())
	small, large := w.small.proof(hash), w.table.proof(hash)
	if small|large != 0 {
		return max(lo, small.lo(), large.lo()), min(hi, small.hi(), large.hi())
	}
	f := &w.frames[w.ply]
	if moves := w.candidates(f.moves[:0]); w.hold(f, moves) && len(moves) == 1 {
		least, most := w.after(moves[0], (*worker).storedBounds)
		return max(lo, least), min(hi, most)
	}
	return lo, hi
}
