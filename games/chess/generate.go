package chess

import (
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// A stage selects the moves to generate.
type stage uint8

const (
	noisy stage = 1 << iota
	quiet
)

// Moves appends the legal moves to buf. Draws by rule leave moves legal. It is
// fastest, as are NoisyMoves and QuietMoves, if buf has room for 256 more.
func (p *Position) Moves(buf []games.Move) []games.Move {
	return p.appendMoves(buf, noisy|quiet, ^p.side(p.turn))
}

// NoisyMoves appends the legal captures and promotions to a queen.
func (p *Position) NoisyMoves(buf []games.Move) []games.Move {
	return p.appendMoves(buf, noisy, p.side(p.turn.other()))
}

// QuietMoves appends the legal moves that NoisyMoves leaves out.
func (p *Position) QuietMoves(buf []games.Move) []games.Move {
	p.needAttacks() // The king's moves use the map, and so will ranking.
	return p.appendMoves(buf, quiet, ^p.occupied())
}

// Noisy reports whether the legal move m captures or promotes to a queen.
func (p *Position) Noisy(m games.Move) bool {
	mv := move(m)
	return p.side(p.turn.other()).has(mv.to()) || mv&enPassantFlag != 0 || mv.promotion() == queen
}

func (p *Position) appendMoves(buf []games.Move, st stage, targets bitboard) []games.Move {
	held := len(buf)
	if cap(buf)-held < len(moveList{}) {
		return p.appendCopies(buf, st, targets)
	}
	n := p.generate((*moveList)(buf[held:cap(buf)]), st, targets)
	return buf[:held+int(n)]
}

// appendCopies is appendMoves for a buffer too short to generate into.
func (p *Position) appendCopies(buf []games.Move, st stage, targets bitboard) []games.Move {
	var list moveList
	return append(buf, list[:p.generate(&list, st, targets)]...)
}

// generate fills list with the legal moves of a stage and returns their
// number. Pieces other than pawns go only to targets.
func (p *Position) generate(list *moveList, st stage, targets bitboard) uint8 {
	var n uint8
	home := p.kingOf(p.turn)
	if !p.checkers.several() {
		remedies := p.remedies(home)
		n = p.pawnMoves(list, st, home, remedies)
		n = p.pieceMoves(list, n, targets&remedies)
		if pinned := p.pinned &^ p.pieces(p.turn, pawn); pinned != 0 {
			n = p.pinnedMoves(list, n, home, pinned, targets&remedies)
		}
	}
	steps := kingAttacks(home) & targets
	var partners bitboard
	if st&quiet != 0 && p.checkers == 0 {
		for rest := p.castling & p.pieces(p.turn, rook); rest != 0; rest &= rest - 1 {
			if between[home][rest.first()&63]&p.occupied() == 0 {
				partners |= rest & -rest
			}
		}
	}
	if steps|partners == 0 {
		return n
	}
	return p.kingMoves(list, n, home, steps, partners)
}

// remedies returns where a piece other than the king may land, given at most
// one checker.
func (p *Position) remedies(home square) bitboard {
	if p.checkers == 0 {
		return allSquares
	}
	return p.checkers | between[home&63][p.checkers.first()&63]
}

func (p *Position) pawnMoves(list *moveList, st stage, home square, remedies bitboard) uint8 {
	const lastRanks = rank1 | rank8
	_ = *list // one nil check, instead of one for each move
	var n uint8
	us := p.turn & 1
	mover, lines := pawn.of(us), &reaches[home&63]
	pawns, empty := p.sets[mover], ^p.occupied()
	free := pawns &^ p.pinned
	// A pinned pawn may still go along the line that it shares with its king.
	straight, diagonal, antidiagonal := free|pawns&lines.file, free|pawns&lines.diagonal, free|pawns&lines.antidiagonal
	var single, double bitboard
	if us == white {
		single, diagonal, antidiagonal = straight<<8&empty, diagonal&^fileH<<9, antidiagonal&^fileA<<7
		double = single & (rank1 << 16) << 8
	} else {
		single, diagonal, antidiagonal = straight>>8&empty, diagonal&^fileA>>9, antidiagonal&^fileH>>7
		double = single & (rank8 >> 16) >> 8
	}
	single &= remedies
	up := us.forward()
	if st&noisy != 0 {
		victims := p.side(us.other()) & remedies
		diagonal &= victims
		antidiagonal &= victims
		if (single|diagonal|antidiagonal)&lastRanks != 0 {
			n = list.addPromotions(n, mover, up, single&lastRanks, queen, queen)
			n = list.addPromotions(n, mover, up+us.sign(), diagonal&lastRanks, queen, knight)
			n = list.addPromotions(n, mover, up-us.sign(), antidiagonal&lastRanks, queen, knight)
		}
		n = list.addPawns(n, mover, up+us.sign(), diagonal&^lastRanks)
		n = list.addPawns(n, mover, up-us.sign(), antidiagonal&^lastRanks)
		if p.enPassant != 0 {
			for takers := p.enPassantTakers(p.enPassant); takers != 0; takers &= takers - 1 {
				n = list.add(n, newMove(mover, takers.first(), 0)|enPassantFlag, p.enPassant.bit())
			}
		}
	}
	if st&quiet != 0 {
		n = list.addPawns(n, mover, up, single&^lastRanks)
		n = list.addPawns(n, mover, 2*up, double&empty&remedies)
		n = list.addPromotions(n, mover, up, single&lastRanks, rook, knight)
	}
	return n
}

// enPassantTakers returns the mover's pawns that can legally take on s the
// pawn that has just passed it.
func (p *Position) enPassantTakers(s square) bitboard {
	us, them := p.turn, p.turn.other()
	victim := (s ^ 8).bit()
	var takers bitboard
	for rest := pawnAttacks(them, s) & p.pieces(us, pawn); rest != 0; rest &= rest - 1 {
		taker := rest & -rest
		if p.attackers(them, p.kingOf(us), p.occupied()^taker^victim|s.bit())&^victim == 0 {
			takers |= taker
		}
	}
	return takers
}

// pieceMoves adds the moves of unpinned pieces other than pawns and the king.
func (p *Position) pieceMoves(list *moveList, n uint8, targets bitboard) uint8 {
	_ = *list // one nil check, instead of one for each move
	us, occupied := p.turn&1, p.occupied()
	for rest := p.pieces(us, knight) &^ p.pinned; rest != 0; rest &= rest - 1 {
		from := rest.first()
		n = list.add(n, p.moveFrom(from), knightAttacks(from)&targets)
	}
	// Sliders that their own side boxes in need no lookup.
	open := ^p.side(us)
	aside := open.beside()
	slanted := (p.pieces(us, bishop) | p.pieces(us, queen)) &^ p.pinned & (aside<<8 | aside>>8)
	straight := (p.pieces(us, rook) | p.pieces(us, queen)) &^ p.pinned & (aside | open<<8 | open>>8)
	for ; slanted != 0; slanted &= slanted - 1 {
		from := slanted.first()
		n = list.add(n, p.moveFrom(from), bishopAttacks(from, occupied)&targets)
	}
	for ; straight != 0; straight &= straight - 1 {
		from := straight.first()
		n = list.add(n, p.moveFrom(from), rookAttacks(from, occupied)&targets)
	}
	return n
}

// moveFrom returns a move of the piece on s that lacks only its destination.
func (p *Position) moveFrom(s square) move { return newMove(p.board[s&63], s, 0) }

func (p *Position) pinnedMoves(list *moveList, n uint8, home square, pinned, targets bitboard) uint8 {
	for ; pinned != 0; pinned &= pinned - 1 {
		from := pinned.first() & 63
		n = list.add(n, p.moveFrom(from), attacksOf(p.board[from].kind(), from, p.occupied())&targets&rays[home&63][from])
	}
	return n
}

// kingMoves adds the safe ones of steps, and legal castling with the rooks on
// partners. The rule is that of Chess960, of which the usual one is a case.
func (p *Position) kingMoves(list *moveList, n uint8, home square, steps, partners bitboard) uint8 {
	them, mover := p.turn.other(), newMove(king.of(p.turn), home, 0)
	watched, occupied := steps, p.occupied()^home.bit()
	if partners != 0 {
		watched |= reaches[home&63].rank &^ (fileA | fileH)
	}
	attacked := p.attacked
	if attacked == 0 {
		attacked = p.attackedAmong(watched, occupied)
	}
	n = list.add(n, mover, steps&^attacked)
	for ; partners != 0; partners &= partners - 1 {
		partner := partners.first() & 63
		kingTo, rookTo := home&56+2, home&56+3
		if partner > home {
			kingTo, rookTo = home&56+6, home&56+5
		}
		others, kingPath := occupied^partner.bit(), between[home&63][kingTo&63]|kingTo.bit()
		if (kingPath|between[partner][rookTo&63]|rookTo.bit())&others != 0 || kingPath&attacked != 0 {
			continue
		}
		// The rook may be all that shields the king's new square along the rank.
		if raiders := (p.pieces(them, rook) | p.pieces(them, queen)) & reaches[partner].rank; raiders == 0 || rookAttacks(kingTo, others)&raiders == 0 {
			n = list.add(n, mover|castlingFlag, kingTo.bit())
		}
	}
	return n
}

// attackedAmong returns those of squares that the mover's opponent attacks if
// occupied blocks sliders.
func (p *Position) attackedAmong(squares, occupied bitboard) bitboard {
	them := p.turn&1 ^ 1
	attacked := p.pieces(them, pawn).pawnAttacks(them) | p.pieces(them, knight).knightAttacks() | kingAttacks(p.kingOf(them))
	queens := p.pieces(them, queen)
	for rest := p.pieces(them, bishop) | queens; rest != 0; rest &= rest - 1 {
		if s := rest.first(); reaches[s&63].slanted&squares != 0 {
			attacked |= bishopAttacks(s, occupied)
		}
	}
	for rest := p.pieces(them, rook) | queens; rest != 0; rest &= rest - 1 {
		if s := rest.first(); reaches[s&63].straight&squares != 0 {
			attacked |= rookAttacks(s, occupied)
		}
	}
	return attacked & squares
}

// Legal reports whether m, which may be any value, is a legal move.
func (p *Position) Legal(m games.Move) bool {
	mv, us := move(m), p.turn
	from, to, mover := mv.from(), mv.to(), mv.piece()
	if p.board[from] != mover || !p.side(us).has(from) {
		return false
	}
	if mv >= firstSpecial {
		var list moveList
		return slices.Contains(list[:p.generate(&list, noisy|quiet, 0)], m)
	}
	occupied := p.occupied()
	var reached bitboard
	switch mover.kind() {
	case king:
		return (kingAttacks(from) &^ p.side(us)).has(to) && p.attackers(us.other(), to, occupied^from.bit()) == 0
	case pawn:
		reached = from.bit().shifted(us.forward()) &^ occupied
		reached |= (reached & us.rank(2)).shifted(us.forward()) &^ occupied
		reached = (reached | pawnAttacks(us, from)&occupied) &^ (rank1 | rank8)
	default:
		reached = attacksOf(mover.kind(), from, occupied)
	}
	home := p.kingOf(us)
	if p.pinned.has(from) {
		reached &= rays[home][from]
	}
	return (reached & p.remedies(home) &^ p.side(us)).has(to) && !p.checkers.several()
}
