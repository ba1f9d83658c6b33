package alphabeta

import (
	"math/bits"

	"github.com/boyi-engine/boyi/games"
)

// bound says how a stored score relates to the true one. It is never 0 in an
// estimate and always 0 in a proof, so neither is taken for the other.
type bound uint8

const (
	atLeast bound = 1 + iota
	atMost
	exactly = atLeast | atMost

	boundShift = 52
)

func boundOf(score, alpha, beta games.Score) bound {
	switch {
	case score >= beta:
		return atLeast
	case score <= alpha:
		return atMost
	default:
		return exactly
	}
}

// proof is what the solver knows of a position: bounds on its value, and a
// hint at the move that set them. The zero proof knows nothing.
//
//	bits 0–15 lower bound, 16–31 upper bound, 32–47 hint
type proof uint64

func (p proof) lo() games.Score { return games.Score(uint16(p)) - games.Won }
func (p proof) hi() games.Score { return games.Won - games.Score(uint16(p>>16)) }
func (p proof) hint() uint16    { return uint16(p >> 32) }
func (p proof) worth() int      { return int(p >> worthShift & maxWorth) }

func (t *table) proof(hash uint64) proof {
	data := t.load(hash)
	if data>>boundShift&uint64(exactly) != 0 {
		return 0
	}
	return proof(data)
}

func (t *table) storeProof(hash uint64, lo, hi games.Score, hint uint16, worth int) {
	t.store(hash, uint64(uint16(lo+games.Won))|uint64(uint16(games.Won-hi))<<16|uint64(hint)<<32, worth)
}

// worthOf puts the nodes that a proof took on the scale of an estimate's depth.
func worthOf(nodes int64) int { return 2 * bits.Len32(uint32(min(nodes+1, 1<<32-1))) }

// estimate is the result of a depth-limited search. The zero estimate is a miss.
//
//	bits 0–23 move, 24–39 score, 40–50 static evaluation, 51 principal, 52–53 bound
type estimate uint64

const (
	moveMask     = 1<<24 - 1
	principalBit = 1 << 51
	// noEval stands for a static evaluation that is unknown.
	noEval games.Score = -games.Won
	// evalRange bounds the static evaluations that fit in an entry.
	evalRange = 1 << 10
)

func (e estimate) score() games.Score { return games.Score(int16(e >> 24)) }
func (e estimate) bound() bound       { return bound(e>>boundShift) & exactly }
func (e estimate) depth() int         { return int(e>>worthShift&maxWorth) - 1 }
func (e estimate) age() uint64        { return uint64(e >> ageShift) }
func (e estimate) wasPrincipal() bool { return e&principalBit != 0 }

func (e estimate) eval() games.Score {
	if stored := games.Score(e >> 40 & (2*evalRange - 1)); stored != 0 {
		return stored - evalRange
	}
	return noEval
}

// settles reports whether e decides a search with this window.
func (e estimate) settles(alpha, beta games.Score) bool {
	return e.bound() != 0 && boundOf(e.score(), alpha, beta)&^e.bound() == 0
}

// refine returns the static evaluation eval, moved to e's score where e says so.
func (e estimate) refine(eval games.Score) games.Score {
	if !e.score().Decisive() && e.settles(eval, eval+1) {
		return e.score()
	}
	return eval
}

// estimateHash keeps a position's estimate apart from its proof, and a
// selective search's from a full-width one's.
func (w *worker) estimateHash(key uint64) uint64 { return hashOf(key) ^ w.estimateSalt }

func (t *table) estimate(hash uint64) estimate {
	e := estimate(t.load(hash))
	if e.bound() == 0 {
		return 0
	}
	return e
}

// storeEstimate records n's score and best move, if it has one. A bound does not
// replace what a much deeper search has just found.
func (w *worker) storeEstimate(n *node, hash uint64, m games.Move, score games.Score, b bound, depth int) {
	if b != exactly && n.stored.age() == w.table.age && n.stored.depth() >= depth+4+2*count(n.wasPrincipal) {
		return
	}
	data := uint64(n.stored & moveMask)
	if m != games.NoMove {
		data = w.packMove(m)
	}
	data |= uint64(uint16(score))<<24 | uint64(b)<<boundShift | uint64(count(n.wasPrincipal))*principalBit
	if -evalRange < n.static && n.static < evalRange {
		data |= uint64(n.static+evalRange) << 40
	}
	w.table.store(hash, data, min(depth+1, maxWorth))
}

// Positions that share a key, such as mirror images, need not share their best
// move. So unless a game's keys are distinct, a move is stored with some bits of
// the key that it leads to, which tell whether it is the same move here. Those
// take the place of a small move's high bits.
const (
	taggedBit  = 1 << 23
	taggedMove = 1<<12 - 1
	tagMask    = taggedBit - 1 - taggedMove
)

// packMove returns the legal move m as an entry holds it, or 0 if it is too large.
func (w *worker) packMove(m games.Move) uint64 {
	switch {
	case m <= taggedMove && !w.distinctKeys:
		return taggedBit | w.tagOf(m) | uint64(m)
	case m < taggedBit-1:
		return uint64(m + 1)
	}
	return 0
}

func (w *worker) tagOf(m games.Move) uint64 { return hashOf(w.keyAfter(m)) >> 40 & tagMask }

// move returns e's move, which may be a mirror image's, or NoMove.
func (e estimate) move() games.Move {
	if e&taggedBit != 0 {
		return games.Move(e & taggedMove)
	}
	return games.Move(e&moveMask) - 1
}

// sameMove reports whether e's move, which must be legal, means the same here.
func (w *worker) sameMove(e estimate) bool {
	return e&taggedBit == 0 || w.tagOf(e.move()) == uint64(e&tagMask)
}

// tableMove returns e's move, or NoMove. In a tactical game it is fit to play,
// and prefetched. Any other game's is checked once the legal moves are known.
func (w *worker) tableMove(e estimate) games.Move {
	m := e.move()
	if w.tactical == nil || m == games.NoMove {
		return m
	}
	if !w.tactical.Legal(m) || !w.sameMove(e) {
		return games.NoMove
	}
	w.prefetch(m)
	return m
}
