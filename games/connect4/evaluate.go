package connect4

import "github.com/boyi-engine/boyi/games"

// What each feature of a side is worth.
const (
	// A line that the other side has not entered: for its first stone, and its second.
	oneInLine = 2
	twoInLine = 5
	// A threat, and on top of that one in a row where zugzwang favours its owner.
	anyThreat      = 22
	zugzwangThreat = 25
	// Two threats, one on the other, cannot both be blocked.
	stackedThreats  = 150
	zugzwangControl = 90
)

// Evaluate weighs open lines and threats, and who will have to play under one.
func (p *position) Evaluate() games.Score {
	theirs := p.filled ^ p.mine
	mine, others := p.lastingThreats()
	worth := p.sideScore(p.mine, theirs, mine, others, p.Turn()) - p.sideScore(theirs, p.mine, others, mine, p.Turn().Other())
	if mine|others != 0 {
		worth += zugzwangControl * p.zugzwangWinner(mine, others)
	}
	return games.Score(worth)
}

// lastingThreats leaves out those that must be blocked at once, or that lie on an enemy's.
func (p *position) lastingThreats() (mine, others bitboard) {
	return p.myThreats &^ (p.theirThreats << 1), p.theirThreats &^ (p.playable() | p.myThreats<<1)
}

func (s *shape) sideScore(own, enemy, ownThreats, enemyThreats bitboard, player games.Player) int {
	open := s.all &^ enemy
	worth := openLines(own, open, s.columnShift-1) + openLines(own, open, s.columnShift) + openLines(own, open, s.columnShift+1)
	if ownThreats == 0 {
		return worth
	}
	first := ownThreats & s.upTo(enemyThreats)
	return worth + anyThreat*ownThreats.count() + zugzwangThreat*(first&s.zugzwang[player&1]).count() + stackedThreats*(first&(ownThreats>>1)).count()
}

// openLines values the lines in one direction that lie within open.
func openLines(own, open bitboard, step uint) int {
	step &= shiftMask
	lines := linesAlong(open, step)
	either, both := own|own>>step, own&(own>>step)
	farEither, farBoth := either>>step>>step, both>>step>>step
	return oneInLine*(lines&(either|farEither)).count() + twoInLine*(lines&(both|farBoth|either&farEither)).count()
}

// zugzwangWinner plays the game out as if no new threat could arise, and returns
// 1 if the mover wins, -1 if the other side does, and otherwise 0.
//
// Both sides fill the cells that are under no threat. Whoever then has to move
// loses, unless there is a threat of their own to give up, at best one whose
// column has an odd number of such cells above it.
func (p *position) zugzwangWinner(mine, others bitboard) int {
	for mine|others != 0 {
		waiting := p.tempoMoves(mine | others)
		own, enemy, winner := mine, others, -1
		if waiting&1 == 1 {
			own, enemy, winner = others, mine, 1
		}
		spare := own &^ enemy & p.upTo(mine|others)
		if spare == 0 {
			return winner
		}
		var given bitboard
		for ; spare != 0; spare &= spare - 1 {
			if given = spare &^ (spare - 1); (p.tempoMoves((mine|others)^given)^waiting)&1 == 1 {
				break
			}
		}
		mine, others = mine&^given, others&^given
	}
	return 0
}

// tempoMoves counts the empty cells up to each column's lowest threat, which
// has the parity of the moves that put no threat in play.
func (p *position) tempoMoves(threats bitboard) int { return (p.upTo(threats) &^ p.filled).count() }
