package pgn

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/boyi-engine/boyi/internal/format/lines"
	"github.com/boyi-engine/boyi/internal/format/textio"
)

// maxMoveNumber keeps a wild move number from overflowing.
const maxMoveNumber = 1 << 20

// parser builds one game from lines. After a fault it stores nothing more, and
// only looks for the game's end.
type parser struct {
	game *Game
	err  *Error
	// open holds the main line, then each variation that is not closed yet.
	open []*Variation
	// comment gathers a comment that opened on commentLine, unless that is 0.
	comment     []string
	commentLine int

	line, size                           int
	afterBlank, inMoves, numbered, ended bool
	// startsLine is set for a line's first token, and fromZero after move number 0.
	startsLine, fromZero bool
	last                 tokenKind
}

// tokenKind tells a number that stands for a move from one that counts moves.
type tokenKind uint8

const (
	otherToken tokenKind = iota
	dottedNumber
	bareNumber
)

func newParser() *parser {
	g := &Game{}
	return &parser{game: g, open: []*Variation{&g.Variation}}
}

func (p *parser) begin() {
	if p.game.Line == 0 {
		p.game.Line = p.line
	}
}

func (p *parser) fail(line int, cause error) {
	p.begin()
	if p.err == nil {
		p.err = &Error{line, cause}
	}
}

// feed reads a line, and returns the part of it that belongs to the next game.
func (p *parser) feed(line lines.Line) (rest string) {
	p.line = line.Number
	if err := line.Err(); err != nil {
		p.fail(p.line, err)
		p.inMoves = true
	}
	if p.size += len(line.Text); p.size > MaxGameBytes && p.err == nil {
		p.fail(p.line, fmt.Errorf("the game is longer than the limit of %d bytes", MaxGameBytes))
	}
	if p.game.NotUTF8 == 0 && !utf8.ValidString(line.Text) {
		p.game.NotUTF8 = p.line
	}
	text := strings.TrimSpace(line.Text)
	switch {
	case text == "":
		p.afterBlank = true
		return ""
	case p.commentLine > 0 && p.afterBlank && StartsWithTag(text):
		p.ended = true
		return text
	case p.commentLine == 0 && (text[0] == '%' || text == "```"):
		return ""
	}
	for p.startsLine = true; text != "" && !p.ended; p.startsLine = false {
		text = strings.TrimLeftFunc(p.token(text), isBlank)
		p.afterBlank = false
	}
	if note, after, closed := strings.Cut(text, "}"); closed && p.game.Result != "" && text[0] == '{' {
		p.addComment(note[1:])
		return after
	}
	return text
}

// token reads what text starts with and returns the rest.
func (p *parser) token(text string) string {
	if p.commentLine > 0 {
		return p.continueComment(text)
	}
	switch text[0] {
	case '[':
		return p.tag(text)
	case '{':
		p.commentLine = p.line
		return p.continueComment(text[1:])
	case ';':
		p.addComment(text[1:])
		return ""
	case '(':
		p.openVariation()
	case ')':
		p.closeVariation()
	case '}', ']':
		p.fail(p.line, fmt.Errorf("%q closes nothing", text[:1]))
	case '*':
		p.word(Unfinished)
	case '.', ',':
	case '"':
		return p.quotedMove(text)
	case '$':
		digits, rest := textio.CutDigits(text[1:])
		if nag, err := strconv.ParseUint(digits, 10, 8); err != nil {
			p.fail(p.line, fmt.Errorf("%.12q is not an annotation from $0 to $255", "$"+digits))
		} else {
			p.addNAG(uint8(nag))
		}
		return rest
	default:
		return p.numberOrWord(text)
	}
	return text[1:]
}

func (p *parser) numberOrWord(text string) string {
	if rest := strings.TrimLeftFunc(text, isBlank); rest != text {
		return rest
	}
	digits, dotted := textio.CutDigits(text)
	if rest := strings.TrimLeft(dotted, ".…"); rest != dotted {
		second := len(dotted)-len(rest) > 1 || strings.HasPrefix(strings.TrimSpace(rest), ".")
		if digits == "1" && !second && p.startsOver() {
			p.ended = true
			return text
		}
		p.moveNumber(digits, second)
		return rest
	}
	if result := spacedResult(text); result != "" {
		p.word(strings.ReplaceAll(result, " ", ""))
		return text[len(result):]
	}
	end := wordEnd(text)
	p.word(text[:end])
	return text[end:]
}

// startsOver reports whether "1." begins a new game, after one that lacks its
// result. It may also follow move 0, or number the second move like the first.
func (p *parser) startsOver() bool {
	if len(p.open) > 1 || len(p.game.Moves) == 0 || p.fromZero {
		return false
	}
	if len(p.game.Tags) > 0 {
		return p.afterBlank || p.startsLine && len(p.game.Moves) > 1
	}
	return p.startsLine || len(p.game.Moves) > 1
}

