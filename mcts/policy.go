package mcts

import (
	"slices"
	"unsafe"

	"github.com/boyi-engine/boyi/games"
)

// moveID names a move and its side across positions. Large moves may share one.
type moveID uint16

const (
	moveIDs     = 1 << 13
	policyBytes = int(unsafe.Sizeof(policy{}))

	// Averages follow about this many of the latest samples, since what is good
	// changes as the game goes on.
	memory = 256
	// The shares of playout moves that try a last good reply, and then MAST.
	replyShare, greedyShare = 0.3, 0.6
	// window is how many moves MAST compares.
	window = 32
	// Extra turns are looked for, among the likeliest maxProbes moves, if more
	// than commonExtraTurns of all moves give one.
	maxProbes        = 3
	commonExtraTurns = 0.04
)

func idOf(m games.Move, side games.Player) moveID {
	return moveID((m+m>>12*2531)<<1|games.Move(side)) % moveIDs
}

// policy is what playouts have learned about moves, wherever they were played.
type policy struct {
	moves [moveIDs]moveRecord
	// stamp is the number of the latest playout.
	stamp uint32
	// repeats is the share of a playout's moves that it has made before. Where
	// they are many, as a pit is sown again and again, the same move means
	// something else each time, and its record says little.
	repeats float32
	// extraTurns is the share of moves after which the same side moves.
	extraTurns float32
}

type moveRecord struct {
	// lead is the move's average share of a point, less one half, over count playouts.
	lead, count float32
	// misses is how often it has failed to give an extra turn.
	misses float32
	// reply is one more than the answer to this move that last won, or 0.
	reply games.Move
	// stamp is that of the last playout in which the move was made.
	stamp uint32
}

// trust returns how far, from 0 to 1, a move's results elsewhere foretell its worth.
func (p *policy) trust() float32 { return 1 - p.repeats }

// pick returns a playout's next move, for side.
func (t *Tree) pick(moves []games.Move, side games.Player) games.Move {
	p, random := &t.policy, t.random.Uint64()
	if p.extraTurns > commonExtraTurns && len(moves) > 1 {
		if m, ok := t.extraTurn(moves, side); ok {
			return m
		}
	}
	at := int(random >> 32 * uint64(len(moves)) >> 32)
	best, trust := moves[at], p.trust()*(1<<16)

	// Last good reply: answer a move as the last playout that beat it did.
	if float32(uint16(random)) < replyShare*trust {
		if reply := p.moves[t.ids[len(t.ids)-1]].reply - 1; slices.Contains(moves, reply) {
			return reply
		}
	}
	if float32(uint16(random>>16)) >= greedyShare*trust {
		return best
	}
	// Move-average sampling (MAST): take the move that has done best so far.
	most := p.moves[idOf(best, side)].lead
	for range min(len(moves), window) - 1 {
		if at++; at == len(moves) {
			at = 0
		}
		if lead := p.moves[idOf(moves[at], side)].lead; lead > most {
			best, most = moves[at], lead
		}
	}
	return best
}

// extraTurn looks for a move after which side moves again, which is nearly
// always good. It reorders moves.
func (t *Tree) extraTurn(moves []games.Move, side games.Player) (games.Move, bool) {
	for probe := range min(len(moves), maxProbes) {
		untried := moves[probe:]
		likeliest := &t.policy.moves[idOf(untried[0], side)]
		for i, m := range untried {
			if r := &t.policy.moves[idOf(m, side)]; r.misses < likeliest.misses {
				likeliest, untried[0], untried[i] = r, m, untried[0]
			}
		}
		next := t.play(untried[0], side)
		t.game.Undo(untried[0])
		if likeliest.misses += (float32(next^side) - likeliest.misses) * 4 / memory; next == side {
			return untried[0], true
		}
	}
	return games.NoMove, false
}

// learn notes that the move m, made after last, earned its side these half
// points in the latest playout. It reports whether that had made it already.
func (p *policy) learn(m games.Move, id, last moveID, points uint32) (repeated bool) {
	r := &p.moves[id]
	if r.count < memory {
		r.count++
	}
	r.lead += ((float32(points)-draw)/win - r.lead) / (r.count + 2)
	repeated, r.stamp = r.stamp == p.stamp, p.stamp
	if reply := &p.moves[last].reply; points == win {
		*reply = m + 1
	} else if *reply == m+1 {
		*reply = 0
	}
	return repeated
}

// learnShares notes how many of the latest playout's moves were repeats, and
// how many gave an extra turn.
func (p *policy) learnShares(moves, repeats, extraTurns int) {
	samples := float32(min(max(p.stamp, 1), memory))
	p.repeats += (float32(repeats)/float32(moves) - p.repeats) / samples
	p.extraTurns += (float32(extraTurns)/float32(moves) - p.extraTurns) / samples
}
