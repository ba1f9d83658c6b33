package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/boardview"
)

const (
	gold      shade = 178
	winning   shade = 71
	check     shade = 167
	darkCheck shade = 66
	seeds     shade = 230
)

// A surface has a colour for its cells, for what marks the empty ones, and for
// the cells of the last move.
type surface struct{ paper, ink, last shade }

var surfaces = map[games.Surface]surface{
	games.Checks: {109, 109, 143}, games.Lines: {137, 237, 179}, games.Felt: {29, 235, 106}, games.Rack: {26, 18, 39}, games.Pits: {94, 180, 130},
}

// Grey tiles set off black pieces, and dark ones all others.
var greyTiles, darkTiles = surface{244, 237, 143}, surface{235, 245, 240}

var inks = map[games.Color]shade{games.Black: 16, games.White: 231, games.Red: 196, games.Yellow: 226, games.Blue: 33, games.Orange: 214}

// U+FE0E keeps the pawn from being drawn as an emoji.
var glyphs = map[games.Figure]string{
	"": "●", games.Disc: "●", games.Cross: "X", games.Ring: "O",
	games.Pawn: "♟\ufe0e", games.Knight: "♞", games.Bishop: "♝", games.Rook: "♜", games.Queen: "♛", games.King: "♚",
}

// The directions in which lines leave a cell.
const (
	leftward = 1 << iota
	rightward
	upward
	downward
)

// crossings is indexed by those directions.
var crossings = []rune(" ───│┘└┴│┐┌┬│┤├┼")

// gridPicture draws a board in text.
type gridPicture struct {
	boardview.Grid
	color, flipped bool
	// width is that of every cell, and margin that of the rows' names.
	width, margin int
	arms          []uint8
}

func newGridPicture(grid boardview.Grid, color, flipped bool) *gridPicture {
	p := &gridPicture{Grid: grid, color: color, flipped: flipped, width: 3, margin: len(fmt.Sprint(grid.Rows))}
	for cell := range grid.Cells {
		p.width = max(p.width, utf8.RuneCountInString(grid.Text(cell))+2)
	}
	for _, name := range grid.Names {
		p.width = max(p.width, utf8.RuneCountInString(name)+1)
	}
	if p.hexagonal() {
		p.width += p.width % 2 // Rows are half a cell apart.
	}
	p.arms = make([]uint8, len(grid.Cells))
	if grid.Surface == games.Lines && !p.hexagonal() {
		p.ruleLines()
	}
	return p
}

func (p *gridPicture) hexagonal() bool { return p.Shape == games.Hexagons }

// ruleLines lays the links that run along a row or a column.
func (p *gridPicture) ruleLines() {
	links := p.Links
	if links == nil && p.color {
		for row := range p.Rows {
			links = append(links, [2]int{row * p.Columns, (row+1)*p.Columns - 1})
		}
		for column := range p.Columns {
			links = append(links, [2]int{column, (p.Rows-1)*p.Columns + column})
		}
	}
	for _, link := range links {
		from, to := p.seen(link[0]), p.seen(link[1])
		from, to = min(from, to), max(from, to)
		step, out, in := 1, uint8(rightward), uint8(leftward)
		if from/p.Columns != to/p.Columns {
			step, out, in = p.Columns, downward, upward
		}
		for at := from; from >= 0 && to < len(p.arms) && (to-from)%step == 0 && at < to; at += step {
			p.arms[at] |= out
			p.arms[at+step] |= in
		}
	}
}

// seen returns the place at which a cell is drawn, or the cell drawn at a place.
func (p *gridPicture) seen(cell int) int {
	if p.flipped {
		return len(p.Cells) - 1 - cell
	}
	return cell
}

func (p *gridPicture) String() string {
	var b strings.Builder
	line := func(row int, label, cells string) {
		indent := 0
		if p.hexagonal() {
			indent = row * p.width / 2
		}
		b.WriteString(strings.TrimRight(fmt.Sprintf("%*s %s", indent+p.margin, label, cells), " ") + "\n")
	}
	side := p.border(games.Second, 1)
	pad := strings.Repeat(" ", min(len(side), 1))
	columnNames := pad + p.across(0, func(at int) string { return p.centred(p.ColumnName(p.seen(at)%p.Columns), " ", " ") })
	if p.Names == nil && p.RowsFromTop {
		line(0, "", columnNames)
	}
	if side != "" {
		line(0, "", pad+p.border(games.First, p.Columns*p.width))
	}
	for row := range p.Rows {
		label := ""
		if p.Names == nil && p.Surface != games.Rack {
			label = p.RowName(p.seen(row*p.Columns) / p.Columns)
		}
		line(row, label, side+p.across(row, p.cell)+side)
		if p.Names != nil {
			line(row, "", pad+p.across(row, func(at int) string { return p.centred(p.Names[p.seen(at)], " ", " ") }))
		}
	}
	if side != "" {
		line(p.Rows-1, "", pad+p.border(games.First, p.Columns*p.width))
	}
	if p.Names == nil && !p.RowsFromTop {
		line(p.Rows-1, "", columnNames)
	}
	return b.String() + p.legend()
}

