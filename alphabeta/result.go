package alphabeta

import (
	"time"

	"github.com/boyi-engine/boyi/games"
)

// Result is what a search found.
type Result struct {
	// Lines holds the best lines, the move to play first. It is never empty:
	// with no move to make, its one line has a score but no moves.
	Lines []Line
	// Depth is the last iteration completed, or the length of a proof.
	Depth int
	// SelDepth is the furthest ply reached.
	SelDepth int
	// Nodes counts the positions visited, over all threads.
	Nodes int64
	// TablebaseHits counts the positions that endgame tables answered.
	TablebaseHits int64
	// Elapsed is the time since the call began.
	Elapsed time.Duration
}

// Best returns the move to play, or [games.NoMove] if there is none.
func (r Result) Best() games.Move {
	if len(r.Lines) == 0 || len(r.Lines[0].Moves) == 0 {
		return games.NoMove
	}
	return r.Lines[0].Moves[0]
}

// Line is a first move, its value and the play expected to follow.
type Line struct {
	// Moves are legal in turn, and stop at the end of the game or before.
	Moves []games.Move
	// Score is for the side to move at the root. A proved result of unknown
	// length is ±[games.Winning].
	Score games.Score
	// Proved is the result under perfect play, or [games.Ongoing] if that is
	// not proved. Selective search proves nothing. What is proved of the first
	// line holds for the position, with only the moves that the request
	// allows; of a later line, for its first move.
	Proved games.Outcome
	// AtLeast and AtMost are proved bounds on the value.
	AtLeast, AtMost games.Score
	// Exact reports that Score is proved too: a draw, or a win or loss with
	// its true distance.
	Exact bool
	// Mate counts the winner's moves to the end, and is negative for a loss.
	// It is meaningful only if HasMate, and 0 then means the game is over.
	Mate int
	// HasMate reports that Score holds a distance that Mate could be counted
	// from. Unless Exact, a shorter win may exist.
	HasMate bool
}

// Centi returns the score to show where HasMate is false: the estimate, or
// ±20000 for a win or loss.
func (l Line) Centi() int { return int(min(max(l.Score, -games.Winning), games.Winning)) }

// Plies returns the exact distance to a win or loss, if that is proved.
func (l Line) Plies() (plies int, ok bool) {
	if !l.Exact {
		return 0, false
	}
	return l.Score.Plies()
}
