package connect4

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
)

// line is how many stones in a row win.
const line = 4

// game is what both widths of position offer to the code that reads text.
type game interface {
	games.Game
	moveInColumn(column int) (games.Move, error)
	loadColumns(digits string) bool
	load(b board.Board)
}

// grid is a board's size. It numbers the cells, and reads and writes their names.
type grid struct{ width, height int }

func (g grid) name() string { return fmt.Sprintf("connect4:%dx%d", g.width, g.height) }

func (g grid) stride() int { return g.height + 1 }

func (g grid) cell(col, row int) uint { return uint(col*g.stride() + row) }

func (g grid) square(m games.Move) board.Square {
	return board.Square{Col: int(m) / g.stride(), Row: int(m) % g.stride()}
}

func (g grid) has(col, row int) bool { return col >= 0 && col < g.width && row >= 0 && row < g.height }

// directions are the steps along a line, each towards higher cell numbers.
var directions = [...]board.Square{{Col: 1}, {Col: 1, Row: -1}, {Col: 1, Row: 1}, {Row: 1}}

var discs = []games.Piece{{Name: "red disc", Symbol: 'x'}, {Name: "yellow disc", Symbol: 'o', Owner: games.Second}}

// Board is an upright rack.
func (g grid) Board() games.Board {
	return games.Board{Columns: g.width, Rows: g.height, Pieces: discs, Surface: games.Rack, Colors: [2]games.Color{games.Red, games.Yellow}}
}

// Touches is the cell that the stone falls to.
func (g grid) Touches(m games.Move, buf []int) []int {
	return append(buf, g.square(m).Cell(g.width, g.height))
}

// MoveText is the column's number, from 1.
func (g grid) MoveText(m games.Move) string { return strconv.Itoa(g.square(m).Col + 1) }

// StyledMove names the cell in the Drops style.
func (g grid) StyledMove(m games.Move, style games.Style) string {
	if style == games.Drops {
		return g.square(m).Text(style)
	}
	return g.MoveText(m)
}

// readMove reads a column's number or letter, or the cell that a stone falls to.
func (g grid) readMove(p game, text string) (games.Move, error) {
	if number, err := strconv.ParseUint(text, 10, 16); err == nil {
		return p.moveInColumn(int(number) - 1)
	}
	if len(text) == 1 && 'a' <= text[0]|0x20 && text[0]|0x20 <= 'z' {
		return p.moveInColumn(int(text[0] | 0x20 - 'a'))
	}
	square, err := board.ParseSquare(text, g.width, g.height)
	if err != nil {
		return games.NoMove, fmt.Errorf("not a column from 1 to %d: %w", g.width, err)
	}
	m, err := p.moveInColumn(square.Col)
	if err == nil && g.square(m) != square {
		return games.NoMove, fmt.Errorf("a stone in that column falls to %s", g.square(m))
	}
	return m, err
}

// parse sets p up from a board, or from the columns played.
func (g grid) parse(p game, text string) (games.Game, error) {
	text = strings.TrimSpace(text)
	if strings.Contains(text, "/") {
		b, err := board.Parse(text, g.width, g.height)
		if err == nil {
			err = b.Check(board.Rules{Line: line, Gravity: true})
		}
		if err != nil {
			return nil, err
		}
		p.load(b)
		return p, nil
	}
	if strings.Contains(text, " ") {
		return nil, errors.New("expected a board, or the columns played with no space between them")
	}
	// With ten columns, "110" could be read in two ways.
	if ambiguous(text, g.width) {
		return nil, errors.New(`on this board "1" may begin a two-digit column: write letters, or "moves" and spaces`)
	}
	// Only the last move may end the game. If loadColumns fails, playing finds the cause.
	stacked := max(len(text)-1, 0)
	if !p.loadColumns(text[:stacked]) {
		stacked = 0
		p.loadColumns("")
	}
	// Every character that is accepted is one byte, so i counts them.
	for i, c := range text[stacked:] {
		i += stacked
		column := int(c - '1')
		if letter := c | 0x20; 'a' <= letter && letter <= 'z' {
			column = int(letter - 'a')
		}
		// "d1" is a cell, not two columns.
		if i > 0 && (c > '9') != (text[0] > '9') || column < -1 || column > 'z'-'a' {
			return nil, fmt.Errorf("expected a board or the columns played, but character %d is %q", i+1, c)
		}
		m, err := p.moveInColumn(column)
		if err != nil {
			return nil, fmt.Errorf("move %d: illegal move %q: %w", i+1, string(c), err)
		}
		p.Play(m)
	}
	return p, nil
}

// ambiguous reports whether packed digits hold the number of a column above 9.
func ambiguous(digits string, width int) bool {
	for column := 10; column <= width; column++ {
		if strings.Contains(digits, strconv.Itoa(column)) {
			return true
		}
	}
	return false
}
