// Command reversi is a whole engine for Reversi, from its rules alone. A disc
// must trap a line of the opponent's, which turn over; who cannot, passes.
package main

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/boyi-engine/boyi/cli"
	"github.com/boyi-engine/boyi/games"
)

const (
	// pass follows the moves that are cells, which count from the top left.
	pass games.Move = 64
	// inner leaves out the two outer columns, so that no line wraps around.
	inner = 0x7e7e7e7e7e7e7e7e
)

// discs is a position, with a bit for each cell. Undo restores a copy.
type discs struct {
	own, other, legal uint64
	turn              games.Player
}

type reversi struct {
	discs
	past []discs
}

func start() games.Game {
	const black, white = 1<<28 | 1<<35, 1<<27 | 1<<36
	return &reversi{discs: discs{own: black, other: white, legal: placements(black, white)}}
}

// runUp and runDown return the unbroken runs of prey that begin next to from,
// going by step. After two cells they go two at a time.
func runUp(from, prey uint64, step uint) uint64 {
	run, pairs := from<<step&prey, prey<<step&prey
	run |= run << step & prey
	run |= run << (2 * step) & pairs
	return run | run<<(2*step)&pairs
}

func runDown(from, prey uint64, step uint) uint64 {
	run, pairs := from>>step&prey, prey>>step&prey
	run |= run >> step & prey
	run |= run >> (2 * step) & pairs
	return run | run>>(2*step)&pairs
}

// placements returns the cells on which own would trap a line of other.
func placements(own, other uint64) uint64 {
	ends := func(prey uint64, step uint) uint64 {
		return runUp(own, prey, step)<<step | runDown(own, prey, step)>>step
	}
	return (ends(other&inner, 1) | ends(other&inner, 7) | ends(other, 8) | ends(other&inner, 9)) &^ (own | other)
}

func (r *reversi) Moves(buf []games.Move) []games.Move {
	if r.legal == 0 && r.Outcome() == games.Ongoing {
		return append(buf, pass)
	}
	for rest := r.legal; rest != 0; rest &= rest - 1 {
		buf = append(buf, games.Move(bits.TrailingZeros64(rest)))
	}
	return buf
}

func (r *reversi) Play(m games.Move) {
	r.past = append(r.past, r.discs)
	placed := uint64(1) << m // No bit at all for a pass.
	trapped := func(prey uint64, step uint) uint64 {
		up, down := runUp(placed, prey, step), runDown(placed, prey, step)
		return up*min(up<<step&r.own, 1) | down*min(down>>step&r.own, 1)
	}
	flips := trapped(r.other&inner, 1) | trapped(r.other&inner, 7) | trapped(r.other, 8) | trapped(r.other&inner, 9)
	r.own, r.other, r.turn = r.other^flips, r.own|flips|placed, r.turn.Other()
	r.legal = placements(r.own, r.other)
}

func (r *reversi) Undo(games.Move) { r.discs, r.past = r.past[len(r.past)-1], r.past[:len(r.past)-1] }

func (r *reversi) Outcome() games.Outcome {
	if r.legal != 0 || placements(r.other, r.own) != 0 {
		return games.Ongoing
	}
	lead := cmp.Compare(bits.OnesCount64(r.own), bits.OnesCount64(r.other))
	return [...]games.Outcome{games.Loss, games.Draw, games.Win}[1+lead]
}

func (r *reversi) Key() uint64 {
	key := (r.own ^ r.own>>32) * 0x9e3779b97f4a7c15
	return (key^key>>29)*0xbf58476d1ce4e5b9 + r.other
}

func (r *reversi) Clone() games.Game { return &reversi{r.discs, slices.Clone(r.past)} }

func (r *reversi) MoveText(m games.Move) string {
	if m == pass {
		return "pass"
	}
	return board.CellName(int(m))
}

var board = games.Board{Columns: 8, Rows: 8, Surface: games.Felt, RowsFromTop: true, Pieces: []games.Piece{
	{Name: "black disc", Symbol: 'x', Owner: games.First},
	{Name: "white disc", Symbol: 'o', Owner: games.Second},
}}

func (r *reversi) Board() games.Board { return board }

// spread gives each of eight bits a byte of its own.
var spread = func() (bytes [256]uint64) {
	for row := 1; row < len(bytes); row++ {
		bytes[row] = bytes[row>>1]<<8 | uint64(row&1)
	}
	return bytes
}()

// Cells goes a row at a time, since a network reads it in every position searched.
func (r *reversi) Cells(buf []games.Cell) []games.Cell {
	filled, white := r.own|r.other, [2]uint64{r.other, r.own}[r.turn&1]
	for range 8 {
		row := spread[uint8(filled)] + spread[uint8(white)]
		buf = append(buf, games.Cell(row), games.Cell(row>>8), games.Cell(row>>16), games.Cell(row>>24),
			games.Cell(row>>32), games.Cell(row>>40), games.Cell(row>>48), games.Cell(row>>56))
		filled, white = filled>>8, white>>8
	}
	return buf
}

func (r *reversi) Touches(m games.Move, buf []int) []int {
	if m == pass {
		return buf
	}
	return append(buf, int(m))
}

var spec = games.Spec{Name: "reversi", About: "Reversi: trap discs, and end with more", Start: start}

func main() { cli.Main(cli.Config{Name: "Reversi", Games: games.Catalog{spec}}) }
