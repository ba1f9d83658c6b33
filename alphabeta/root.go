package alphabeta

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/boyi-engine/boyi/games"
)

// rootMove is one first move, with what the two routines know of it.
type rootMove struct {
	move games.Move
	// score is the depth-limited search's, and line follows move there.
	score games.Score
	line  []games.Move
	// ceiling is the most that it was worth when last searched, if it has been.
	ceiling games.Score
	// lo and hi are proved bounds.
	lo, hi games.Score
	nodes  int64
	// lineIsProved is set once line is perfect play.
	lineIsProved bool
	// threat marks one that may begin a winning sequence of threats.
	threat bool
	// merit orders the moves in Monte-Carlo tree search.
	merit float64
	// tableValue is what endgame tables say of the move, if they hold it.
	tableValue games.TableValue
}

// newRootMove returns m, of which nothing is known but an upper bound.
func newRootMove(m games.Move, hi games.Score) rootMove {
	return rootMove{move: m, score: noEval, ceiling: infinity, lo: -games.Won + 1, hi: min(hi, games.Won-1)}
}

// value is the estimate, corrected by what is proved.
func (r *rootMove) value() games.Score { return clamp(r.score, r.lo, r.hi) }

// hope is the most that any search or proof so far leaves possible.
func (r *rootMove) hope() games.Score {
	if r.score == noEval {
		return min(r.ceiling, r.hi)
	}
	return min(r.score, r.hi)
}

func (r *rootMove) narrow(lo, hi games.Score) {
	r.lo, r.hi = max(r.lo, roundUp(lo)), min(r.hi, -roundUp(-hi))
}

// roundUp returns the least value from s up that perfect play can have.
func roundUp(s games.Score) games.Score {
	switch {
	case s.Decisive():
		return s
	case s > 0:
		return games.Winning
	default:
		return 0
	}
}

// Listing, ranking and reporting a root move takes up to timePerMove. A list of
// alwaysListed moves is never cut.
const (
	timePerMove  = 2 * time.Microsecond
	alwaysListed = 1 << 10
)

// chooseRootMoves returns the moves that the request allows, or the game's
// candidates if those will do. Of more than its time allows, it returns the first.
func (j *job) chooseRootMoves(maySelect bool) []games.Move {
	w, request := j.main(), &j.request
	buf := w.frames[w.ply].moves[:0]
	selective := maySelect && request.Moves == nil && request.weakened() == nil
	var moves []games.Move
	if selective && request.MultiPV <= 1 {
		moves = w.candidates(buf)
	} else {
		moves = w.game.Moves(buf)
	}
	if request.Moves != nil {
		moves = slices.DeleteFunc(moves, memberOf(request.Moves, false))
	}
	room := max(int(min(j.budget.hard/timePerMove, math.MaxInt32)), alwaysListed)
	if len(moves) <= room {
		return moves
	}
	j.cut = true
	if selective && request.MultiPV > 1 {
		best := w.candidates(nil)
		best = best[:min(len(best), room)]
		moves = slices.Concat(best, slices.DeleteFunc(moves[:room], memberOf(best, true)))
	}
	return moves[:room]
}

// memberOf returns a test whether a move's being in set is as wanted.
func memberOf(set []games.Move, wanted bool) func(games.Move) bool {
	set = slices.Sorted(slices.Values(set))
	return func(m games.Move) bool {
		_, found := slices.BinarySearch(set, m)
		return found == wanted
	}
}

// listRootMoves fills root in the game's order of preference.
func (j *job) listRootMoves() {
	w, request := j.main(), &j.request
	f := &w.frames[w.ply]
	ongoing := w.game.Outcome() == games.Ongoing
	moves := j.chooseRootMoves(ongoing)
	if len(moves) == 0 {
		return
	}
	lo, hi := -games.Won+1, games.Won-1
	j.playingOn = !ongoing
	if ongoing && (w.bounder != nil || w.inBook()) && request.weakened() == nil {
		lo, hi = w.known()
		lo, hi = roundUp(lo), -roundUp(-hi)
	}
	j.known.lo, j.known.hi = lo, hi
	if cap(f.moves) < len(moves) && len(moves) <= longList {
		w.hold(f, moves)
	}
	ranks := slices.Grow(f.ranks[:0], len(moves))[:len(moves)]
	w.rankToPlay(moves, ranks)
	order := slices.Grow(f.order[:0], len(moves))
	for i, rank := range ranks {
		order = append(order, ticketOf(rank, i))
	}
	slices.Sort(order)
	j.root = slices.Grow(j.root, len(moves))
	for _, t := range slices.Backward(order) {
		j.root = append(j.root, newRootMove(moves[t.index()], hi))
	}
	if w.threatener != nil && ongoing {
		threats := w.threatener.Threats(games.NoMove, moves[:0])
		for i := range j.root {
			j.root[i].threat = slices.Contains(threats, j.root[i].move)
		}
	}
	j.wanted = min(max(request.MultiPV, 1), len(j.root))
	if w.inBook() {
		for i := range j.root {
			j.root[i].narrow(w.after(j.root[i].move, (*worker).known))
		}
	}
}

func sortByScore(root []rootMove) {
	slices.SortStableFunc(root, func(a, b rootMove) int {
		return cmp.Or(cmp.Compare(b.tableValue.Rank, a.tableValue.Rank), cmp.Compare(b.score, a.score))
	})
}

// promote moves root[from] up to index to, keeping the order of the others.
func promote(root []rootMove, from, to int) {
	moved := root[from]
	copy(root[to+1:from+1], root[to:from])
	root[to] = moved
}

// rankByProof puts first the moves that are best in the light of all proofs.
func (j *job) rankByProof() {
	better := func(a, b rootMove) int { return cmp.Compare(b.promise(), a.promise()) }
	if j.wanted > 1 {
		slices.SortStableFunc(j.root[:j.wanted], better)
		return
	}
	// A later move has no fresh estimate. So it unseats the first only if that
	// is proved lost, or if it is proved to be at least as good.
	best, lost := 0, j.root[0].hi < 0
	for i := 1; i < len(j.root); i++ {
		leader, r := &j.root[best], &j.root[i]
		proved := r.lo > leader.lo && r.lo >= leader.value() && leader.score != noEval
		if (lost || proved) && r.promise() > leader.promise() {
			best = i
		}
	}
	promote(j.root, best, 0)
}

// promise orders moves by value and, where that is equal, by how sure it is.
func (r *rootMove) promise() int64 {
	value := r.value()
	if r.score == noEval {
		value = clamp(min(-games.MaxEval, r.ceiling), r.lo, r.hi)
	}
	return int64(value)<<16 + int64(r.lo)
}
