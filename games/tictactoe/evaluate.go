package tictactoe

import "github.com/boyi-engine/boyi/games"

// What an open line is worth, by the stones that it needs. The mover's lines
// are a tempo ahead. An empty line is open to both sides, and counts for neither.
var (
	moverWeights    = [...]int{1: 2000, 2: 90, 3: 36, 4: 6, 5: 1}
	opponentWeights = [...]int{1: 100, 2: 60, 3: 24, 4: 5, 5: 1}
)

// Evaluate implements [games.Evaluator]: e(p) with each way weighted by how
// near it is to complete.
func (g *mnk) Evaluate() games.Score {
	const most = int(games.MaxEval) / 2
	worth := 0
	for need := 1; need < g.k; need++ {
		level := min(need, len(moverWeights)-1)
		worth += moverWeights[level]*g.open(g.turn, need).count() - opponentWeights[level]*g.open(g.turn.Other(), need).count()
	}
	return games.Score(min(max(worth, -most), most))
}
