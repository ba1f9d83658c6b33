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
//	bits 0–23 move, 24–39 score, 40–51 static evaluation, 52–53 bound
type estimate uint64

const (
	moveMask = 1<<24 - 1
	// noEval stands for a static evaluation that is unknown.
	noEval games.Score = -games.Won
	// evalRange bounds the static evaluations that fit in an entry.
	evalRange = 1 << 11
)

func (e estimate) score() games.Score { return games.Score(int16(e >> 24)) }
func (e estimate) bound() bound       { return bound(e>>boundShift) & exactly }
func (e estimate) depth() int         { return int(e>>worthShift&maxWorth) - 1 }

func (e estimate) move() games.Move { return games.Move(e&moveMask) - 1 }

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

// estimateHash keeps a position's estimate apart from its proof.
func estimateHash(key uint64) uint64 { return ^hashOf(key) }

func (t *table) estimate(hash uint64) estimate {
	e := estimate(t.load(hash))
	if e.bound() == 0 {
		return 0
	}
	return e
}

func (t *table) storeEstimate(hash uint64, m games.Move, score, eval games.Score, b bound, depth int) {
	data := uint64(uint16(score))<<24 | uint64(b)<<boundShift
	if m < moveMask {
		data |= uint64(m + 1)
	}
	if -evalRange < eval && eval < evalRange {
		data |= uint64(eval+evalRange) << 40
	}
	t.store(hash, data, min(depth+1, maxWorth))
}
