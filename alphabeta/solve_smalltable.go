package alphabeta

import (
	"math"

	"github.com/boyi-engine/boyi/games"
)

// Most proofs are small, and are met again soon or never. A trip to main memory
// costs more than such a proof saves, so each worker keeps them in a table of
// its own that stays in the processor's cache.
const (
	smallBuckets = 1 << 13
	// maxSmallProof is the largest proof that belongs there. Among several threads it
	// is maxPrivateProof, since each would have to repeat the others'.
	maxSmallProof   = 1 << 12
	maxPrivateProof = 1 << 8
)

// smallProofs is a worker's table of small proofs.
type smallProofs struct {
	small table
	// smallHorizon is the horizon up to which every proof so far was small.
	smallHorizon int
	// lastPly is the ply by which the game must have ended.
	lastPly int
}

func (n *smallProofs) forgetSmallProofs() {
	n.small.clear()
	n.smallHorizon = math.MaxInt
}

// horizon is how far a question at ply can look: to the end of the game, or as
// far off as its goal allows a win or loss to be.
func (n *smallProofs) horizon(ply int, goal games.Score) int {
	return min(n.lastPly-ply, goal.Reach())
}

// tableFor returns where proofs with this horizon are kept.
func (w *worker) tableFor(horizon int) *table {
	if horizon <= w.smallHorizon {
		return &w.small
	}
	return w.table
}
