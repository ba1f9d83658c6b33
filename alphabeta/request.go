package alphabeta

import (
	"math"
	"time"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

const (
	// MaxDepth is the deepest iteration of a search.
	MaxDepth = 120
	// AllMoves as [Request.MultiPV] asks for a line for every legal move.
	AllMoves = math.MaxInt32
	// MaxSkill is the skill level of full strength.
	MaxSkill = 20
)

// Limits end a search; the first one reached does. A zero field sets no limit.
type Limits struct {
	// Depth is the last iteration of Search, in plies. For Solve it is the
	// longest win or loss to look for.
	Depth int
	// Nodes is the number of positions to visit, over all threads.
	Nodes int64
	// MoveTime is the time to use. A negative time is no time at all.
	MoveTime time.Duration
	// Clock makes the engine budget its own time.
	Clock *Clock
}

// Clock is the mover's time in a game.
type Clock struct {
	// Left is what remains, and may be zero or negative.
	Left time.Duration
	// Increment is added after each move.
	Increment time.Duration
	// MovesToGo is the number of moves until more time is added, or 0 if Left
	// is for the whole game.
	MovesToGo int
}

// Skill weakens play.
type Skill struct {
	// Level runs from 0, which a beginner can beat, to MaxSkill.
	Level int
	// Elo, if positive, takes the place of Level. It is a chess rating from
	// MinElo to MaxElo; in other games, higher is only stronger.
	Elo int
	// Seed picks the mistakes: the same seed, skill, limits and position give the
	// same move, time allowing. Under a limit of time, levels above 10 take a
	// share of it, and so may vary.
	Seed uint64
}

// Request says what to search for and when to stop. The zero value asks for
// the best line, and runs until the position is solved or the context ends.
type Request struct {
	Limits

	// Overhead is kept back from MoveTime and Clock, for the time that a move
	// takes to reach whoever holds the clock.
	Overhead time.Duration
	// EnoughNodes, if positive, ends Search with the first iteration to reach
	// that many nodes. Unlike Nodes, it wastes none on an unfinished one.
	EnoughNodes int64
	// Mate, if positive, makes Search look for a win or loss within that many
	// pairs of plies, and stop at the shortest. If there is none, it returns
	// an ordinary best move.
	Mate int
	// MultiPV is the number of lines wanted; 0 means 1. Under a limit of time,
	// the lines come from at most 500 moves for each millisecond, or 1,024.
	MultiPV int
	// Moves, unless nil, restricts the first move. Illegal ones are ignored,
	// so an empty slice leaves no move.
	Moves []games.Move
	// Book, unless nil, takes the place of the game's own opening book. It must
	// have been made for this game.
	Book games.Book
	// NoBook searches without any book.
	NoBook bool
	// Network, unless nil, takes the place of the game's own evaluation. It must
	// have been loaded for this game: one that does not fit is ignored.
	Network *nnue.Network
	// Tablebase, unless nil, gives Search the results of endings. They are not
	// reported as proved. It must have been opened for this game.
	Tablebase games.Tablebase
	// Parameters changes some of [Parameters] by name. Other names are ignored.
	Parameters map[string]int
	// FirstMoveOnly cuts solved lines to one move, which saves working out
	// the rest.
	FirstMoveOnly bool
	// Skill, unless nil, weakens Search: the first line and its score are then
	// those of the move chosen, which may not be the best. Solve ignores it.
	Skill *Skill
	// PonderHit, unless nil, suspends MoveTime and Clock until it is closed;
	// they count from then.
	PonderHit <-chan struct{}
	// Progress, unless nil, receives each interim result, on the calling
	// goroutine and before the call returns. It may keep the result.
	Progress func(Result)
}
