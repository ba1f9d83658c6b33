package chess

import "github.com/boyi-engine/boyi/games"

// MoveText returns the legal move m as UCI writes it: "e2e4", "e7e8q", "e1g1".
// Castling from squares that only Chess960 allows is written as the king
// taking its rook, since the king's own move could be mistaken for another.
func (p *Position) MoveText(m games.Move) string { return p.StyledMove(m, games.Plain) }

// StyledMove returns the legal move m in SAN for [games.Algebraic], with all
// castling as the king taking its rook for [games.Chess960], and otherwise as
// MoveText does.
func (p *Position) StyledMove(m games.Move, style games.Style) string {
	mv := move(m)
	text := make([]byte, 0, 8)
	if style == games.Algebraic {
		return string(p.appendCheck(p.appendSAN(text, mv), m))
	}
	to := mv.to()
	if mv&castlingFlag != 0 {
		partner, _ := rookPath(mv, p.castling)
		if style == games.Chess960 || mv.from().file() != 4 || !(fileA | fileH).has(partner) {
			to = partner
		}
	}
	text = to.appendTo(mv.from().appendTo(text))
	if k := mv.promotion(); k != noKind {
		text = append(text, pieceLetters[k.of(black)])
	}
	return string(text)
}

// NeededStyle implements [games.StyleNeeder]. It is [games.Chess960] if a right
// to castle rests on squares that the usual start does not give.
func (p *Position) NeededStyle() games.Style {
	const fileE = fileA << 4
	if p.castling&^(p.both(king)&fileE|p.both(rook)&(fileA|fileH)) != 0 {
		return games.Chess960
	}
	return games.Plain
}

func (p *Position) appendSAN(text []byte, m move) []byte {
	if m&castlingFlag != 0 {
		if m.kingside() {
			return append(text, "O-O"...)
		}
		return append(text, "O-O-O"...)
	}
	k, from, to := m.piece().kind(), m.from(), m.to()
	capture := p.board[to] != noPiece || m&enPassantFlag != 0
	if k != pawn {
		text = p.appendOrigin(append(text, kindLetters[k]), m)
	} else if capture {
		text = append(text, 'a'+byte(from.file()))
	}
	if capture {
		text = append(text, 'x')
	}
	text = to.appendTo(text)
	if m.promotion() != noKind {
		text = append(text, '=', kindLetters[m.promotion()])
	}
	return text
}

// appendOrigin appends as much of m's origin as tells it from the legal moves
// of like pieces to the same square.
func (p *Position) appendOrigin(text []byte, m move) []byte {
	from, to, mover := m.from(), m.to(), m.piece()
	var rivals bitboard
	for rest := attacksOf(mover.kind(), to, p.occupied()) & p.sets[mover] &^ from.bit(); rest != 0; rest &= rest - 1 {
		if p.Legal(games.Move(newMove(mover, rest.first(), to))) {
			rivals |= rest & -rest
		}
	}
	switch {
	case rivals == 0:
		return text
	case rivals&reaches[from].file == 0:
		return append(text, 'a'+byte(from.file()))
	case rivals&reaches[from].rank == 0:
		return append(text, '1'+byte(from.rank()))
	default:
		return from.appendTo(text)
	}
}

func (p *Position) appendCheck(text []byte, m games.Move) []byte {
	p.Play(m)
	defer p.Undo(m)
	switch {
	case !p.InCheck():
		return text
	case p.canMove():
		return append(text, '+')
	default:
		return append(text, '#')
	}
}
