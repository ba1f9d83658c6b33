package chess

import (
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// GivesCheck reports whether the legal move m checks, directly or by discovery.
// It misses the checks of castling, and those that en passant uncovers.
func (p *Position) GivesCheck(m games.Move) bool {
	mv, them := move(m), p.turn.other()
	target, k := p.kingOf(them), max(mv.piece().kind(), mv.promotion())
	if r := &reaches[target]; (r.straight | r.slanted).has(mv.from()) && mv&castlingFlag == 0 {
		occupied := p.occupied()&^mv.from().bit() | mv.to().bit()
		for snipers := p.snipers(p.turn, target) &^ mv.from().bit(); snipers != 0; snipers &= snipers - 1 {
			if between[target][snipers.first()&63]&occupied == 0 {
				return true
			}
		}
	}
	// A piece checks if one like it on the king's square would attack it.
	blockers := between[target][mv.to()] & p.occupied() &^ mv.from().bit()
	return ^reaches[target].of[k.of(them)&15]&mv.to().bit()|blockers == 0
}

// QuietChecks appends those of QuietMoves for which GivesCheck is true.
func (p *Position) QuietChecks(buf []games.Move) []games.Move {
	us, them, occupied := p.turn, p.turn.other(), p.occupied()
	target := p.kingOf(them)
	for snipers := p.snipers(us, target); snipers != 0; snipers &= snipers - 1 {
		// Discovered checks are rare enough to be picked from all quiet moves.
		if shield := between[target][snipers.first()&63] & occupied; !shield.several() && shield&p.side(us) != 0 {
			first := len(buf)
			buf = p.QuietMoves(buf)
			return buf[:first+len(slices.DeleteFunc(buf[first:], func(m games.Move) bool { return !p.GivesCheck(m) }))]
		}
	}
	// A slider that moves along its line to the king would be checking already,
	// so lifting the mover off the board opens no new squares.
	slanted, straight := bishopAttacks(target, occupied)&^occupied, rookAttacks(target, occupied)&^occupied
	squares := [8]bitboard{
		knight: knightAttacks(target) &^ occupied, bishop: slanted, rook: straight, queen: slanted | straight,
	}
	for rest := p.officers(us); rest != 0; rest &= rest - 1 {
		from := rest.first() & 63
		mover := p.board[from]
		for to := attacksOf(mover.kind(), from, occupied) & squares[mover.kind()]; to != 0; to &= to - 1 {
			buf = p.appendIfCheck(buf, newMove(mover, from, to.first()))
		}
	}
	// Pawns that are a step or two from attacking the king, or one from promoting.
	near := pawnAttacks(them, target).shifted(them.forward())
	near |= near.shifted(them.forward())&us.rank(1) | us.rank(6)
	for rest := p.pieces(us, pawn) & near; rest != 0; rest &= rest - 1 {
		from := rest.first()
		advance := newMove(pawn.of(us), from, from.plus(us.forward())&63)
		switch from.seenBy(us).rank() {
		case 6:
			for k := rook; k >= knight; k-- {
				buf = p.appendIfCheck(buf, advance.promoting(k))
			}
			continue
		case 1:
			buf = p.appendIfCheck(buf, newMove(pawn.of(us), from, from.plus(2*us.forward())))
		}
		buf = p.appendIfCheck(buf, advance)
	}
	return buf
}

func (p *Position) appendIfCheck(buf []games.Move, m move) []games.Move {
	if p.GivesCheck(games.Move(m)) && p.Legal(games.Move(m)) {
		return append(buf, games.Move(m))
	}
	return buf
}
