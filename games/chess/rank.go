package chess

import "github.com/boyi-engine/boyi/games"

// Ranks, on the scale where taking a pawn is 10,000.
const (
	rankPerCentipawn = 100
	checkRank        = 6000
	// dangerRank is per centipawn of a piece that leaves or enters an attack
	// by a lesser one.
	dangerRank = 20
	// underpromotionRank sinks moves that a promotion to a queen nearly always beats.
	underpromotionRank = -60000
)

// fewMoves are too few to repay mapping the attacks.
const fewMoves = 5

// Rank puts noisy moves in order of the material taken, cheapest piece first.
// Among many quiet moves it prefers checks, and fleeing from lesser pieces to
// walking into them.
func (p *Position) Rank(moves []games.Move, ranks []int32) {
	ranks = ranks[:len(moves)]
	for i, m := range moves {
		switch {
		case p.Noisy(m):
			ranks[i] = p.rankNoisy(move(m))
		case len(moves) <= fewMoves:
			ranks[i] = 0
		default:
			p.rankMixed(moves[i:], ranks[i:])
			return
		}
	}
}

func (p *Position) rankNoisy(m move) int32 {
	if m&promotionBits != 0 && m.promotion() != queen {
		return underpromotionRank
	}
	return rankPerCentipawn * (p.capturedValue(m) - int32(m.piece().kind()))
}

// rankMixed ranks moves of any sort, at the price of mapping the attacks.
func (p *Position) rankMixed(moves []games.Move, ranks []int32) {
	them, occupied := p.turn.other(), p.occupied()
	var danger, checks [8]bitboard
	p.needAttacks()
	byPawns := p.pieces(them, pawn).pawnAttacks(them)
	danger[knight], danger[bishop], danger[rook], danger[queen] = byPawns, byPawns, p.belowRook, p.belowQueen

	target := p.kingOf(them)
	checks[pawn], checks[knight] = pawnAttacks(them, target), knightAttacks(target)
	checks[bishop], checks[rook] = bishopAttacks(target, occupied), rookAttacks(target, occupied)
	checks[queen] = checks[bishop] | checks[rook]

	ranks = ranks[:len(moves)]
	for i, m := range moves {
		mv := move(m)
		switch {
		case mv < firstSpecial && p.board[mv.to()] == noPiece:
			k := mv.piece().kind()
			relief := int32(danger[k]>>mv.from()&1) - int32(danger[k]>>mv.to()&1)
			ranks[i] = relief*dangerRank*tradeValues[k] + int32(checks[k]>>mv.to()&1)*checkRank
		case mv&castlingFlag != 0:
			ranks[i] = 0
		default:
			ranks[i] = p.rankNoisy(mv)
		}
	}
}

// Exposures implements [games.Exposer]: whether a move leaves an attacked square, and whether it enters one.
func (p *Position) Exposures(moves []games.Move, exposures []uint8) {
	p.needAttacks()
	attacked, exposures := p.attacked, exposures[:len(moves)]
	for i, m := range moves {
		exposures[i] = uint8(attacked>>move(m).from()&1 | attacked>>move(m).to()&1<<1)
	}
}
