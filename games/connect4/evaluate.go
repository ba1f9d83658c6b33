package connect4

import "github.com/boyi-engine/boyi/games"

// What a side's prospects are worth.
const (
	// A line that the other side has not entered, by the stones in it.
	oneInLine = 2
	twoInLine = 7
	// A threat, and on top of that one that zugzwang will hand to its owner,
	// with no enemy threat below it.
	anyThreat      = 22
	zugzwangThreat = 70
	// Two threats, one on the other, cannot both be blocked.
	stackedThreats = 150
	// The first player's zugzwang threat outweighs the second's in another column.
	firstPlayerEdge = 50
)

// Evaluate weighs open lines, and threats by who will have to play beneath them.
func (p *position) Evaluate() games.Score {
	theirs, turn := p.filled^p.mine, p.Turn()
	return games.Score(p.prospects(p.mine, theirs, p.myThreats, p.theirThreats, turn) -
		p.prospects(theirs, p.mine, p.theirThreats&^p.playable(), p.myThreats, turn.Other()))
}

func (s *shape) prospects(own, enemy, ownThreats, enemyThreats bitboard, player games.Player) int {
	open := s.all &^ enemy
	worth := openLines(own, open, s.across-1) + openLines(own, open, s.across) + openLines(own, open, s.across+1)
	if ownThreats == 0 {
		return worth
	}
	first := ownThreats & s.upTo(enemyThreats)
	worth += anyThreat*(ownThreats&^(enemyThreats<<1)).count() + stackedThreats*(first&(ownThreats>>1)).count()
	if decisive := first & s.zugzwang[player&1]; decisive != 0 {
		worth += zugzwangThreat + anyThreat*(decisive.count()-1)
		if player == games.First {
			worth += firstPlayerEdge
		}
	}
	return worth
}

// openLines values the lines in one direction that lie within open.
func openLines(own, open bitboard, step uint) int {
	step &= shiftMask
	lines := linesAlong(open, step)
	either, both := own|own>>step, own&(own>>step)
	farEither, farBoth := either>>step>>step, both>>step>>step
	return oneInLine*(lines&(either|farEither)).count() + (twoInLine-oneInLine)*(lines&(both|farBoth|either&farEither)).count()
}
