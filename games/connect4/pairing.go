package connect4

import "github.com/boyi-engine/boyi/games"

// The rules in this file rest on one argument, which joins Allis's claimeven,
// baseinverse, aftereven and odd threat.
//
// The waiting side splits the empty cells into pairs, and answers a move in one
// cell of a pair with the other. Two kinds of pair can always be answered:
//
//   - a cell and the one above it;
//   - two playable cells, called spares, whose columns are paired upwards from
//     the cell above them.
//
// So the mover gets at most the spares and the lower cells, and only lines
// within those and the stones already placed can win. A column ends early at a
// threat of the waiting side that is an upper cell: who plays under it loses.
// Nor can a line win if the answers below it complete one of the waiting side's.
//
// The mover has no threat to play and none to block when these rules are used.

// againstPairing returns an upper bound, from the pairings that could keep the mover below goal.
func (p *position) againstPairing(goal games.Score, playable bitboard) games.Score {
	left := p.cells - p.stones
	if plies := int(games.Won - goal); plies < left-1 {
		if moves := p.movesToWin(playable, (plies+1)/2); 2*moves-1 > plies {
			return p.mateDistanceBound(2*moves - 1)
		}
		if left%2 == 0 {
			return games.Won // The follow-up was among the strategies that just failed.
		}
	}
	if left%2 == 0 {
		return p.againstFollowUp(goal, playable, p.claimEven)
	}
	// One cell too many is left, unless a column ends at a threat of the other parity.
	for odd := p.theirThreats &^ p.claimEven; odd != 0; odd &= odd - 1 {
		if bound := p.againstFollowUp(min(goal, 0), playable, p.claimEven^p.column[odd.lowest()&shiftMask]); bound < 0 {
			return bound
		}
	}
	if goal <= 0 || p.hasLine(p.all&^(p.filled^p.mine)) {
		return games.Won
	}
	return 0
}

// againstFollowUp returns an upper bound below goal, or else Won, from pairing off all
// the empty cells. The playable cells of rows are an even number of spares, and its
// other empty cells are the upper ones. The mover then runs out of other moves, so
// any line of upper cells is completed.
func (p *position) againstFollowUp(goal games.Score, playable, rows bitboard) games.Score {
	upper := rows &^ (p.filled | playable)
	ends := p.theirThreats & upper
	reach := p.upTo(ends) &^ p.filled
	var bound games.Score
	if ends != 0 {
		// Of the last pairs under several threats, only one is played.
		bound = games.LossIn(reach.count() - 2*((ends&reach).count()-1))
	} else if p.hasLine(p.filled ^ p.mine | upper) {
		bound = games.LossIn(reach.count())
	}
	if bound >= goal || p.movesToLine(reach&^upper, upper, playable&rows, p.cells-1) < p.cells {
		return games.Won
	}
	return bound
}

// movesToWin returns a number of moves that the mover cannot win in fewer than.
// It gives up once that is sure to be no more than enough.
func (p *position) movesToWin(playable bitboard, enough int) int {
	odd := playable & p.claimEven
	moves := p.movesAgainstPairs(playable, odd, enough)
	if moves <= enough && odd&^p.top != 0 {
		moves = p.movesAgainstPairs(playable, odd&p.top, enough)
	}
	return moves
}

// movesAgainstPairs is movesToWin for one choice of spares, which are playable
// cells in columns with an odd number of empty cells.
//
// In the other odd columns the top cell stays unpaired. Once the mover takes
// it, the waiting side must break a pair, and the next move may win.
func (p *position) movesAgainstPairs(playable, spares bitboard, enough int) int {
	unpaired := playable & p.claimEven &^ spares
	if spares.count()%2 == 1 {
		swap := p.highest(unpaired)
		if swap == 0 {
			swap = p.safestUnpaired(spares)
		}
		spares, unpaired = spares^swap, unpaired^swap
	}
	upper := (p.claimEven ^ p.from(unpaired)) &^ (p.filled | playable)
	ends := p.theirThreats & upper
	reach := p.upTo(ends) &^ (p.filled | upper)

	least := p.cells
	if unpaired &^= p.under(ends); unpaired != 0 {
		least = (p.from(p.highest(unpaired)).count()+1)/2 + 1
	}
	if least <= enough {
		return least
	}
	return min(least, p.movesToLine(reach, upper, spares, enough))
}

// movesToLine returns a number of moves that the mover needs for a line within its
// stones and reach, or the number of cells if it can make none. It gives up once
// that is no more than enough.
func (p *position) movesToLine(reach, upper, spares bitboard, enough int) int {
	least, theirs := p.cells, p.filled^p.mine
	var paired, pair bitboard
	for direction, step := range p.steps {
		for starts := linesAlong(p.mine|reach, step); starts != 0; starts &= starts - 1 {
			l := &p.lines[direction&3][starts.lowest()&shiftMask]
			// One move in a spare may uncover two columns.
			moves := (l.support & reach).count() - (l.support&spares).count()/2
			both, answers := l.cells&spares, l.support&upper
			switch {
			case pair != 0 && both&pair == pair:
				// A line that needs two spares is dead if they are a pair.
			case moves > enough:
				least = min(least, moves)
			case answers&(answers-1) != 0 && p.hasLine(theirs|answers):
				// So is one that lies above a line of answers.
			default:
				if both &^= paired; both&(both-1) == 0 {
					return moves
				}
				rest := both & (both - 1)
				pair = both &^ (rest & (rest - 1))
				paired |= pair
			}
		}
	}
	return least
}

// safestUnpaired picks the spare whose column takes the mover longest to fill.
func (p *position) safestUnpaired(spares bitboard) bitboard {
	cells := spares & p.under(p.theirThreats&^p.claimEven)
	for row := p.bottom; cells == 0; row <<= 1 {
		cells = spares & row
	}
	return cells &^ (cells - 1)
}
