package analysis

import (
	"context"

	"github.com/boyi-engine/boyi/internal/format/pgn"
	"github.com/boyi-engine/boyi/internal/format/positions"
)

// SetPlayed lets tests give a step lines that searches produce only by chance.
func (s *Step) SetPlayed(played Line) { s.setPlayed(played) }

// ReviewStep is one step of a review, without the cost of the others.
func ReviewStep(ctx context.Context, record *pgn.Game, ply int, options Options) (Step, error) {
	options, err := options.resolved()
	if err != nil {
		return Step{}, err
	}
	engine, err := newSearcher(&options)
	if err != nil {
		return Step{}, err
	}
	defer engine.close()
	w := worker{searcher: engine, options: &options, request: options.search()}
	return w.step(ctx, &task{entry: positions.Entry{Record: record}, rules: positions.RulesOf(options.Games[0])}, ply)
}
