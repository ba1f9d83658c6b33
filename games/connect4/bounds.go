package connect4

import "github.com/boyi-engine/boyi/games"

func (p *position) Bounds() (lo, hi games.Score) { return p.BoundsFor(0) }

// BoundsFor looks up to three plies ahead, and then asks whether the other side
// can hold the mover off by a pairing strategy (see pairing.go).
func (p *position) BoundsFor(goal games.Score) (lo, hi games.Score) {
	left, playable := p.cells-p.stones, p.playable()
	switch {
	case p.lost:
		return -games.Won, -games.Won
	case playable&p.myThreats != 0:
		return games.WinIn(1), games.WinIn(1)
	case left < 2:
		return 0, 0
	}
	nonLosing := p.nonLosing(playable)
	if nonLosing == 0 {
		return games.LossIn(2), games.LossIn(2)
	}
	lo, hi = -p.mateDistanceBound(4), p.mateDistanceBound(3)
	switch {
	case goal > hi || goal <= lo:
		return lo, hi
	case goal > games.WinIn(5):
		if p.makesDoubleThreat(nonLosing) {
			return hi, hi
		}
		return lo, p.mateDistanceBound(5)
	case playable&p.theirThreats != 0:
		return lo, hi // The move is forced, so the next position will tell.
	}
	if plies := int(games.Won - goal); plies < left-1 {
		if moves := p.movesToWin(playable, (plies+1)/2); 2*moves-1 > plies {
			return lo, p.mateDistanceBound(2*moves - 1)
		}
		if left%2 == 0 {
			return lo, hi // The follow-up was among the strategies that just failed.
		}
	}
	return lo, min(hi, p.againstFollowUp(playable))
}

// mateDistanceBound is the best score for a side that needs at least plies to win.
func (p *position) mateDistanceBound(plies int) games.Score {
	if plies > p.cells-p.stones {
		return 0
	}
	return games.WinIn(plies)
}

// makesDoubleThreat reports whether one of the non-losing moves leaves the other side none.
func (p *position) makesDoubleThreat(nonLosing bitboard) bool {
	for ; nonLosing != 0; nonLosing &= nonLosing - 1 {
		cell := nonLosing &^ (nonLosing - 1)
		filled := p.filled | cell
		if nonLosingAmong((filled+p.bottom)&p.all, p.threatsOf(p.mine|cell)&p.all&^filled) == 0 {
			return true
		}
	}
	return false
}
