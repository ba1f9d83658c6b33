// Command hex is a whole engine for Hex on 9×9 cells, from its rules alone. The
// first player joins the top to the bottom, and the second the left to the
// right. There is no swap rule.
package main

import (
	"math/bits"
	"slices"

	"github.com/boyi-engine/boyi/cli"
	"github.com/boyi-engine/boyi/games"
)

const side = 9

// set has a bit for each cell.
type set [2]uint64

func (s *set) has(cell games.Move) bool { return s[cell/64]>>(cell%64)&1 != 0 }
func (s *set) flip(cell games.Move)     { s[cell/64] ^= 1 << (cell % 64) }

// state is the part of a position that Undo restores from a copy.
type state struct {
	// linked holds the stones that a chain joins to their owner's first edge.
	empty, linked set
	key           uint64
	turn          games.Player
	over          bool
}

// hex is a game in progress. A move is a cell, counted from the top left.
type hex struct {
	state
	cells [side * side]games.Cell
	past  []state
}

func start() games.Game { return &hex{state: state{empty: set{1<<64 - 1, 1<<(side*side-64) - 1}}} }

var neighbours = func() (of [side * side][]games.Move) {
	for cell := range of {
		for _, step := range [][2]int{{0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}} {
			if x, y := cell%side+step[0], cell/side+step[1]; min(x, y) >= 0 && max(x, y) < side {
				of[cell] = append(of[cell], games.Move(y*side+x))
			}
		}
	}
	return of
}()

func (h *hex) Moves(buf []games.Move) []games.Move {
	if h.over {
		return buf
	}
	for word, rest := range h.empty {
		for ; rest != 0; rest &= rest - 1 {
			buf = append(buf, games.Move(64*word+bits.TrailingZeros64(rest)))
		}
	}
	return buf
}

func (h *hex) Play(m games.Move) {
	h.past = append(h.past, h.state)
	stone := 1 + games.Cell(h.turn)
	h.cells[m] = stone
	h.empty.flip(m)
	if h.progress(m) == 0 || slices.ContainsFunc(neighbours[m], func(n games.Move) bool { return h.linked.has(n) && h.cells[n] == stone }) {
		h.link(m)
	}
	key := (2*uint64(m) + uint64(stone)) * 0x9e3779b97f4a7c15
	h.key ^= (key ^ key>>29) * 0xbf58476d1ce4e5b9
	h.turn = h.turn.Other()
}

// progress returns how far a cell lies from the mover's first edge.
func (h *hex) progress(cell games.Move) games.Move {
	return [2]games.Move{cell / side, cell % side}[h.turn]
}

// link marks the mover's chain through cell, which wins if it reaches the far edge.
func (h *hex) link(cell games.Move) {
	h.linked.flip(cell)
	h.over = h.over || h.progress(cell) == side-1
	for _, n := range neighbours[cell] {
		if h.cells[n] == h.cells[cell] && !h.linked.has(n) {
			h.link(n)
		}
	}
}

func (h *hex) Undo(m games.Move) {
	h.cells[m], h.state, h.past = games.Empty, h.past[len(h.past)-1], h.past[:len(h.past)-1]
}

func (h *hex) Outcome() games.Outcome {
	if h.over {
		return games.Loss
	}
	return games.Ongoing
}

func (h *hex) Ending() string               { return map[bool]string{true: "its borders are joined"}[h.over] }
func (h *hex) Key() uint64                  { return h.key }
func (h *hex) Clone() games.Game            { return &hex{h.state, h.cells, slices.Clone(h.past)} }
func (h *hex) MoveText(m games.Move) string { return board.CellName(int(m)) }

var board = games.Board{Shape: games.Hexagons, Columns: side, Rows: side, Surface: games.Lines, RowsFromTop: true, Borders: true, Pieces: []games.Piece{
	{Name: "black stone", Symbol: 'x', Owner: games.First},
	{Name: "white stone", Symbol: 'o', Owner: games.Second},
}}

func (h *hex) Board() games.Board                    { return board }
func (h *hex) Cells(buf []games.Cell) []games.Cell   { return append(buf, h.cells[:]...) }
func (h *hex) Touches(m games.Move, buf []int) []int { return append(buf, int(m)) }

var spec = games.Spec{Name: "hex", About: "Hex: x joins top and bottom, o left and right", Start: start}

func main() { cli.Main(cli.Config{Name: "Hex", Games: games.Catalog{spec}}) }
