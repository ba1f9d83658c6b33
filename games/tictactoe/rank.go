package tictactoe

import (
	"math/bits"

	"github.com/boyi-engine/boyi/games"
)

// What a cell gains in rank from each open line through it, by the stones that
// the line needs.
var (
	attackRank  = [...]int32{1: 1 << 22, 2: 24000, 3: 12000, 4: 3000, 5: 700}
	defenceRank = [...]int32{1: 1 << 18, 2: 20000, 3: 9000, 4: 2400, 5: 600}
)

// fewMoves are quicker to weigh one by one than by a pass over every open line.
const fewMoves = 12

// Rank implements [games.Ranker]: first the cells on which the most lines
// advance or close, and the ones nearest to complete; then the central ones.
func (g *mnk) Rank(moves []games.Move, ranks []int32) {
	const most = 1 << 24
	weights := g.scratch.weights[:g.cells]
	if len(moves) <= fewMoves {
		for _, m := range moves {
			weights[m] = g.cellWeight(m)
		}
	} else {
		g.cellWeights(weights)
	}
	// An empty line is open to both sides, and counts once.
	empty, emptyRank := g.open(g.turn, g.k), attackRank[min(g.k, len(attackRank)-1)]
	for i, m := range moves {
		rank := weights[m] - g.centreDistance[m]
		for _, t := range g.lineMasks[m] {
			rank += emptyRank * int32(bits.OnesCount64(empty[t.word]&t.through))
		}
		ranks[i] = min(rank, most)
	}
}

// cellWeight returns c's rank from the open lines that hold a stone.
func (g *grid) cellWeight(c cell) (weight int32) {
	for need := 1; need < g.k; need++ {
		level, own, other := min(need, len(attackRank)-1), g.open(g.turn, need), g.open(g.turn.Other(), need)
		for _, t := range g.lineMasks[c] {
			weight += attackRank[level]*int32(bits.OnesCount64(own[t.word]&t.through)) +
				defenceRank[level]*int32(bits.OnesCount64(other[t.word]&t.through))
		}
	}
	return weight
}

// cellWeights is cellWeight for every cell.
func (g *grid) cellWeights(weights []int32) {
	clear(weights)
	for need := 1; need < g.k; need++ {
		level := min(need, len(attackRank)-1)
		g.addLineWeight(g.open(g.turn, need), attackRank[level], weights)
		g.addLineWeight(g.open(g.turn.Other(), need), defenceRank[level], weights)
	}
}
