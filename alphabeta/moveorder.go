package alphabeta

import "github.com/boyi-engine/boyi/games"

// Ranks that put a move ahead of anything a game can say.
const (
	killerRank = 1 << 25
	tableRank  = 1 << 26
)

// longList is the length from which a list counts as work by itself.
const longList = 64

// spareMoves is room for a tactical game that generates in place without checking each move.
const spareMoves = 256

// moveBuffers hold one node's moves and what goes with them, index by index.
type moveBuffers struct {
	moves     []games.Move
	ranks     []int32
	hashes    []uint64
	order     []ticket
	exposures []uint8
}

// hold makes room in f for what goes with moves, which were generated into its
// buffer. It returns false, and gives up, if that takes too much memory.
func (w *worker) hold(f *frame, moves []games.Move) bool {
	return len(moves) <= min(len(f.order), longList) && cap(moves) == cap(f.moves) || w.holdMany(f, moves)
}

func (w *worker) holdMany(f *frame, moves []games.Move) bool {
	if len(moves) > longList {
		w.fuel -= int64(len(moves))
	}
	// The game may have outgrown the buffer, or just wanted more room.
	f.moves = moves
	if len(moves) <= len(f.order) {
		return true
	}
	size := max(2*len(moves), 16)
	if w.buffered+size-len(f.order) > maxBuffered {
		f.moves = nil
		w.giveUp()
		return false
	}
	w.buffered += size - len(f.order)
	f.moveBuffers = moveBuffers{
		moves:     append(make([]games.Move, 0, size+spareMoves*count(w.tactical != nil)), moves...),
		ranks:     make([]int32, size),
		hashes:    make([]uint64, size),
		order:     make([]ticket, size),
		exposures: make([]uint8, size),
	}
	return true
}

// giveUp ends a stretch of search whose lines have outgrown the worker.
func (w *worker) giveUp() {
	w.stop()
	w.outgrown = true
}

// rank fills ranks with the game's opinion of moves, for a search that asks
// whether any is worth goal.
func (w *worker) rank(goal games.Score, moves []games.Move, ranks []int32) {
	switch {
	case w.goalRanker != nil:
		w.goalRanker.RankFor(goal, moves, ranks)
	case w.ranker != nil:
		w.ranker.Rank(moves, ranks)
	default:
		clear(ranks)
	}
}

// rankToPlay is rank for the depth-limited search, which prefers a learned order.
func (w *worker) rankToPlay(moves []games.Move, ranks []int32) {
	if !w.networkOrders {
		w.rank(0, moves, ranks)
		return
	}
	w.network.Rank(moves, ranks)
	weight := int32(w.params.OrderWeight)
	for i := range ranks {
		ranks[i] = min(max(ranks[i], -maxLogit), maxLogit) * weight
	}
}

// maxLogit keeps a weighted logit among the ranks that a game may give.
const maxLogit = 1 << 15

// looksAhead reports whether a node's subtree is large enough to pay for evaluating each move.
func (w *worker) looksAhead(depth, moves int) bool {
	const many = 16
	return w.selective && moves > 1 && startsAt(w.params.LookAheadDepth, depth-2*count(moves < many))
}

// addEvaluations adds to each rank what the evaluation says after that move.
func (w *worker) addEvaluations(moves []games.Move, ranks []int32) {
	const most = 2000
	for i, m := range moves {
		again := w.descend(m, false)
		score, hi := w.plainBounds()
		if w.visit() && score < hi {
			score = clamp(w.evaluate(), score, hi)
		}
		if w.ascend(m); !again {
			score = -score
		}
		ranks[i] += int32(clamp(score, -most, most)) * int32(w.params.LookAheadWeight)
	}
}
