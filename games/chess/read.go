package chess

import (
	"errors"
	"fmt"
	"strings"

	"github.com/boyi-engine/boyi/games"
)

var (
	errNotAMove    = errors.New("it is not written like e2e4, e7e8q, Nf3 or O-O")
	errNoCastling  = errors.New("castling on that side is not possible here")
	errNoPromotion = errors.New("it does not say what the pawn becomes")
)

// ReadMove returns the legal move that text names in UCI notation (castling as
// e1g1 or e1h1), SAN or long algebraic notation. It takes the usual liberties:
// 0-0, a missing or needless x, =, + or origin, "e.p.", marks such as !?,
// figurines, and any letter case. A leading b is a file if that gives a legal
// move, and otherwise a bishop.
func (p *Position) ReadMove(text string) (games.Move, error) {
	m, err := p.readMove(strip(make([]byte, 0, longestMove), text))
	switch {
	case err == nil:
		return games.Move(m), nil
	case !p.canMove():
		return games.NoMove, games.ErrGameOver
	default:
		return games.NoMove, err
	}
}

// longestMove is more letters than any move has once stripped.
const longestMove = 8

// strip appends to word the letters of text that say which move is meant. It
// returns nothing if they cannot be a move.
func strip(word []byte, text string) []byte {
	for _, r := range trimMarks(strings.TrimSuffix(strings.TrimSuffix(trimMarks(text), "e.p."), "ep")) {
		switch r {
		case 'x', 'X', ':', '-', '=', '(', ')', '/', '×', '–':
			continue
		case '0', 'o':
			r = 'O'
		}
		if '♔' <= r && r <= '♟' {
			r = rune("KQRBNP"[(r-'♔')%6])
		}
		if r > 'z' || len(word) == longestMove {
			return nil
		}
		word = append(word, byte(r))
	}
	return word
}

// trimMarks is several times faster than strings.TrimRight, which would take a
// third of the time to read a move.
func trimMarks(text string) string {
	for ; text != ""; text = text[:len(text)-1] {
		switch text[len(text)-1] {
		case '+', '#', '!', '?', ' ':
		default:
			return text
		}
	}
	return text
}

// A pattern is what a written move says.
type pattern struct {
	mover     kind // noKind for any
	origins   bitboard
	to        square
	promotion kind
}

func (p *Position) readMove(word []byte) (move, error) {
	if string(word) == "OO" || string(word) == "OOO" {
		return p.findCastling(func(m move) bool { return m.kingside() == (len(word) == 2) })
	}
	var want pattern
	if n := len(word); n > 0 && word[n-1] > '9' {
		if want.promotion = kindNamed(word[n-1]); want.promotion < knight || want.promotion > queen {
			return 0, errNotAMove
		}
		word = word[:n-1]
	}
	if len(word) < 2 {
		return 0, errNotAMove
	}
	prefix, destination := word[:len(word)-2], word[len(word)-2:]
	var ok bool
	if want.to, ok = parseSquare(string(destination)); !ok {
		return 0, errNotAMove
	}
	if len(prefix) == 0 || kindNamed(prefix[0]) == noKind {
		return p.find(want, prefix)
	}
	named := want
	named.mover = kindNamed(prefix[0])
	// A capital B is surely a bishop only where files are in lower case.
	if named.mover != bishop || prefix[0] == 'B' && destination[0] >= 'a' {
		return p.find(named, prefix[1:])
	}
	m, err := p.find(want, prefix)
	// In "b1c3" the b is a file, whatever else could be meant.
	if err != nil && (len(prefix) != 2 || prefix[1] > '9') {
		if m, asBishop := p.find(named, prefix[1:]); asBishop == nil {
			return m, nil
		}
	}
	return m, err
}

func kindNamed(letter byte) kind {
	if letter < 'A' {
		return noKind
	}
	return kind(max(strings.IndexByte(kindLetters, letter&^0x20), 0))
}

// narrow applies the file, the rank or both that origin gives.
func (want *pattern) narrow(origin []byte) bool {
	want.origins = allSquares
	if want.mover == noKind && len(origin) < 2 {
		want.mover = pawn
	}
	if len(origin) > 0 && origin[0]|0x20-'a' < 8 {
		want.origins = fileA << (origin[0] | 0x20 - 'a')
		origin = origin[1:]
	} else if want.mover == pawn {
		want.origins = fileA << want.to.file()
	}
	if len(origin) > 0 && origin[0]-'1' < 8 {
		want.origins &= rank1 << (8 * (origin[0] - '1'))
		origin = origin[1:]
	}
	return len(origin) == 0
}

// find returns the one legal move that fits want and starts on origin.
func (p *Position) find(want pattern, origin []byte) (move, error) {
	if !want.narrow(origin) {
		return 0, errNotAMove
	}
	movers := want.origins & p.pieces(p.turn, want.mover)
	var found move
	for rest := movers; rest != 0; rest &= rest - 1 {
		m := p.moveBetween(rest.first(), want.to).promoting(want.promotion)
		if !p.Legal(games.Move(m)) {
			continue
		}
		if found != 0 {
			return 0, fmt.Errorf("it is ambiguous: the pieces on %v and %v can both go there", found.from(), m.from())
		}
		found = m
	}
	if found != 0 {
		return found, nil
	}
	if len(origin) == 2 && movers == p.pieces(p.turn, king) && want.promotion == noKind {
		far := !kingAttacks(movers.first()).has(want.to) && !movers.has(want.to)
		m, err := p.findCastling(func(m move) bool {
			partner, _ := rookPath(m, p.castling)
			return want.to == partner || want.to == m.to() && far
		})
		if err == nil {
			return m, nil
		}
	}
	return 0, p.whyNot(want, movers)
}

// moveBetween returns the move, legal or not, of the piece on from to to.
func (p *Position) moveBetween(from, to square) move {
	m := newMove(p.board[from], from, to)
	if m.piece().kind() == pawn && to == p.enPassant && to != 0 {
		m |= enPassantFlag
	}
	return m
}

func (p *Position) findCastling(fits func(move) bool) (move, error) {
	var list moveList
	for _, m := range list[:p.generate(&list, quiet, 0)] {
		if mv := move(m); mv&castlingFlag != 0 && fits(mv) {
			return mv, nil
		}
	}
	return 0, errNoCastling
}

// whyNot explains why none of movers can do what want says.
func (p *Position) whyNot(want pattern, movers bitboard) error {
	names := [...]string{"piece", "pawn", "knight", "bishop", "rook", "queen", "king"}
	name := names[want.mover]
	if !want.origins.several() {
		if movers == 0 {
			return fmt.Errorf("%v has no %s on %v", p.turn, name, want.origins.first())
		}
		name = names[p.board[movers.first()].kind()] + " on " + movers.first().String()
	}
	for rest := movers; rest != 0; rest &= rest - 1 {
		switch m := p.moveBetween(rest.first(), want.to); {
		case p.Legal(games.Move(m.promoting(queen))):
			return errNoPromotion
		case p.Legal(games.Move(m)):
			return errors.New("only a pawn that reaches the last rank is promoted")
		}
	}
	if p.InCheck() {
		return fmt.Errorf("%v is in check, and has no %s that can answer it on %v", p.turn, name, want.to)
	}
	return fmt.Errorf("%v has no %s that can go to %v", p.turn, name, want.to)
}
