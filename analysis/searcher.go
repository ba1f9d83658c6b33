package analysis

import (
	"context"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
)

// searcher is one job's engine.
type searcher struct{ *alphabeta.Engine }

func newSearcher(o *Options) (searcher, error) {
	engine, err := alphabeta.New(alphabeta.Options{HashMB: o.HashMB, Threads: o.Threads})
	return searcher{engine}, err
}

// fresh searches with an empty table.
func (s searcher) fresh(ctx context.Context, g games.Game, solve bool, request alphabeta.Request) alphabeta.Result {
	if s.Clear(); request.MoveTime > 0 {
		s.Warm(ctx) // Otherwise the first positions would spend their time on page faults.
	}
	return s.again(ctx, g, solve, request)
}

// again searches with what the table holds.
func (s searcher) again(ctx context.Context, g games.Game, solve bool, request alphabeta.Request) alphabeta.Result {
	if solve {
		return s.Solve(ctx, g, request)
	}
	return s.Search(ctx, g, request)
}
