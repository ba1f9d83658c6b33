package bench_test

import (
	"context"
	"errors"
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/internal/measure/bench"
)

func TestCountIsRepeatable(t *testing.T) {
	for _, spec := range (games.Catalog{chess.Spec(), connect4.Spec(), nim.Grundy()}) {
		first, err1 := bench.Run(t.Context(), spec, nil, 12, 1000, func() {})
		again, err2 := bench.Run(t.Context(), spec, nil, 12, 1000, func() {})
		if err := errors.Join(err1, err2); err != nil || first.Nodes == 0 || first.Nodes != again.Nodes {
			t.Errorf("%s: %d nodes and then %d, error %v", spec.Name, first.Nodes, again.Nodes, err)
		}
	}
}

func TestCancelledRunGivesNoFigure(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := bench.Run(ctx, chess.Spec(), nil, 2, 1000, cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v", err)
	}
}
