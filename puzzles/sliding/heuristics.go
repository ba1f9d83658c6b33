package sliding

import (
	"math/bits"

	"github.com/boyi-engine/boyi/statespace"
)

// Misplaced returns the heuristic that counts the tiles out of place.
func (p *Puzzle) Misplaced() statespace.Heuristic[Board] { return p.tileHeuristic(&p.astray, false) }

// Manhattan returns the heuristic that adds up each tile's distance from home.
func (p *Puzzle) Manhattan() statespace.Heuristic[Board] { return p.tileHeuristic(&p.away, false) }

// LinearConflict returns the Manhattan distance, plus two moves for each tile
// that must leave its home row or column to let others there pass.
func (p *Puzzle) LinearConflict() statespace.Heuristic[Board] { return p.tileHeuristic(&p.away, true) }

func (p *Puzzle) tileHeuristic(costs *tileCosts, conflicts bool) statespace.Heuristic[Board] {
	h := &tileEstimator{puzzle: p, costs: costs}
	if conflicts {
		h.lines = newLines(p)
	}
	return statespace.Heuristic[Board]{
		Estimate:   func(b Board) float64 { return float64(h.estimate(&b)) },
		Admissible: true,
		Walk: func(start Board) statespace.Walker {
			return &tileWalker{tileEstimator: h, routes: p.shortRoutes(), path: []tileFrame{{
				board: start, route: uint32(start.blank), h: h.estimate(&start),
			}}}
		},
	}
}

func (c *tileCosts) total(b *Board) (sum int) {
	for cell, tile := range b.tiles[:b.cells()] {
		sum += int(c[tile%32][cell%32])
	}
	return sum
}

// line is a row or a column.
type line struct {
	first, stride, length uint8
	// place holds, for each tile whose home is on the line, a bit for where.
	place [32]uint32
}

// lines holds the column and the row of each cell.
type lines [MaxCells][2]*line

func newLines(p *Puzzle) *lines {
	var all lines
	s := p.goal.shape
	add := func(axis int, l *line) {
		for i := range l.length {
			cell := l.first + i*l.stride
			all[cell][axis], l.place[p.goal.tiles[cell]] = l, 1<<i
		}
		l.place[0] = 0
	}
	for x := range s.width {
		add(0, &line{first: x, stride: s.width, length: s.height})
	}
	for y := range s.height {
		add(1, &line{first: y * s.width, stride: 1, length: s.width})
	}
	return &all
}

// detours returns how many tiles at home on l must leave it: all but the
// longest run that is in order, which patience sorting finds.
func (l *line) detours(b *Board) (n int) {
	var tops uint32
	for i := range l.length {
		place := l.place[b.tiles[l.first+i*l.stride]%32]
		above := tops & -place
		n += min(bits.Len32(above), 1)
		tops = tops&^(above&-above) | place
	}
	return n
}

// tileEstimator adds up a cost for each tile, and detours if it has lines.
type tileEstimator struct {
	puzzle *Puzzle
	costs  *tileCosts
	lines  *lines
}

func (e *tileEstimator) estimate(b *Board) int {
	h := e.costs.total(b)
	if e.lines != nil {
		for x := range b.width {
			h += 2 * e.lines[x][0].detours(b)
		}
		for y := range b.height {
			h += 2 * e.lines[y*b.width][1].detours(b)
		}
	}
	return h
}

// after returns the estimate once the blank has gone to a cell, given h before.
func (e *tileEstimator) after(b *Board, h int, way turn) int {
	tile, from, to := b.tiles[way.to]%32, way.to, b.blank
	h += int(e.costs[tile][to%32]) - int(e.costs[tile][from%32])
	if e.lines == nil {
		return h
	}
	// Only a line that the tile enters or leaves, and is at home on, changes.
	axis := 0
	if way.move == uint8(Up) || way.move == uint8(Down) {
		axis = 1
	}
	if l := e.lines[e.puzzle.home[tile]][axis]; l == e.lines[from][axis] || l == e.lines[to][axis] {
		h -= 2 * l.detours(b)
		b.slide(from)
		h += 2 * l.detours(b)
		b.slide(to)
	}
	return h
}

// tileWalker is the statespace.Walker of a tileEstimator.
type tileWalker struct {
	*tileEstimator
	routes routes
	path   []tileFrame
}

type tileFrame struct {
	board Board
	route uint32
	h     int
	// next holds h after each turn of the route.
	next [4]int16
}

// Visit implements statespace.Walker.
func (w *tileWalker) Visit(depth int, slot int32, slack float64, buf []statespace.Child) ([]statespace.Child, bool) {
	if depth == len(w.path) {
		w.path = append(w.path, tileFrame{})
	}
	at := &w.path[depth]
	if depth > 0 {
		parent := &w.path[depth-1]
		way := w.routes[parent.route].turns[slot%4]
		at.board, at.route, at.h = parent.board, way.route, int(parent.next[slot%4])
		at.board.slide(way.to)
	}
	if at.h == 0 || slack < 0 {
		return buf, at.h == 0
	}
	route := &w.routes[at.route]
	for i, way := range route.turns[:route.count] {
		h := w.after(&at.board, at.h, way)
		at.next[i] = int16(h)
		buf = way.offer(buf, i, h)
	}
	return buf, false
}
