package chess_test

import (
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/gametest"
)

func TestContract(t *testing.T) {
	for _, fen := range []string{chess.StartFEN, kiwipete, "1r2k1r1/1p4p1/8/8/8/8/1P4P1/RK5R w HAgb - 50 60"} {
		spec := chess.Spec()
		spec.Start = func() games.Game { return parse(t, fen) }
		if err := gametest.Check(spec, gametest.Options{Games: 8}); err != nil {
			t.Errorf("from %s: %v", fen, err)
		}
	}
}
