// Package minimax is the textbook's minimax and α-β, with nothing added: no
// table, no ordering, no deepening. It shows how the methods work, and is the
// oracle against which faster searches are tested.
//
// Of a game's capabilities it uses only [games.Evaluator] and [games.Turner].
package minimax

import (
	"context"
	"errors"

	"github.com/boyi-engine/boyi/games"
)

// The tree's limits, which keep memory within a few hundred megabytes.
const (
	// MaxPlies is the longest line that is followed.
	MaxPlies = 10_000
	// MaxPendingMoves is the most moves that the nodes of one line may have.
	MaxPendingMoves = 1 << 23
)

// ErrTooLarge reports a line beyond [MaxPlies] or [MaxPendingMoves].
var ErrTooLarge = errors.New("the game tree is too large for plain minimax: lower the depth")

// Options shape a search. The zero value searches every move to the end.
type Options struct {
	// Depth, if positive, is the horizon in plies. An extra turn is a ply too.
	Depth int
	// MergeSymmetric searches only the first of the moves from a node that
	// lead to equal keys, as the textbook does with mirror images.
	MergeSymmetric bool
	// MinRoot calls the side that moves at the root MIN. It changes the events,
	// and not the result.
	MinRoot bool
	// Listen, if set, is told each event while the game stands at the event's
	// node, and must leave the game as it finds it. It returns false to stop the
	// search, as the end of its context would.
	Listen func(Event) bool
}

// MaxPlayer returns the side of g, at the root, whose values the events give.
func (o Options) MaxPlayer(g games.Game) games.Player {
	mover := games.TurnOf(g, 0)
	if o.MinRoot {
		return 1 - mover
	}
	return mover
}

// Result is the value of a position, and the work that it took.
type Result struct {
	// Score is for the side to move, with the distance of a win or loss.
	Score games.Score
	// Line is the best play to a leaf. Of equal moves it takes the first.
	Line []games.Move
	// Nodes counts the positions visited, root and leaves included.
	Nodes int64
	// Leaves counts the static values taken.
	Leaves int64
	// Cuts counts the nodes abandoned with moves unsearched.
	Cuts int64
}

// Best returns the move to play, or [games.NoMove] if there is none.
func (r Result) Best() games.Move {
	if len(r.Line) == 0 {
		return games.NoMove
	}
	return r.Line[0]
}

// Minimax visits the whole tree and backs its static values up. It leaves g as
// it was. If ctx ends or the tree is too large, it returns that error with the
// best of the root's moves searched in full; without one, Score is 0.
func Minimax(ctx context.Context, g games.Game, options Options) (Result, error) {
	return run(ctx, g, options, false)
}

// AlphaBeta returns the same score and line as [Minimax], but cuts the branches
// that cannot change them.
func AlphaBeta(ctx context.Context, g games.Game, options Options) (Result, error) {
	return run(ctx, g, options, true)
}

func run(ctx context.Context, g games.Game, options Options, prune bool) (Result, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := search{Options: options, ctx: ctx, stop: stop, game: g, prune: prune, maxPlayer: options.MaxPlayer(g)}
	s.evaluator, _ = g.(games.Evaluator)
	score := s.visit(0, branch{move: games.NoMove}, -Infinity, Infinity)
	if options.MinRoot {
		score = -score
	}
	if score != -Infinity {
		s.result.Score, s.result.Line = score, s.lines[0]
	}
	return s.result, s.err
}
