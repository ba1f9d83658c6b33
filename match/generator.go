package match

import (
	"context"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/playkit/openings"
)

// generator makes the openings of a game whose rules are known.
type generator struct {
	ctx     context.Context
	spec    games.Spec
	options openings.Options
}

func (g generator) opening(round int) (string, error) {
	maker, err := openings.New(g.spec, g.options)
	if err != nil {
		return "", err
	}
	defer maker.Close()
	setup, err := maker.Opening(g.ctx, round)
	return joinOpening("", games.FormatLine(setup.Origin(), setup.Moves, games.Plain)), err
}

func (generator) close() {}

// effort guesses the nodes of one move under l. Judging openings as closely keeps
// out those that the players would see through, at the cost of a few moves.
func (l Limits) effort() int64 {
	const nodeTime, movesOnAClock = time.Microsecond, 30
	switch {
	case l.Nodes > 0:
		return l.Nodes
	case l.MoveTime > 0:
		return int64(l.MoveTime / nodeTime)
	}
	return int64((l.Clock.Time/movesOnAClock + l.Clock.Increment) / nodeTime)
}
