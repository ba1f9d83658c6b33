package chess

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/boyi-engine/boyi/games"
)

// maxCounter bounds a FEN's move counters, far above the longest possible game.
const maxCounter = 1_000_000

// ParseFEN returns the position that a FEN of 4 to 6 fields describes. Castling
// rights may be written as in X-FEN or Shredder-FEN. Rights to castle or to
// capture en passant that cannot exist are dropped. The error names what is
// malformed, or what makes the position impossible.
func ParseFEN(fen string) (*Position, error) {
	prepareTables()
	p := new(Position)
	if err := p.readFields(fen); err != nil {
		return nil, fmt.Errorf("bad FEN: %w", err)
	}
	return p, nil
}

func (p *Position) readFields(fen string) error {
	fields, n := [6]string{4: "0", 5: "1"}, 0
	for field := range strings.FieldsSeq(fen) {
		if n == len(fields) {
			return fmt.Errorf("%.20q follows the sixth and last field", field)
		}
		fields[n] = field
		n++
	}
	if n < 4 {
		return fmt.Errorf("it needs 4 to 6 fields (board, turn, castling, en passant, two counters), not %d", n)
	}
	if err := p.readBoard(fields[0]); err != nil {
		return err
	}
	if err := p.readTurn(fields[1]); err != nil {
		return err
	}
	if err := p.checkMaterial(); err != nil {
		return err
	}
	p.findChecks()
	if err := p.checkChecks(); err != nil {
		return err
	}
	if err := p.readCastling(fields[2]); err != nil {
		return err
	}
	if err := p.readEnPassant(fields[3]); err != nil {
		return err
	}
	return p.readCounters(fields[4], fields[5])
}

func (p *Position) readBoard(text string) error {
	if ranks := strings.Count(text, "/") + 1; ranks != 8 {
		return fmt.Errorf("the board needs 8 ranks, not %d", ranks)
	}
	rank := 7
	for row := range strings.SplitSeq(text, "/") {
		file := 0
		for _, letter := range row {
			if '1' <= letter && letter <= '8' {
				file += int(letter - '0')
				continue
			}
			pc := strings.IndexRune(pieceLetters, letter)
			if pc <= 0 {
				return fmt.Errorf("%q on rank %d is not a piece or a count from 1 to 8", letter, rank+1)
			}
			if file < 8 {
				p.put(piece(pc), squareAt(file, rank))
			}
			file++
		}
		if file != 8 {
			return fmt.Errorf("rank %d needs 8 squares, not %d", rank+1, file)
		}
		rank--
	}
	return nil
}

func (p *Position) readTurn(text string) error {
	switch text {
	case "w", "W":
	case "b", "B":
		p.turn = black
		p.key ^= turnKey
	default:
		return fmt.Errorf("the side to move is w or b, not %.20q", text)
	}
	return nil
}

func (p *Position) checkMaterial() error {
	for c := range color(2) {
		if kings := p.pieces(c, king).count(); kings != 1 {
			return fmt.Errorf("%v has %d kings", c, kings)
		}
		if pawns := p.pieces(c, pawn).count(); pawns > 8 {
			return fmt.Errorf("%v has %d pawns", c, pawns)
		}
		if pieces := p.side(c).count(); pieces > 16 {
			return fmt.Errorf("%v has too many pieces: %d", c, pieces)
		}
	}
	if stray := p.both(pawn) & (rank1 | rank8); stray != 0 {
		return fmt.Errorf("a pawn stands on %v, on an end rank", stray.first())
	}
	return nil
}

func (p *Position) checkChecks() error {
	waiting := p.turn.other()
	switch {
	case kingAttacks(p.kingOf(white))&p.both(king) != 0:
		return errors.New("the kings stand next to each other, so both are in check")
	case p.attackers(p.turn, p.kingOf(waiting), p.occupied()) != 0:
		return fmt.Errorf("%v is in check but not to move", waiting)
	case p.checkers.count() > 2:
		return fmt.Errorf("no move can have put %v in check from these %d pieces at once", p.turn, p.checkers.count())
	}
	return nil
}

