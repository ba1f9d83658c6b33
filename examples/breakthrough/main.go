// Command breakthrough is a whole engine for Breakthrough, from its rules alone.
// A pawn steps forward, straight or diagonally, and captures only diagonally.
// Who reaches the far row, or takes the last pawn, wins.
package main

import (
	"math/bits"
	"slices"

	"github.com/boyi-engine/boyi/cli"
	"github.com/boyi-engine/boyi/games"
)

// Sets of cells have a bit for each, counted from the top left.
const (
	leftColumn, rightColumn = 0x0101010101010101, 0x8080808080808080
	topRow, bottomRow       = 0xff, 0xff << 56
)

// steps lead forward for each player: to the left, straight, and to the right.
var steps = [2][3]int{{-9, -8, -7}, {7, 8, 9}}

// position is small enough for Undo to restore a copy.
type position struct {
	pawns [2]uint64
	turn  games.Player
}

// breakthrough is a game in progress. A move is the cell that a pawn reaches,
// plus 64 times the index of its step.
type breakthrough struct {
	position
	past []position
}

func start() games.Game {
	return &breakthrough{position: position{pawns: [2]uint64{0xffff << 48, 0xffff}}}
}

func (b *breakthrough) ends(m games.Move) (from, to int) {
	return int(m%64) - steps[b.turn][m/64], int(m % 64)
}

func (b *breakthrough) Moves(buf []games.Move) []games.Move {
	if b.Outcome() != games.Ongoing {
		return buf
	}
	own, other := b.pawns[b.turn], b.pawns[b.turn.Other()]
	for i, barred := range [3]uint64{own | rightColumn, own | other, own | leftColumn} {
		for rest := bits.RotateLeft64(own, steps[b.turn][i]) &^ barred; rest != 0; rest &= rest - 1 {
			buf = append(buf, games.Move(64*i+bits.TrailingZeros64(rest)))
		}
	}
	return buf
}

func (b *breakthrough) Play(m games.Move) {
	b.past = append(b.past, b.position)
	from, to := b.ends(m)
	b.pawns[b.turn] ^= 1<<from | 1<<to
	b.turn = b.turn.Other()
	b.pawns[b.turn] &^= 1 << to
}

func (b *breakthrough) Undo(games.Move) {
	b.position, b.past = b.past[len(b.past)-1], b.past[:len(b.past)-1]
}

// Outcome needs no rule for being stuck: the foremost pawn can always step diagonally.
func (b *breakthrough) Outcome() games.Outcome {
	if b.pawns[games.First]&topRow != 0 || b.pawns[games.Second]&bottomRow != 0 || b.pawns[b.turn] == 0 {
		return games.Loss
	}
	return games.Ongoing
}

func (b *breakthrough) Key() uint64 {
	key := (b.pawns[0] ^ b.pawns[0]>>32) * 0x9e3779b97f4a7c15
	return ((key^key>>29)*0xbf58476d1ce4e5b9 + b.pawns[1]) ^ uint64(b.turn)*0x94d049bb133111eb
}

func (b *breakthrough) Clone() games.Game { return &breakthrough{b.position, slices.Clone(b.past)} }

func (b *breakthrough) MoveText(m games.Move) string {
	from, to := b.ends(m)
	return board.CellName(from) + board.CellName(to)
}

var board = games.Board{
	Columns: 8, Rows: 8, Surface: games.Checks, Facing: true, Colors: [2]games.Color{games.White, games.Black},
	Pieces: []games.Piece{
		{Name: "white pawn", Symbol: 'P', Owner: games.First, Figure: games.Pawn},
		{Name: "black pawn", Symbol: 'p', Owner: games.Second, Figure: games.Pawn},
	},
}

func (b *breakthrough) Board() games.Board { return board }

func (b *breakthrough) Cells(buf []games.Cell) []games.Cell {
	var cells [64]games.Cell
	for player, rest := range b.pawns {
		for ; rest != 0; rest &= rest - 1 {
			cells[bits.TrailingZeros64(rest)] = games.Cell(1 + player)
		}
	}
	return append(buf, cells[:]...)
}

func (b *breakthrough) Touches(m games.Move, buf []int) []int {
	from, to := b.ends(m)
	return append(buf, from, to)
}

var spec = games.Spec{Name: "breakthrough", About: "Breakthrough: race a pawn to the far row", Start: start}

func main() { cli.Main(cli.Config{Name: "Breakthrough", Games: games.Catalog{spec}}) }
