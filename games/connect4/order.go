package connect4

import (
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/connect4/internal/c4order"
)

// Rank is the order for a search with no goal but a draw.
func (p *position) Rank(moves []games.Move, ranks []int32)     { p.RankFor(0, moves, ranks) }
func (p *positionWide) Rank(moves []games.Move, ranks []int32) { p.RankFor(0, moves, ranks) }

// RankFor blends each move's features and, on the usual board, the network's opinion.
func (p *position) RankFor(goal games.Score, moves []games.Move, ranks []int32) {
	if p.network == nil {
		p.network = c4order.Fitted()
	}
	if p.horizon(goal) < c4order.MinHorizon || p.grid != (grid{Width, Height}) || len(moves) > Width {
		p.rankWithoutNetwork(moves, ranks, &p.network.Blends[p.role(goal)])
		return
	}
	var in c4order.Input
	var described [Width]c4order.Move
	blend := &p.network.Blends[c4order.Roles+p.role(goal)]
	p.describe(goal, &in, moves, described[:len(moves)], ranks, blend)
	p.network.Rank(&in, described[:len(moves)])
	for i := range moves {
		ranks[i] += int32(int64(described[i].Rank) * int64(blend[c4order.Opinion]) / c4order.OpinionScale)
	}
}

// RankFor blends each move's features.
func (p *positionWide) RankFor(goal games.Score, moves []games.Move, ranks []int32) {
	p.rankWithoutNetwork(moves, ranks, &c4order.Fitted().Blends[p.role(goal)])
}

// horizon is how far goal looks ahead.
func (p *position) horizon(goal games.Score) int {
	return min(p.cells-p.stones, goal.Reach())
}

// describe puts the position, its goal and moves in the network's terms, and
// ranks the moves by their other features on the way.
func (p *position) describe(goal games.Score, in *c4order.Input, moves []games.Move, described []c4order.Move, ranks []int32, blend *c4order.Blend) {
	turn, theirs := p.stones&1, p.filled^p.mine
	myMakers, theirMakers := p.threatMakers(p.mine, p.all&^theirs), p.threatMakers(theirs, p.all&^p.mine)
	in.Role, in.Horizon, in.Left = p.role(goal), p.horizon(goal), p.cells-p.stones
	in.Planes[0] = uint64(p.rawKey + p.bottom)
	in.Planes[1+turn], in.Planes[2-turn] = uint64(p.myThreats), uint64(p.theirThreats)
	in.Planes[3+turn], in.Planes[4-turn] = uint64(myMakers), uint64(theirMakers)
	for i, m := range moves {
		described[i] = in.Move(int(m))
	}
	p.rankByFeatures(moves, ranks, blend, myMakers, theirMakers, described)
}

// Describe is for the program that fits the network. It fills in and described
// as RankFor does on the usual board.
func (p *position) Describe(goal games.Score, in *c4order.Input, moves []games.Move, described []c4order.Move) {
	p.describe(goal, in, moves, described[:len(moves)], make([]int32, len(moves)), new(c4order.Blend))
}

// RankWith is for the same program. It replaces the built-in weights.
func (p *position) RankWith(network *c4order.Network) { p.network = network }
