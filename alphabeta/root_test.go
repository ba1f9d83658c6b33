package alphabeta

import (
	"testing"

	"github.com/boyi-engine/boyi/games"
)

// The prover may settle the best defence before the others, of which the search
// knows only an upper bound.
func TestAProvedLossYieldsOnlyToAMoveThatMayHoldLonger(t *testing.T) {
	for ceiling, want := range map[games.Score]games.Move{games.LossIn(6): 1, -300: 2, infinity: 2} {
		best, other := newRootMove(1, -games.Winning), newRootMove(2, games.Won)
		best.score, other.ceiling = games.LossIn(18), ceiling
		j := job{jobState: jobState{root: []rootMove{best, other}, wanted: 1}}
		if j.rankByProof(); j.root[0].move != want {
			t.Errorf("with the other worth at most %d, move %d comes first", ceiling, j.root[0].move)
		}
	}
}
