package tictactoe

import (
	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
)

// classic is the 3×3 game as the textbook has it. It offers no bounds,
// candidates or quiescence, which would change the values at a fixed depth.
type classic struct{ grid }

// Clone implements [games.Game].
func (g *classic) Clone() games.Game { return &classic{g.clone()} }

// Ways implements [eval.WayCounter]: a way is a line with no enemy mark.
func (g *classic) Ways() (own, other int) {
	return lineSet(g.side(g.turn)).count(), lineSet(g.side(g.turn.Other())).count()
}

// Evaluate implements [games.Evaluator] as e(p).
func (g *classic) Evaluate() games.Score { return eval.Difference(g.Ways()) }
