// Command domineering is a whole UCI and UGI engine for a new game.
//
// Two players lay dominoes on a 5×5 board, the first upright and the second
// flat, and who cannot loses. A move is the number of the domino's first cell.
package main

import (
	"github.com/boyi-engine/boyi/cli"
	"github.com/boyi-engine/boyi/games"
)

const side = 5

type domineering struct {
	laid [2]uint64 // Each player's cells: a bit for each, row by row.
	turn uint64    // 0 lays upright, and 1 flat.
}

// domino returns the cells that the side to move would cover from cell m.
func (d *domineering) domino(m games.Move) uint64 {
	return [2]uint64{1 | 1<<side, 1 | 1<<1}[d.turn] << m
}

func (d *domineering) covered() uint64 { return d.laid[0] | d.laid[1] }

func (d *domineering) Moves(buf []games.Move) []games.Move {
	for m := range games.Move(side * side) {
		fits := d.turn == 0 && m/side < side-1 || d.turn == 1 && m%side < side-1
		if fits && d.covered()&d.domino(m) == 0 {
			buf = append(buf, m)
		}
	}
	return buf
}

func (d *domineering) Outcome() games.Outcome {
	if len(d.Moves(make([]games.Move, 0, side*side))) == 0 {
		return games.Loss
	}
	return games.Ongoing
}

func (d *domineering) Play(m games.Move) { d.laid[d.turn] ^= d.domino(m); d.turn ^= 1 }
func (d *domineering) Undo(m games.Move) { d.turn ^= 1; d.laid[d.turn] ^= d.domino(m) }
func (d *domineering) Key() uint64       { return d.covered()<<1 | d.turn }
func (d *domineering) Clone() games.Game { return new(*d) }

var spec = games.Spec{Name: "domineering", Start: func() games.Game { return new(domineering) }}

func main() { cli.Main(cli.Config{Name: "Domineering", Games: games.Catalog{spec}}) }
