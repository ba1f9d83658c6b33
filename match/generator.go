package match

import (
	"context"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/playkit/openings"
)

// generator makes the openings of a game whose rules are known.
type generator struct {
	ctx context.Context
	*openings.Generator
}

func newGenerator(ctx context.Context, spec games.Spec, seed uint64, plies int) (*generator, error) {
	g, err := openings.New(spec, openings.Options{Seed: seed, Plies: plies})
	return &generator{ctx, g}, err
}

func (g *generator) opening(round int) (string, error) {
	setup, err := g.Opening(g.ctx, round)
	return joinOpening("", games.FormatLine(setup.Origin(), setup.Moves, games.Plain)), err
}

func (g *generator) close() { g.Close() }
