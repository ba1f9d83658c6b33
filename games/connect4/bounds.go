package connect4

import "github.com/boyi-engine/boyi/games"

// Nearer the end than pairingHorizon, a search is quicker than trying each move for a pairing.
const pairingHorizon = 10

func (p *position) Bounds() (lo, hi games.Score) { return p.BoundsFor(1) }

// BoundsFor looks up to three plies ahead, and then asks whether the other side
// can hold the mover off by a pairing strategy (see pairing.go), or a move sets one up.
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
	if hi = min(hi, p.againstPairing(goal, playable)); hi >= goal && min(left, goal.Reach()) >= pairingHorizon {
		lo = max(lo, p.byPairing(goal, nonLosing))
	}
	return lo, hi
}

// byPairing returns a lower bound of goal or more, if one of the non-losing moves
// leaves the other side no move, or lets the mover hold it off by a pairing.
func (p *position) byPairing(goal games.Score, nonLosing bitboard) games.Score {
	mine, filled, before, best := p.mine, p.filled, p.threats, -games.Won
	p.stones++
	for ; nonLosing != 0 && best < goal; nonLosing &= nonLosing - 1 {
		cell := nonLosing &^ (nonLosing - 1)
		p.mine, p.filled = filled^mine, filled|cell
		p.threats = threats{before.theirThreats &^ cell, p.threatsOf(mine|cell) & p.all &^ p.filled}
		if playable := p.playable(); p.nonLosing(playable) == 0 {
			best = games.WinIn(3)
		} else if playable&p.theirThreats == 0 {
			best = (-p.againstPairing(1-goal.Later(), playable)).Earlier()
		}
	}
	p.stones--
	p.mine, p.filled, p.threats = mine, filled, before
	if best < goal {
		return -games.Won
	}
	return best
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
