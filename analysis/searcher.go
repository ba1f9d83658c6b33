package analysis

import (
	"context"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/positions"
)

// place is a position and the way to it.
type place struct {
	rules *positions.Rules
	games.Setup
	// text gave the position from which Moves were played.
	text string
}

// searcher is one job's engine. An error costs one entry, unless it is a [startError].
type searcher interface {
	// best searches with nothing remembered from earlier positions.
	best(ctx context.Context, at place, request alphabeta.Request) (alphabeta.Result, error)
	// value returns the line of a move, in the position that best has just searched.
	value(ctx context.Context, at place, request alphabeta.Request, m games.Move) (alphabeta.Result, error)
	close()
}

func newSearcher(o *Options) (searcher, error) {
	if o.Engine != nil {
		return &outside{options: o}, nil
	}
	return newCore(o)
}

// core is Boyi's own search.
type core struct {
	engine *alphabeta.Engine
	solve  bool
}

func newCore(o *Options) (core, error) {
	engine, err := alphabeta.New(alphabeta.Options{HashMB: o.HashMB, Threads: o.Threads})
	return core{engine, o.Solve}, err
}

func (c core) best(ctx context.Context, at place, request alphabeta.Request) (alphabeta.Result, error) {
	return c.fresh(ctx, at.Game, request), nil
}

func (c core) value(ctx context.Context, at place, request alphabeta.Request, m games.Move) (alphabeta.Result, error) {
	request.Moves, request.MultiPV = []games.Move{m}, 1
	return c.search(ctx, at.Game, request), nil
}

func (c core) close() { c.engine.Close() }

// fresh searches with an empty table.
func (c core) fresh(ctx context.Context, g games.Game, request alphabeta.Request) alphabeta.Result {
	if c.engine.Clear(); request.MoveTime > 0 {
		c.engine.Warm(ctx) // Otherwise the first positions would spend their time on page faults.
	}
	return c.search(ctx, g, request)
}

func (c core) search(ctx context.Context, g games.Game, request alphabeta.Request) alphabeta.Result {
	if c.solve {
		return c.engine.Solve(ctx, g, request)
	}
	return c.engine.Search(ctx, g, request)
}
