package tictactoe

import "github.com/boyi-engine/boyi/games"

// Bounds implements [games.Bounder].
func (g *mnk) Bounds() (lo, hi games.Score) {
	if outcome := g.Outcome(); outcome != games.Ongoing {
		return outcome.Score(), outcome.Score()
	}
	// Against a defender who blocks fours, a win comes two plies after a fork.
	soonestWin, soonestLoss := 5, 6
	switch t := g.analyse(); {
	case t.threatLevel == winsNow:
		return games.WinIn(1), games.WinIn(1)
	case t.threatLevel == losesNext:
		return games.LossIn(2), games.LossIn(2)
	case t.threatLevel == forks:
		return games.WinIn(3), games.WinIn(3)
	case t.threatLevel == mustBlock:
		soonestWin, soonestLoss = 3, 4
	case t.threatLevel == mustDefend && t.count == 0:
		if g.open(g.turn, 2).empty() {
			return games.LossIn(4), games.LossIn(4)
		}
		soonestLoss = 4
	}
	if g.roomy() {
		return games.LossIn(soonestLoss), games.WinIn(soonestWin)
	}
	if stones, ok := g.stonesToWin(g.turn, (g.left+1)/2); ok {
		hi = games.WinIn(max(soonestWin, 2*stones-1))
	}
	if stones, ok := g.stonesToWin(g.turn.Other(), g.left/2); ok {
		lo = games.LossIn(max(soonestLoss, 2*stones))
	}
	return lo, hi
}

// roomy reports that so much of a gomoku board is free that the arguments from
// a lack of room would find nothing.
func (g *grid) roomy() bool { return g.left > 100 && g.isGomoku() }

// stonesToWin returns the fewest stones with which p completes a line. It
// returns false if p, who has that many moves left, cannot force a line at all.
//
// The argument is Erdős and Selfridge's. Let a line that needs n stones weigh
// 2⁻ⁿ, and a cell what its lines weigh. A stone of p adds its cell's weight to
// the total, and a defending stone takes its cell's weight off. So the total
// never rises over a defending move on the heaviest cell and p's reply. A
// complete line weighs 1: if the total is less with the defender to move, p
// never completes one. That a defender may win first only helps.
func (g *mnk) stonesToWin(p games.Player, moves int) (stones int, ok bool) {
	// A line that needs more stones than p has moves counts for nothing.
	deepest := min(g.k, moves)
	whole, total := int32(1)<<deepest, int32(0)
	for need := 1; need <= deepest && total < whole; need++ {
		lines := g.open(p, need).count()
		if stones == 0 && lines > 0 {
			stones = need
		}
		total += int32(lines) << (deepest - need)
	}
	if total >= whole || 2*total < whole || p != g.turn {
		return stones, total >= whole
	}
	// p moves first, and the total rises by at most the heaviest cell's weight.
	weights := g.scratch.weights[:g.cells]
	clear(weights)
	for need := stones; need <= deepest; need++ {
		g.addLineWeight(g.open(p, need), whole>>need, weights)
	}
	for c, weight := range weights {
		if total+weight >= whole && g.free.has(cell(c)) {
			return stones, true
		}
	}
	return stones, false
}

// addLineWeight adds weight to every cell, free or not, of every one of the lines.
func (g *geometry) addLineWeight(lines lineSet, weight int32, weights []int32) {
	for line := range lines.all {
		for _, c := range g.cellsOf(line) {
			weights[c] += weight
		}
	}
}