func (p *parser) moveNumber(digits string, second bool) {
	p.begin()
	p.inMoves, p.numbered, p.last = true, true, dottedNumber
	if digits != "" {
		p.fromZero = digits == "0"
	}
	if n, err := strconv.Atoi(digits); err == nil && n > 0 && n < maxMoveNumber && len(p.game.Moves) == 0 {
		if p.game.FirstPly = 2 * (n - 1); second {
			p.game.FirstPly++
		}
	}
}

func (p *parser) word(word string) {
	p.begin()
	p.inMoves = true
	if result := ResultOf(word); result != "" {
		// Some annotators end a variation with the result of the game that it quotes.
		if len(p.open) == 1 {
			p.game.Result, p.ended = result, true
		}
		return
	}
	if nag := glyph(word); nag != 0 {
		p.addNAG(nag)
		return
	}
	move, before := moveOf(word), p.last
	// A number may go without its period before a move that is no number.
	if current := p.open[len(p.open)-1]; before == bareNumber && len(current.Moves) > 0 && IsChessMove(move) {
		current.Moves = current.Moves[:len(current.Moves)-1]
	}
	if p.addMove(move); before != dottedNumber && move != "" && isNumber(Move{Text: move}) {
		p.last = bareNumber
	}
}

func (p *parser) quotedMove(text string) (rest string) {
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil {
		p.fail(p.line, fmt.Errorf("%.40q has no closing quote", text))
		return text[1:]
	}
	p.begin()
	p.inMoves = true
	move, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it.
	p.addMove(move)
	return text[len(quoted):]
}

func (p *parser) addMove(text string) {
	p.last = otherToken
	if current := p.open[len(p.open)-1]; text != "" && p.err == nil {
		current.Moves = append(current.Moves, Move{Text: text, Line: p.line})
	}
}

func (p *parser) lastMove() *Move {
	if moves := p.open[len(p.open)-1].Moves; len(moves) > 0 {
		return &moves[len(moves)-1]
	}
	return nil
}

func (p *parser) addNAG(nag uint8) {
	if m := p.lastMove(); m != nil && p.err == nil {
		m.NAGs = append(m.NAGs, nag)
	}
}

func (p *parser) continueComment(text string) string {
	part, rest, closed := strings.Cut(text, "}")
	if p.err == nil {
		p.comment = append(p.comment, part)
	}
	if closed {
		p.addComment(strings.Join(p.comment, " "))
		p.comment, p.commentLine = p.comment[:0], 0
	}
	return rest
}

func (p *parser) addComment(text string) {
	if text = strings.TrimSpace(text); text == "" || p.err != nil {
		return
	}
	if m := p.lastMove(); m != nil {
		m.Comments = append(m.Comments, text)
		return
	}
	current := p.open[len(p.open)-1]
	current.Comments = append(current.Comments, text)
}

func (p *parser) openVariation() {
	p.inMoves, p.last = true, otherToken
	switch m := p.lastMove(); {
	case p.err != nil:
	case m == nil:
		p.fail(p.line, errors.New("a variation comes before any move"))
	case len(p.open) > MaxNesting:
		p.fail(p.line, fmt.Errorf("variations nest deeper than the limit of %d", MaxNesting))
	default:
		m.Variations = append(m.Variations, Variation{})
		p.open = append(p.open, &m.Variations[len(m.Variations)-1])
	}
}

func (p *parser) closeVariation() {
	if len(p.open) == 1 {
		p.fail(p.line, errors.New(`")" closes nothing`))
		return
	}
	p.open, p.last = p.open[:len(p.open)-1], otherToken
}

func (p *parser) finish() (*Game, error) {
	if p.commentLine > 0 {
		p.fail(p.commentLine, errors.New(`the comment that opens here has no "}"`))
	}
	if len(p.open) > 1 {
		parent := p.open[len(p.open)-2].Moves
		p.fail(parent[len(parent)-1].Line, errors.New(`the variation that opens here has no ")"`))
	}
	g := p.game
	if g.Result == "" {
		if g.Result = ResultOf(g.Tag("Result")); g.Result == "" {
			g.Result = Unfinished
		}
	}
	// The standard lets move numbers go without periods, but some games' moves
	// are numbers: those games' records have periods, or nothing but numbers.
	if !p.numbered && len(g.Moves) > 1 && isNumber(g.Moves[0]) && !isNumber(g.Moves[1]) {
		dropNumbers(&g.Variation)
	}
	if p.err != nil {
		return g, p.err
	}
	return g, nil
}

func isNumber(m Move) bool {
	_, rest := textio.CutDigits(m.Text)
	return rest == ""
}

func dropNumbers(v *Variation) {
	v.Moves = slices.DeleteFunc(v.Moves, isNumber)
	for _, m := range v.Moves {
		for i := range m.Variations {
			dropNumbers(&m.Variations[i])
		}
	}
}
