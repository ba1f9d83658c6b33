package bench_test

import (
	"context"
	"errors"
	"testing"

	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/internal/builtin"
	"github.com/boyi-engine/boyi/internal/measure/bench"
)

// The counts fingerprint the search. A change that is meant to alter them puts
// the new ones here, once a match has shown that it gains.
func TestCountsAreAsPinned(t *testing.T) {
	want := map[string]int64{"chess": 285285, "connect4": 160848, "tictactoe": 6079, "gomoku": 264510, "gomokufreestyle": 354083, "nim": 59, "grundy": 65}
	for _, spec := range builtin.Games() {
		if got, err := bench.Run(t.Context(), spec, nil, 10, 20_000, func() {}); err != nil || got.Nodes != want[spec.Name] {
			t.Errorf("%s: %d nodes, not %d; error %v", spec.Name, got.Nodes, want[spec.Name], err)
		}
	}
}

func TestCancelledRunGivesNoFigure(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := bench.Run(ctx, chess.Spec(), nil, 2, 1000, cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v", err)
	}
}
