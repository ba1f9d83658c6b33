package alphabeta

import (
	"math"
	"time"
)

// forever is a deadline that never comes.
const forever = time.Duration(math.MaxInt64)

// A clock keeps back the overhead of reserveMoves moves. A long game ends up
// playing just above that reserve, so it is also the longest stall of a busy
// machine that does not lose on time. Where the increment pays for the overhead
// of later moves, they keep back no more than stallShare each.
const (
	reserveMoves = 10
	stallShare   = 10 * time.Millisecond
)

// budget is the time for one move. No new iteration starts after soft, and the
// search ends at hard.
type budget struct{ soft, hard time.Duration }

// budgetOf shares the clock out over the moves that still need thought.
func budgetOf(request *Request, pliesLeft, mostMoves int) budget {
	b := budget{forever, forever}
	overhead := max(request.Overhead, 0)
	if c := request.Clock; c != nil {
		// Anything longer would only overflow the sums.
		const longest = 10000 * time.Hour
		increment, overhead := min(max(c.Increment, 0), longest), min(overhead, longest)
		// A short game is decided early, and its last moves are proved at once.
		moves, later := min(max(pliesLeft/4, 4), mostMoves), reserveMoves-1
		if c.MovesToGo > 0 {
			moves, later = min(c.MovesToGo, moves-1)+1, min(c.MovesToGo-1, later)
		}
		reserve := overhead + max(time.Duration(later)*(overhead-increment), (reserveMoves-1)*min(overhead, stallShare))
		left := min(max(max(c.Left, 0)-reserve, 0), longest)
		share := left/time.Duration(moves) + increment*3/4
		if b.hard = min(3*share, left*3/5); increment >= left {
			b.hard = left * 4 / 5
		}
		// A glance costs little even out of the reserve, and saves blunders.
		glance := min(max(c.Left, 0)/32, time.Millisecond)
		b.hard = max(b.hard, glance)
		b.soft = min(max(share*3/4, glance/2), b.hard)
	}
	if request.MoveTime != 0 {
		// The margin covers the last poll and the way out.
		limit := max(request.MoveTime, 0)
		b.hard = min(b.hard, limit-min(overhead, limit/2)-min(limit/10, time.Millisecond))
	}
	return b
}

// scaled returns the soft limit stretched by factor, up to the hard one.
func (b budget) scaled(factor float64) time.Duration {
	if b.soft == forever {
		return b.hard
	}
	return min(time.Duration(float64(b.soft)*factor), b.hard)
}

// timeScale says how much of the soft limit a move deserves: more while the
// best move changes, its share of the nodes is small, or its score drops.
func timeScale(stableIterations int, nodeShare, scoreDrop float64) float64 {
	byStability := 1.35 - 0.07*float64(min(stableIterations, 7))
	byNodeShare := 1.9 - 1.3*nodeShare
	byScoreDrop := 1 + min(max(scoreDrop, -10), 50)/150
	return byStability * byNodeShare * byScoreDrop
}
