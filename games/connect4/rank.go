package connect4

import "github.com/boyi-engine/boyi/games"

// Rank prefers moves that make threats.
func (p *position) Rank(moves []games.Move, ranks []int32) {
	ranks = ranks[:len(moves)]
	useful := p.all &^ (p.theirThreats << 1)
	for i, m := range moves {
		cell := cellAt(uint(m))
		filled := p.filled | cell
		threats := p.threatsOf(p.mine|cell) & useful &^ filled
		playable := (filled + p.bottom) & p.all
		ranks[i] = int32(threats.count()*30+(threats&playable).count()*40+(threats&(playable<<1)).count()*15) + p.centrality[m&shiftMask]
	}
}
