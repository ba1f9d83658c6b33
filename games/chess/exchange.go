package chess

import "github.com/boyi-engine/boyi/games"

// tradeValues are the customary worths by kind, which suit trades better than
// fitted ones: a knight for a bishop is even.
var tradeValues = [8]int32{pawn: 100, knight: 325, bishop: 325, rook: 500, queen: 975}

// capturedValue returns the material that m wins before any reply. It is not for castling.
func (p *Position) capturedValue(m move) int32 {
	switch taken := tradeValues[p.board[m.to()].kind()]; {
	case m < firstSpecial:
		return taken
	case m&enPassantFlag != 0:
		return tradeValues[pawn]
	default:
		return taken + tradeValues[m.promotion()] - tradeValues[pawn]
	}
}

// Gains reports whether the legal move m nets at least threshold once both
// sides have made the recaptures on its square that pay, cheapest piece first.
// It ignores pins, and promotions after the first move.
func (p *Position) Gains(m games.Move, threshold games.Score) bool {
	mv := move(m)
	if mv&castlingFlag != 0 {
		return threshold <= 0
	}
	// surplus is by how much the side that captured last beats its goal if the
	// trade stops here.
	surplus := p.capturedValue(mv) - int32(threshold)
	if surplus < 0 {
		return false
	}
	exposed := max(mv.piece().kind(), mv.promotion())
	if surplus >= tradeValues[exposed] {
		return true
	}
	// No recapture is possible on a square that is not attacked, unless the move uncovers it.
	if p.attacked != 0 && mv < firstSpecial && p.attacked&(mv.from().bit()|mv.to().bit()) == 0 {
		return true
	}

	to, occupied := mv.to(), p.occupied()^mv.from().bit()
	if pawnAttacks(p.turn, to)&p.pieces(p.turn.other(), pawn) != 0 && surplus+tradeValues[pawn] < tradeValues[exposed] {
		return false
	}
	if mv&enPassantFlag != 0 {
		occupied ^= mv.passedPawn().bit()
	}
	slanted, straight := p.both(bishop)|p.both(queen), p.both(rook)|p.both(queen)
	leapers := pawnAttacks(black, to)&p.pieces(white, pawn) | pawnAttacks(white, to)&p.pieces(black, pawn) |
		knightAttacks(to)&p.both(knight) | kingAttacks(to)&p.both(king)
	// Each side in turn is behind, and must recapture to change that.
	behind := p.turn.other()
	for surplus < tradeValues[exposed&7] {
		attackers := (leapers | bishopAttacks(to, occupied)&slanted | rookAttacks(to, occupied)&straight) & occupied
		own := attackers & p.side(behind)
		if own == 0 {
			break
		}
		surplus = tradeValues[exposed&7] - surplus - 1
		for exposed = pawn; own&p.pieces(behind, exposed) == 0; {
			exposed++
		}
		if exposed == king && attackers != own {
			break
		}
		own &= p.pieces(behind, exposed)
		occupied ^= own & -own
		behind = behind.other()
	}
	return behind != p.turn
}

// Victim implements [games.Capturer]: the kind of piece on m's destination.
func (p *Position) Victim(m games.Move) uint8 { return uint8(p.board[move(m).to()].kind()) }