func (p *gridPicture) across(row int, draw func(at int) string) string {
	var b strings.Builder
	for column := range p.Columns {
		b.WriteString(draw(row*p.Columns + column))
	}
	return b.String()
}

// border returns a strip of a player's colour, if the board has such.
func (p *gridPicture) border(owner games.Player, length int) string {
	if !p.Borders || !p.color {
		return ""
	}
	return painted(strings.Repeat("▪", length), inks[p.Color(owner)], greyTiles.paper)
}

// legend says what colours cannot: whose the borders are, and whose the symbols.
func (p *gridPicture) legend() string {
	var parts []string
	for owner, borders := range []string{"top and bottom", "left and right"} {
		var facts []string
		at := slices.IndexFunc(p.Pieces, func(piece games.Piece) bool { return piece.Owner == games.Player(owner) && piece.Count == 0 })
		side := p.Side(games.Player(owner))
		if !p.color && len(p.Pieces) == 2 && at >= 0 && !strings.EqualFold(side, string(p.Pieces[at].Symbol)) {
			facts = append(facts, string(p.Pieces[at].Symbol))
		}
		if p.Borders {
			facts = append(facts, borders)
		}
		if facts != nil {
			parts = append(parts, side+": "+strings.Join(facts, ", ")+".")
		}
	}
	if parts == nil {
		return ""
	}
	return strings.Join(parts, " ") + "\n"
}

// centred fills a cell's width round text.
func (p *gridPicture) centred(text, left, right string) string {
	room := max(p.width-utf8.RuneCountInString(strings.TrimSuffix(text, "\ufe0e")), 0)
	return strings.Repeat(left, room/2) + text + strings.Repeat(right, room-room/2)
}

func (p *gridPicture) cell(at int) string {
	if p.color {
		return p.coloredCell(at)
	}
	cell := p.seen(at)
	text, arms := cmp.Or(p.Text(cell), "."), p.arms[at]
	switch {
	case p.IsGap(cell):
		text = strings.NewReplacer("─", "-", "│", "|", "┼", "+").Replace(string(crossings[arms]))
	case slices.Contains(p.Winning, cell):
		text = "*" + text + "*"
	case slices.Contains(p.Last, cell):
		text = "(" + text + ")"
	}
	return p.centred(text, arm(arms&leftward, "-"), arm(arms&rightward, "-"))
}

func (p *gridPicture) coloredCell(at int) string {
	cell, arms := p.seen(at), p.arms[at]
	look := cmp.Or(surfaces[p.Surface], darkTiles)
	if look == darkTiles && (p.Color(games.First) == games.Black || p.Color(games.Second) == games.Black) {
		look = greyTiles
	}
	if p.IsGap(cell) && p.Surface != games.Lines {
		return p.centred("", " ", " ")
	}
	switch {
	case slices.Contains(p.Checked, cell):
		look.paper = check
	case slices.Contains(p.Winning, cell):
		look.paper = winning
	case slices.Contains(p.Last, cell):
		look.paper = look.last
	case p.Surface == games.Checks && (at%p.Columns+p.Rows-at/p.Columns)%2 == 1:
		look.paper = darkCheck
	}
	text, ink := p.emptyMark(cell, arms), look.ink
	if piece, ok := p.PieceAt(cell); ok && piece.Count > 0 {
		text, ink = p.Text(cell), seeds
	} else if ok {
		text, ink = cmp.Or(glyphs[piece.Figure], p.Text(cell)), inks[p.Color(piece.Owner)]
	}
	left, right, _ := strings.Cut(p.centred(text, arm(arms&leftward, "─"), arm(arms&rightward, "─")), text)
	return painted(left, look.ink, look.paper) + painted(text, ink, look.paper) + painted(right, look.ink, look.paper)
}

func (p *gridPicture) emptyMark(cell int, arms uint8) string {
	switch {
	case p.Links != nil && !p.IsGap(cell):
		return "○"
	case arms != 0 || p.IsGap(cell) || p.Surface == games.Checks:
		return string(crossings[arms])
	case p.Surface == games.Rack:
		return "●"
	default:
		return "·"
	}
}

// arm returns line if a line leaves the cell that way.
func arm(leaves uint8, line string) string {
	if leaves == 0 {
		return " "
	}
	return line
}
