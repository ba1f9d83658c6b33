package connect4

import (
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/connect4/internal/c4order"
)

// Ranks beyond what a blend gives.
const (
	doubleThreatRank = 1 << 22
	winRank          = 1 << 23
)

// role is the side to move, plus 2 if the goal is a win.
func (p *position) role(goal games.Score) int {
	if goal > 0 {
		return p.stones&1 + 2
	}
	return p.stones & 1
}

// rankByFeatures sets ranks to the blend of each move's features. The masks are the
// cells where the mover, or the other side, would make a threat. If kinds is not
// empty, it gets each move's kind for the network.
func (p *position) rankByFeatures(moves []games.Move, ranks []int32, blend *c4order.Blend, myMakers, theirMakers bitboard, kinds []c4order.Move) {
	ranks = ranks[:len(moves)]
	empty, playable := p.all&^p.filled, p.playable()
	fresh, favoured := empty&^(p.myThreats|p.theirThreats<<1), p.zugzwang[p.stones&1]
	for i, m := range moves {
		at := uint(m) & shiftMask
		cell := cellAt(at)
		rank := p.centrality[at]*blend[c4order.Lines] + p.row[at]*blend[c4order.Row] +
			p.claimEven.has(at)*blend[c4order.Claimed] + p.top.has(at)*blend[c4order.Top] +
			theirMakers.has(at)*blend[c4order.Blocks] + (theirMakers>>1).has(at)*blend[c4order.OpensTheirs] +
			(myMakers>>1).has(at)*blend[c4order.OpensMine] + p.myThreats.has(at)*winRank
		kind := 0
		if (myMakers|p.myThreats>>1)&cell != 0 {
			threats := p.threatsOf(p.mine|cell) & empty &^ cell
			next := playable ^ cell | cell<<1&p.all
			made := threats & fresh
			good, other := (made & favoured).count(), (made &^ favoured).count()
			forcing, spoils := (made & next).count(), (p.myThreats >> 1).has(at)
			rank += int32(good)*blend[c4order.ZugzwangThreats] + int32(other)*blend[c4order.OtherThreats] +
				int32(forcing)*blend[c4order.ForcingThreats] + spoils*blend[c4order.Spoils] +
				int32((made&(next<<1)).count())*blend[c4order.NearThreats] +
				int32((made&(threats<<1|threats>>1)).count())*blend[c4order.StackedThreats] +
				int32((made&^p.upTo(p.theirThreats)).count())*blend[c4order.ShadowedThreats]
			kind = min(good, 2) + 3*min(other, 2) + 9*min(forcing+2*int(spoils), 2)
			if nonLosingAmong(next, threats) == 0 {
				rank, kind = rank+doubleThreatRank, 27
			}
		}
		ranks[i] = rank
		if i < len(kinds) {
			kinds[i].KindRow += uint16(kind)
		}
	}
}

// threatMakers returns the open cells where own would make a threat.
func (s *shape) threatMakers(own, open bitboard) bitboard {
	return (twoInLines(own, open, s.columnShift-1) | twoInLines(own, open, s.columnShift) | twoInLines(own, open, s.columnShift+1) |
		own<<1&(own<<2)&open&(open>>1)) &^ own
}

// twoInLines returns the cells of the lines within open that hold two of own.
func twoInLines(own, open bitboard, step uint) bitboard {
	step &= shiftMask
	twice := 2 * step & shiftMask
	either, both, pairs := own|own>>step, own&(own>>step), open&(open>>step)
	return cellsOfLines(pairs&(pairs>>twice)&(both|both>>twice|either&(either>>twice)), step)
}

// cellsOfLines returns the cells of the lines that start on starts.
func cellsOfLines(starts bitboard, step uint) bitboard {
	starts |= starts << (step & shiftMask)
	return starts | starts<<(2*step&shiftMask)
}

// rankWithoutNetwork is Rank where the network does not apply or does not pay.
func (p *position) rankWithoutNetwork(moves []games.Move, ranks []int32, blend *c4order.Blend) {
	theirs := p.filled ^ p.mine
	p.rankByFeatures(moves, ranks, blend, p.threatMakers(p.mine, p.all&^theirs), p.threatMakers(theirs, p.all&^p.mine), nil)
}
