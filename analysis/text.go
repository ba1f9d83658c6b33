package analysis

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/pgn"
)

// The table is written as results arrive, so its widths are fixed, and the
// columns of any length come last.
const (
	lineWidth   = 7
	moveWidth   = 7
	scoreWidth  = 7
	resultWidth = 6
	depthWidth  = 5
	nodesWidth  = 11
	msWidth     = 7
	checkWidth  = 5
	labelWidth  = 16
	lossWidth   = 5
)

// padding is as long as the widest cell and its gap.
const padding = "                  "

// cells appends the cells of a table's row, each followed by two spaces.
type cells []byte

func (c cells) left(width int, text string) cells {
	return append(append(c, text...), padding[:max(width-utf8.RuneCountInString(text), 0)+2]...)
}

func (c cells) right(width int, text string) cells {
	return append(append(append(c, padding[:max(width-utf8.RuneCountInString(text), 0)]...), text...), "  "...)
}

func (c cells) number(width int, n int64) cells {
	var digits [20]byte
	return c.right(width, string(strconv.AppendInt(digits[:0], n, 10)))
}

func (c cells) score(l Line) cells {
	var score [16]byte
	return c.right(scoreWidth, string(appendScore(score[:0], l)))
}

func (c cells) value(l Line) cells { return c.score(l).left(resultWidth, provedText(l)) }

// firstValue writes the value of mover's line for the first player.
func (c cells) firstValue(l Line, mover games.Player) cells {
	l = l.forFirst(mover)
	proved := provedText(l)
	switch l.Proved {
	case games.Win:
		proved = pgn.FirstWins
	case games.Loss:
		proved = pgn.SecondWins
	}
	return c.score(l).left(resultWidth, proved)
}

// moves writes a line that starts at ply, with move numbers if the game has them.
func (c cells) moves(l Line, numbered bool, ply int) cells {
	for i, name := range l.Names {
		if numbered && (i == 0 || (ply+i)%2 == 0) {
			c = append(append(c, pgn.MoveNumber(ply+i)...), ' ')
		}
		c = append(append(c, name...), ' ')
	}
	return c
}

func (c cells) end() []byte {
	for len(c) > 0 && c[len(c)-1] == ' ' {
		c = c[:len(c)-1]
	}
	return append(c, '\n')
}

// printable keeps a user's text from breaking a line or steering a terminal.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) || c == 0xFFFE || c == 0xFFFF {
			return ' '
		}
		return c
	}, text)
}

// names writes what tells a record apart, besides its line.
func (c cells) names(r *Record) cells {
	for _, name := range [...]string{r.File, r.ID} {
		if name != "" {
			c = append(append(append(c, '['), printable(name)...), "] "...)
		}
	}
	return c
}

func (e encoder) appendText(buf []byte, t *task) []byte {
	if t.Review != nil {
		return appendReview(buf, &t.Record, t.rules.Numbered)
	}
	if t.startsTable {
		c := cells(buf).right(lineWidth, "line").left(moveWidth, "best").right(scoreWidth, "score").left(resultWidth, "proved")
		c = c.right(depthWidth, "depth").right(nodesWidth, "nodes").right(msWidth, "ms")
		buf = e.check(c, "check").left(0, "position  ->  best line").end()
	}
	c := cells(buf).number(lineWidth, int64(t.Line))
	if t.Err != nil {
		return c.names(&t.Record).left(0, "error: "+printable(t.Err.Error())).end()
	}
	best, ply := t.Lines[0], 0
	if t.rules.Numbered {
		ply = pgn.Ply(t.setup.Game)
	}
	c = c.left(moveWidth, cmp.Or(best.First(), "-")).value(best)
	c = c.number(depthWidth, int64(t.Depth)).number(nodesWidth, t.Nodes).number(msWidth, t.Elapsed.Milliseconds())
	c = e.check(c, t.Check.verdict()).names(&t.Record).left(0, printable(t.Position))
	if len(best.Names) > 0 {
		c = c.left(0, "->").moves(best, t.rules.Numbered, ply)
	}
	if t.Check.Expected != "" && !t.Check.Passed {
		c = c.left(0, " (expected "+printable(t.Check.Expected)+")")
	}
	buf = c.end()
	for _, l := range t.Lines[1:] {
		c = cells(buf).right(lineWidth, "").left(moveWidth, l.First()).value(l)
		c = c.right(depthWidth, "").right(nodesWidth, "").right(msWidth, "")
		buf = e.check(c, "").left(0, "->").moves(l, t.rules.Numbered, ply).end()
	}
	return buf
}

func (e encoder) check(c cells, verdict string) cells {
	if e.checked {
		return c.left(checkWidth, verdict)
	}
	return c
}

func (r *Review) title() string {
	return printable(fmt.Sprintf("%s - %s  %s", r.Players[games.First], r.Players[games.Second], r.Outcome))
}

func appendReview(buf []byte, record *Record, numbered bool) []byte {
	r := record.Review
	buf = cells(buf).left(0, fmt.Sprintf("line %d:", record.Line)).names(record).left(0, r.title()).left(0, "(scores for "+printable(r.Players[games.First])+")").end()
	c := cells(buf).left(labelWidth, "move").right(scoreWidth, "score").left(resultWidth, "proved")
	buf = c.left(moveWidth, "best").right(scoreWidth, "score").left(resultWidth, "proved").right(lossWidth, "loss").end()
	for i := range r.Steps {
		s := &r.Steps[i]
		best := s.Lines[0]
		switch c = cells(buf); {
		case s.Played != nil:
			c = c.left(labelWidth, s.label()).firstValue(*s.Played, s.Mover).left(moveWidth, best.First()).firstValue(best, s.Mover)
			c = c.right(lossWidth, tenths(s.Loss()))
		case s.Move == "" && len(best.Moves) == 0:
			continue
		case s.Move == "":
			c = c.left(labelWidth, "next").right(scoreWidth, "").left(resultWidth, "").left(moveWidth, best.First()).firstValue(best, s.Mover)
		default:
			c = c.left(labelWidth, s.label())
		}
		if fault := s.fault(); fault != "" {
			c = c.left(0, fault+"; better:").moves(best, numbered, s.Ply)
		}
		buf = c.end()
	}
	for player, name := range r.Players {
		count := func(j Judgement, many string) string {
			return counted(int64(r.Count(games.Player(player), j)), j.String(), many)
		}
		buf = fmt.Appendf(buf, "%s: %s, %s, %s", printable(name), count(Inaccuracy, "inaccuracies"), count(Mistake, "mistakes"), count(Blunder, "blunders"))
		if a := r.Accuracy(games.Player(player)); a.Moves > 0 {
			buf = fmt.Appendf(buf, "; accuracy %.0f%%, average loss %.0f", a.Percent, a.AverageLoss)
		}
		buf = append(buf, '\n')
	}
	if verdict := r.verdict(); verdict != "" {
		buf = append(append(buf, verdict...), '\n')
	}
	return append(buf, '\n')
}
