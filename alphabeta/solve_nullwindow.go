package alphabeta

import "github.com/boyi-engine/boyi/games"

// A forced move, or a few moves this near the horizon, are quicker to try as they
// come than to rank and look up.
const (
	plainMoves   = 8
	plainHorizon = 5
)

// prove answers one question: is the position worth at least goal? A result of
// goal or more is a proved lower bound, and anything less a proved upper bound.
// The position's hash is passed if known, and 0 otherwise.
func (w *worker) prove(goal games.Score, hash uint64) games.Score {
	if !w.visit() {
		return 0
	}
	// Coming back to the root is no draw, as each first move is valued by itself.
	if w.drawRules != nil && w.drawRules.Drawn(w.height()-1) {
		w.drawsByRule++
		return 0
	}
	if w.inBook() {
		if lo, hi := w.known(); lo == hi {
			return lo
		}
	}
	lo, hi := w.bounds(goal)
	if lo >= goal {
		return lo
	}
	if hi < goal {
		return hi
	}
	if w.ply > w.selDepth {
		if w.selDepth = min(w.ply, w.maxHeight); w.ply > w.maxHeight {
			w.giveUp()
			return 0
		}
	}

	f := &w.frames[w.ply]
	moves := w.candidates(f.moves[:0])
	if !w.hold(f, moves) {
		return 0
	}
	horizon := w.horizon(w.ply, goal)
	if len(moves) == 1 || len(moves) <= plainMoves && horizon <= plainHorizon {
		f.asked = false
		best := -infinity
		for i := 0; i < len(moves) && best < goal; i++ {
			best = max(best, w.proveMove(moves[i], goal, 0))
		}
		return clamp(best, lo, hi)
	}

	if hash == 0 {
		hash = w.proofHash(w.game.Key())
	}
	known := w.tableFor(horizon).proof(hash)
	lo, hi = max(lo, known.lo()), min(hi, known.hi())
	if lo >= goal {
		return lo
	}
	if hi < goal {
		return hi
	}
	f.question = question{hash: hash, goal: goal, asked: true}
	if w.cooperating && w.leaveToOthers(f) {
		return 0
	}

	nodes, drawsByRule := w.nodes, w.drawsByRule
	value, hint := w.proveMoves(moves, goal, known.hint())
	if f.marked {
		w.withdraw(f)
	}
	if w.stopped {
		return w.resume(f)
	}
	if value >= goal {
		value = min(value, hi)
		lo = value
	} else {
		value = max(value, lo)
		hi = value
	}
	// A draw by rule may not happen on another path, but a win needs none.
	if w.drawsByRule == drawsByRule || lo >= games.Winning && value == lo || hi <= -games.Winning && value == hi {
		w.drawsByRule = drawsByRule
		if nodes = w.nodes - nodes; nodes > maxSmallProof || nodes > maxPrivateProof && w.table.shared {
			w.smallHorizon = min(w.smallHorizon, horizon-1)
		}
		w.tableFor(horizon).storeProof(hash, lo, hi, hint, max(worthOf(nodes), known.worth()))
	}
	return value
}

func (w *worker) proofHash(key uint64) uint64 { return hashOf(key) ^ w.salt }

// proveMove answers whether playing m is worth at least goal.
func (w *worker) proveMove(m games.Move, goal games.Score, hash uint64) games.Score {
	var value games.Score
	if w.play(m) {
		value = w.prove(goal.Later(), hash)
	} else {
		value = -w.prove(1-goal.Later(), hash)
	}
	w.undo(m)
	return value.Earlier()
}

// proveMoves answers whether any of moves is worth at least goal. If one is, it
// becomes the frame's played move and its hint is returned; otherwise the hint
// given is, which names the move to try first.
func (w *worker) proveMoves(moves []games.Move, goal games.Score, hint uint16) (games.Score, uint16) {
	f := &w.frames[w.ply]
	hashes, ranks := f.hashes[:len(moves)], f.ranks[:len(moves)]

	childGoal := 1 - goal.Later()
	table := w.tableFor(w.horizon(w.ply+1, childGoal))

	// The children's buckets load while the game ranks the moves.
	if w.forecaster != nil {
		w.forecaster.KeysAfter(moves, hashes)
		for i, key := range hashes {
			hashes[i] = w.proofHash(key)
		}
		table.prefetch(hashes)
	} else {
		clear(hashes)
	}
	w.rank(goal, moves, ranks)
	if w.learnsProofs {
		w.addQuietHistory(moves, ranks)
	}

	// Look every child up before entering any: one may already settle it.
	best := -infinity
	open := queue(f.order[:0])
	lookUp := w.forecaster != nil && w.turner == nil
	for i, m := range moves {
		if lookUp {
			child := table.proof(hashes[i])
			if child.hi() < childGoal {
				f.played = m
				return (-child.hi()).Earlier(), hintOf(m, hashes[i])
			}
			if child.lo() >= childGoal {
				best = max(best, (-child.lo()).Earlier())
				continue
			}
		}
		rank := ranks[i]
		if hintOf(m, hashes[i]) == hint {
			rank = tableRank
		}
		open = append(open, ticketOf(rank, i))
	}

	// Moves that another thread is at wait behind the queue, for a second round.
	all, waiting := open.ready(), 0
	open = all
	for f.choosy = false; len(open) > 0; {
		var t ticket
		t, open = open.pop()
		m := moves[t.index()]
		nodes := w.nodes
		value := w.proveMove(m, goal, hashes[t.index()])
		switch {
		case w.stopped:
			return 0, 0
		case w.leftToOthers:
			w.leftToOthers = false
			waiting++
			all[len(all)-waiting] = t
		case value >= goal:
			if w.learnsProofs {
				w.creditQuiet(w.ply, w.butterflyRow(m), m, min(100*worthOf(w.nodes-nodes), maxHistory/8))
			}
			return value, hintOf(m, hashes[t.index()])
		default:
			best = max(best, value)
		}
		f.choosy = f.large && len(all) > 0
		if len(open) == 0 && waiting > 0 {
			open, all, waiting = all[len(all)-waiting:].ready(), nil, 0
			f.choosy = false
		}
	}
	return best, hint
}

// hintOf names a move by the position it leads to where that is known, so that
// a hint also holds for the mirror images that share an entry. It is never 0.
func hintOf(m games.Move, hash uint64) uint16 {
	if hash == 0 {
		hash = hashOf(uint64(m))
	}
	return uint16(hash>>48) | 1
}
