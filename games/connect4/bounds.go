package connect4

import "github.com/boyi-engine/boyi/games"

// Bounds looks two plies ahead, and then asks whether the other side can hold
// the mover off by rote.
func (p *position) Bounds() (lo, hi games.Score) {
	left, playable := p.cells-p.stones, p.playable()
	switch {
	case p.lost:
		return -games.Won, -games.Won
	case playable&p.myThreats != 0:
		return games.WinIn(1), games.WinIn(1)
	case left < 2:
		return 0, 0
	case p.safe(playable) == 0:
		return games.LossIn(2), games.LossIn(2)
	}
	lo, hi = games.LossIn(4), games.WinIn(3)
	if left < 4 {
		lo = 0
	}
	if left < 3 {
		return lo, 0
	}
	if playable&p.theirThreats != 0 {
		return lo, hi
	}
	if left%2 == 0 {
		return lo, min(hi, p.followUp(playable, 0))
	}
	for odd := p.theirThreats &^ p.claimed; odd != 0; odd &= odd - 1 {
		if bound := p.followUp(playable, odd&^(odd-1)); bound < 0 {
			return lo, bound
		}
	}
	if open := p.all &^ (p.filled ^ p.mine); p.slantedLines(open)|linesAlong(open, 1) == 0 {
		hi = 0
	}
	return lo, hi
}

func (p *position) followUp(playable, odd bitboard) games.Score {
	claimed := p.claimed
	if odd != 0 {
		claimed ^= p.column[odd.lowest()&shiftMask]
	}
	claimed &^= p.filled | playable
	reach := p.upTo(p.theirThreats&claimed) &^ p.filled
	if open := p.mine | reach&^claimed; p.slantedLines(open)|linesAlong(open, 1) != 0 {
		return games.Won
	}
	if p.theirThreats&claimed != 0 || p.slantedLines(p.filled^p.mine|claimed) != 0 {
		return games.LossIn(reach.count())
	}
	return 0
}
