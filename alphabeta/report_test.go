package alphabeta

import (
	"testing"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
)

func TestALineOfTheRightLengthIsNotYetAMate(t *testing.T) {
	for moves, mates := range map[string]bool{"f3 e5 g4 Qh4": true, "f3 e5 g4 Qg5": false} {
		setup, err := chess.Spec().Setup(moves)
		if err != nil {
			t.Fatal(err)
		}
		e, line := newTestEngine(t, 1), Line{Moves: setup.Moves, Score: games.LossIn(4)}
		e.job.begin(t.Context(), e, chess.Spec().Start(), Request{})
		if e.job.countMate(&line); line.HasMate != mates {
			t.Errorf("%s: got %+v", moves, line)
		}
	}
}