func (p *Position) readCastling(text string) error {
	if text == "-" {
		return nil
	}
	var castling, orthodox bitboard
	stale := false
	for _, letter := range text {
		c := white
		if unicode.IsLower(letter) {
			c = black
		}
		home := p.kingOf(c)
		rooks := p.pieces(c, rook) & c.rank(0)
		wing, lower := home.bit()-1, letter|0x20
		var partner square
		switch {
		case lower == 'k':
			partner = (rooks &^ wing).last()
		case lower == 'q':
			partner = (rooks & wing).first()
		case 'a' <= lower && lower <= 'h':
			partner = squareAt(int(lower-'a'), 0).seenBy(c)
		default:
			return fmt.Errorf("castling rights are -, or KQkq or rook files, not %.20q", text)
		}
		if partner > home {
			wing = ^wing &^ home.bit()
		}
		switch {
		case !(c.rank(0) &^ (fileA | fileH)).has(home), partner > 63 || !rooks.has(partner):
			stale = true
			continue
		case castling&c.rank(0)&wing != 0:
			return fmt.Errorf("castling right %c: %v already has one on that side", letter, c)
		case home.file() == 4 && (fileA | fileH).has(partner):
			orthodox |= home.bit() | partner.bit()
		}
		castling |= home.bit() | partner.bit()
	}
	// In a field that was never updated, what looks like a Chess960 right is a
	// king that has castled.
	if stale {
		castling = orthodox
	}
	p.setCastling(castling)
	return nil
}

func (p *Position) readEnPassant(text string) error {
	if text == "-" {
		return nil
	}
	s, ok := parseSquare(text)
	if !ok {
		return fmt.Errorf("the en passant field is - or a square, not %.20q", text)
	}
	them := p.turn.other()
	crossed := s.bit() | s.plus(p.turn.forward()).bit()
	if them.rank(2).has(s) && p.pieces(them, pawn).has(s^8) && crossed&p.occupied() == 0 {
		p.offerEnPassant(s)
	}
	return nil
}

func parseSquare(text string) (s square, ok bool) {
	if len(text) != 2 {
		return 0, false
	}
	file, rank := text[0]|0x20-'a', text[1]-'1'
	return squareAt(int(file), int(rank)), file < 8 && rank < 8
}

func (p *Position) readCounters(clockText, moveText string) error {
	clock, err := strconv.Atoi(clockText)
	if err != nil || clock < 0 || clock > maxCounter {
		return fmt.Errorf("the halfmove clock is a number from 0 to %d, not %.20q", maxCounter, clockText)
	}
	number, err := strconv.Atoi(moveText)
	if err != nil || number < 0 || number > maxCounter {
		return fmt.Errorf("the move number is a number from 0 to %d, not %.20q", maxCounter, moveText)
	}
	p.clock = int32(clock)
	p.startPly = 2*max(number-1, 0) + int(p.turn)
	return nil
}

// MoveNumber returns the number of the move to be played, as in a FEN.
func (p *Position) MoveNumber() int { return (p.startPly+len(p.history))/2 + 1 }

// PositionText returns the FEN. It names an en passant square only if the
// capture is legal, and a castling rook by its file only if another stands
// further out (X-FEN).
func (p *Position) PositionText() string { return p.StyledPosition(games.Plain) }

// StyledPosition returns Shredder-FEN, which names all castling rooks by file,
// for [games.Chess960], and otherwise PositionText.
func (p *Position) StyledPosition(style games.Style) string {
	text := p.appendBoard(make([]byte, 0, 96))
	text = append(text, ' ', "wb"[p.turn], ' ')
	text = append(p.appendCastling(text, style == games.Chess960), ' ')
	if p.enPassant == 0 {
		text = append(text, '-')
	} else {
		text = p.enPassant.appendTo(text)
	}
	text = strconv.AppendInt(append(text, ' '), int64(p.clock), 10)
	text = strconv.AppendInt(append(text, ' '), int64(p.MoveNumber()), 10)
	return string(text)
}

func (p *Position) appendBoard(text []byte) []byte {
	for rank := 7; rank >= 0; rank-- {
		for file := range 8 {
			switch pc := p.board[squareAt(file, rank)]; {
			case pc != noPiece:
				text = append(text, pieceLetters[pc])
			case file > 0 && text[len(text)-1] < '8':
				text[len(text)-1]++
			default:
				text = append(text, '1')
			}
		}
		text = append(text, '/')
	}
	return text[:len(text)-1]
}

func (p *Position) appendCastling(text []byte, byFile bool) []byte {
	if p.castling == 0 {
		return append(text, '-')
	}
	for c := range color(2) {
		home, rooks := p.kingOf(c), p.pieces(c, rook)&c.rank(0)
		for rest := p.castling & rooks; rest != 0; rest &^= rest.last().bit() {
			partner := rest.last()
			letter := 'A' + byte(partner.file())
			switch {
			case byFile:
			case partner > home && partner == rooks.last():
				letter = 'K'
			case partner < home && partner == rooks.first():
				letter = 'Q'
			}
			text = append(text, letter|byte(c)<<5)
		}
	}
	return text
}

// Diagram draws the board from White's side, with White in capitals.
func (p *Position) Diagram() string {
	var text []byte
	for rank := 7; rank >= 0; rank-- {
		text = append(text, '1'+byte(rank))
		for file := range 8 {
			text = append(text, ' ', pieceLetters[p.board[squareAt(file, rank)]])
		}
		text = append(text, '\n')
	}
	return string(text) + "  a b c d e f g h\n"
}
