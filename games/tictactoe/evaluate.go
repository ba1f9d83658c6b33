package tictactoe

import "github.com/boyi-engine/boyi/games"

// What an open line is worth, by the stones that it needs. The mover's lines
// are a tempo ahead. An empty line is open to both sides, and counts for neither.
var (
	moverWorth  = [...]int{1: 2000, 2: 90, 3: 36, 4: 6, 5: 1}
	waiterWorth = [...]int{1: 100, 2: 60, 3: 24, 4: 5, 5: 1}
)

// Evaluate implements [games.Evaluator]: e(p) with each way weighted by how
// near it is to complete.
func (g *mnk) Evaluate() games.Score {
	const most = int(games.MaxEval) / 2
	worth := 0
	for need := 1; need < g.k; need++ {
		level := min(need, len(moverWorth)-1)
		worth += moverWorth[level]*g.open(g.turn, need).count() - waiterWorth[level]*g.open(g.turn.Other(), need).count()
	}
	return games.Score(min(max(worth, -most), most))
}

// What a cell gains in rank from each open line through it, by the stones that
// the line needs.
var (
	attackRank  = [...]int32{1: 1 << 22, 2: 24000, 3: 12000, 4: 3000, 5: 700}
	defenceRank = [...]int32{1: 1 << 18, 2: 20000, 3: 9000, 4: 2400, 5: 600}
)

// Rank implements [games.Ranker]: first the cells on which the most lines
// advance or close, and the ones nearest to complete.
func (g *mnk) Rank(moves []games.Move, ranks []int32) {
	const most = 1 << 24
	weights := g.scratch.weights[:g.cells]
	clear(weights)
	for need := 1; need < g.k; need++ {
		level := min(need, len(attackRank)-1)
		g.spread(g.open(g.turn, need), attackRank[level], weights)
		g.spread(g.open(g.turn.Other(), need), defenceRank[level], weights)
	}
	empty, emptyRank := g.open(g.turn, g.k), attackRank[min(g.k, len(attackRank)-1)]
	for i, m := range moves {
		count, _, _ := g.linesThrough(m, empty)
		ranks[i] = min(weights[m]+int32(count)*emptyRank, most)
	}
}
