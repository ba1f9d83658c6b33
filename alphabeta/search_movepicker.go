package alphabeta

import (
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// stage is how far a picker has come. Each kind of move is generated only when
// the kinds before it have failed to cause a cutoff.
type stage uint8

const (
	// A tactical game's stages.
	pickTableMove stage = iota
	generateNoisy
	pickGoodNoisy
	pickKiller
	generateQuiet
	pickQuiet
	pickBadNoisy

	// Otherwise all candidates come at once.
	generateCandidates
	pickCandidate
)

// picker yields a node's moves, most promising first.
type picker struct {
	stage     stage
	depth     int
	stored    estimate
	tableMove games.Move
	killer    games.Move
	// skipQuiet passes over the quiet moves still to come.
	skipQuiet bool
	// checksOnly passes over those of them that give no check.
	checksOnly bool
	// everyMove rules out the game's shortlist, and shortlisted says that it was used.
	everyMove, shortlisted bool
	// held counts the moves in the frame's buffer. The noisy ones come first,
	// and the tickets of those that lose their exchange go in order[bad:noisy].
	held, noisy, bad int
	queue            queue
	// topRank is the highest in the queue, where the order is a learned one, and
	// gap how far below it the last quiet move was.
	topRank, gap int32
}

func (w *worker) newPicker(n *node) picker {
	p := picker{depth: n.depth, stored: n.stored, tableMove: n.tableMove, killer: w.frames[w.ply].killer}
	// A question about a loss needs every defence.
	p.everyMove = n.inCheck || n.alpha < -games.MaxEval
	if w.picksCandidates(n.inCheck) {
		p.stage = generateCandidates
	}
	return p
}

// picksCandidates reports whether a node's moves come all at once, not in stages.
func (w *worker) picksCandidates(inCheck bool) bool {
	return w.tactical == nil || inCheck && w.selector != nil
}

// next returns the next move and whether it is noisy, or NoMove. The table entry
// that it leads to has started to load, since memory is slower than playing a move.
func (w *worker) next(p *picker) (m games.Move, noisy bool) {
	f := &w.frames[w.ply]
	switch p.stage {
	case pickTableMove:
		p.stage++
		if p.tableMove != games.NoMove {
			if noisy = w.tactical.Noisy(p.tableMove); noisy || !p.skipQuiet {
				return p.tableMove, noisy
			}
		}
		fallthrough
	case generateNoisy:
		w.enqueue(p, w.tactical.NoisyMoves(f.moves[:0]))
		p.noisy, p.bad = p.held, p.held
		fallthrough
	case pickGoodNoisy:
		for len(p.queue) > 0 {
			var t ticket
			t, p.queue = p.queue.pop()
			if m = f.moves[:p.held][t.index()]; m == p.tableMove {
				continue
			}
			if w.gains(m, -games.Score(w.params.GambitMargin*int(t.rank())>>12)) {
				return m, true
			}
			p.bad--
			f.order[p.bad] = t
		}
		p.stage++
		fallthrough
	case pickKiller:
		p.stage++
		if !p.skipQuiet && p.killer != p.tableMove && p.killer != games.NoMove &&
			w.tactical.Legal(p.killer) && !w.tactical.Noisy(p.killer) {
			w.prefetch(p.killer)
			return p.killer, false
		}
		fallthrough
	case generateQuiet:
		switch {
		case p.skipQuiet:
			p.stage++
		case p.checksOnly:
			w.enqueue(p, w.spotter.QuietChecks(f.moves[:p.held]))
		case w.shortlister != nil && !p.everyMove:
			p.shortlisted = true
			w.enqueue(p, w.shortlister.Shortlist(f.moves[:p.held]))
		default:
			w.enqueue(p, w.tactical.QuietMoves(f.moves[:p.held]))
		}
		fallthrough
	case pickQuiet:
		for len(p.queue) > 0 && !p.skipQuiet {
			var t ticket
			t, p.queue = p.queue.pop()
			if m = f.moves[:p.held][t.index()]; m != p.tableMove && m != p.killer {
				p.gap = p.topRank - t.rank()
				w.prefetch(m)
				return m, false
			}
		}
		p.stage++
		fallthrough
	case pickBadNoisy:
		if p.noisy > p.bad {
			p.noisy--
			return f.moves[:p.held][f.order[p.noisy].index()], true
		}
	case generateCandidates:
		w.enqueue(p, w.candidates(f.moves[:0]))
		fallthrough
	case pickCandidate:
		if len(p.queue) > 0 && !p.skipQuiet {
			var t ticket
			t, p.queue = p.queue.pop()
			m, p.gap = f.moves[:p.held][t.index()], p.topRank-t.rank()
			w.prefetch(m)
			return m, w.noisy(m)
		}
	}
	return games.NoMove, false
}

// keepOnlyChecks drops the quiet moves still to come, but for those that check.
func (w *worker) keepOnlyChecks(p *picker) {
	switch {
	case w.spotter == nil || p.skipQuiet:
		p.skipQuiet = true
	case p.stage == pickQuiet && !p.checksOnly:
		moves, kept := w.frames[w.ply].moves[:p.held], p.queue[:0]
		for _, t := range p.queue {
			if w.spotter.GivesCheck(moves[t.index()]) {
				kept = append(kept, t)
			}
		}
		p.queue = kept.ready()
	}
	p.checksOnly = true
}

// enqueue ranks the moves just generated after those that p holds, and moves on
// to the stage that picks them.
func (w *worker) enqueue(p *picker, all []games.Move) {
	f := &w.frames[w.ply]
	generated, first := p.stage, p.held
	p.stage++
	p.queue = nil
	postponed := f.order
	if len(all) == first {
		return
	}
	if !w.hold(f, all) {
		p.noisy = p.bad // The moves that were put off are gone too.
		return
	}
	if len(postponed) != len(f.order) {
		copy(f.order, postponed)
	}
	p.held = len(all)
	moves, ranks, order := all[first:], f.ranks[first:len(all)], f.order[first:len(all)]
	if generated == generateNoisy {
		w.prefetchAll(moves, f.hashes[:len(moves)])
	}
	if w.rankToPlay(moves, ranks); generated == generateCandidates && w.looksAhead(p.depth, len(moves)) {
		w.addEvaluations(moves, ranks)
	}
	switch {
	case generated == generateNoisy:
		for i, m := range moves {
			ranks[i] += w.captureHistory(m)
		}
	case w.learns:
		w.addQuietHistory(moves, ranks)
	}
	if w.networkOrders {
		p.topRank = slices.Max(ranks)
	}
	if generated == generateCandidates {
		for i, m := range moves {
			switch {
			case m == p.tableMove && w.sameMove(p.stored):
				ranks[i] = tableRank
			case m == p.killer:
				ranks[i] = killerRank
			}
		}
	}
	for i, rank := range ranks {
		order[i] = ticketOf(rank, first+i)
	}
	p.queue = queue(order).ready()
}
