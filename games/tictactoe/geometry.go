package tictactoe

import (
	"fmt"
	"sync"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
	"github.com/boyi-engine/boyi/internal/searchkit/mix"
)

// symmetries is the number of ways to turn and mirror a square.
const symmetries = 8

// exactKeyCells is the most cells that fit in 63 bits as digits of base 3.
const exactKeyCells = 39

var lineSteps = [directions]board.Square{{Col: 1}, {Row: 1}, {Col: 1, Row: 1}, {Col: -1, Row: 1}}

// geometry is what never changes in a game. A line is any k cells in a row;
// lines are numbered along each direction in turn, so that those through one
// cell fall in few words of a lineSet.
type geometry struct {
	rules
	traits         games.Traits
	cells          int
	lines          int
	words          int    // The length of a lineSet.
	lineCells      []cell // k cells for each line.
	linePlaces     []linePlace
	lineMasks      [][]lineMask           // By cell.
	crossings      [][directions]crossing // By cell.
	laneCount      int
	zobrist        [][2]hashes // By cell and player.
	centreDistance []int32     // By cell: the square of twice its distance.
	surroundings   func() *surroundings
}

// A lane runs from one edge of the board to another. There are up to maxLanes.
const maxLanes = 6 * MaxSide

// crossing is where a cell lies in a lane.
type crossing struct{ lane, offset uint8 }

// linePlace is where a line begins, and the step from each of its cells to the next.
type linePlace struct {
	crossing
	first, step cell
}

// lineMask is what a stone does to the lines in one word of a lineSet.
type lineMask struct {
	word    int
	through uint64
	beside  uint64 // The lines that it would make too long to win.
}

// hashes holds a position's key under each symmetry.
type hashes [symmetries]uint64

func newGeometry(r rules) *geometry {
	g := &geometry{rules: r, cells: r.width * r.height}
	g.traits = games.Traits{Rules: fmt.Sprintf("%+v", r), ExactKey: g.cells <= exactKeyCells, Alternating: true}
	g.surroundings = sync.OnceValue(func() *surroundings { return newSurroundings(g) })
	g.lineMasks = make([][]lineMask, g.cells)
	g.crossings = make([][directions]crossing, g.cells)
	for direction, step := range lineSteps {
		for c := range cell(g.cells) {
			if _, inside := g.along(c, step, -1); !inside {
				g.addLane(c, direction)
				g.addLines(c, direction)
			}
		}
	}
	g.words = (g.lines + 63) / 64
	g.addZobristKeys()
	for c := range cell(g.cells) {
		s := g.square(c)
		across, up := 2*s.Col+1-g.width, 2*s.Row+1-g.height
		g.centreDistance = append(g.centreDistance, int32(across*across+up*up))
	}
	return g
}

func (g *geometry) square(c cell) board.Square {
	return board.Square{Col: int(c) % g.width, Row: int(c) / g.width}
}

func (g *geometry) cellAt(s board.Square) cell { return cell(s.Row*g.width + s.Col) }

func (g *geometry) cellsOf(line int) []cell { return g.lineCells[line*g.k:][:g.k] }

// along returns the cell that many steps from c.
func (g *geometry) along(c cell, step board.Square, steps int) (to cell, inside bool) {
	s := g.square(c)
	s.Col, s.Row = s.Col+steps*step.Col, s.Row+steps*step.Row
	return g.cellAt(s), board.Board{Width: g.width, Height: g.height}.Has(s)
}

func (g *geometry) addLane(edge cell, direction int) {
	for c, offset, inside := edge, 0, true; inside; c, inside = g.along(edge, lineSteps[direction], offset) {
		g.crossings[c][direction] = crossing{uint8(g.laneCount), uint8(offset)}
		offset++
	}
	g.laneCount++
}

// addLines adds the lines of the lane that begins at edge.
func (g *geometry) addLines(edge cell, direction int) {
	step := lineSteps[direction]
	for start := 0; ; start++ {
		if _, fits := g.along(edge, step, start+g.k-1); !fits {
			return
		}
		bit := uint64(1) << (g.lines % 64)
		for i := -1; i <= g.k; i++ {
			c, inside := g.along(edge, step, start+i)
			if i >= 0 && i < g.k {
				g.lineCells = append(g.lineCells, c)
				g.lastMask(c).through |= bit
			} else if inside && g.exact {
				g.lastMask(c).beside |= bit
			}
		}
		cells := g.cellsOf(g.lines)
		g.linePlaces = append(g.linePlaces, linePlace{g.crossings[cells[0]][direction], cells[0], cells[1] - cells[0]})
		g.lines++
	}
}

// lastMask returns c's mask for the word of the line being added.
func (g *geometry) lastMask(c cell) *lineMask {
	word, lineMasks := g.lines/64, g.lineMasks[c]
	if len(lineMasks) == 0 || lineMasks[len(lineMasks)-1].word != word {
		g.lineMasks[c] = append(lineMasks, lineMask{word: word})
	}
	return &g.lineMasks[c][len(g.lineMasks[c])-1]
}

// addZobristKeys sets what each stone adds to the hashes: on a small board a digit
// of base 3, which makes keys exact, and otherwise a random number.
func (g *geometry) addZobristKeys() {
	terms := make([][2]uint64, g.cells)
	place := uint64(1)
	for c := range terms {
		terms[c] = [2]uint64{place, 2 * place}
		if !g.traits.ExactKey {
			terms[c] = [2]uint64{mix.Hash(uint64(2 * c)), mix.Hash(uint64(2*c + 1))}
		}
		place *= 3
	}
	g.zobrist = make([][2]hashes, g.cells)
	for c := range cell(g.cells) {
		for symmetry := range symmetries {
			image := terms[g.image(c, symmetry)]
			g.zobrist[c][games.First][symmetry], g.zobrist[c][games.Second][symmetry] = image[0], image[1]
		}
	}
}

// image returns where a symmetry takes c. An oblong has each of its four twice.
func (g *geometry) image(c cell, symmetry int) cell {
	s := g.square(c)
	if symmetry&1 != 0 {
		s.Col = g.width - 1 - s.Col
	}
	if symmetry&2 != 0 {
		s.Row = g.height - 1 - s.Row
	}
	if symmetry&4 != 0 && g.width == g.height {
		s.Col, s.Row = s.Row, s.Col
	}
	return g.cellAt(s)
}
