package sliding

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// The moves, which say where the blank goes, in the order that they are tried.
const (
	Left statespace.Move = iota
	Down
	Up
	Right
)

const (
	moveNames = "LDUR"
	noCell    = 0xff
)

func operators() []puzzles.Operator {
	return []puzzles.Operator{Left: {"L", "left"}, Down: {"D", "down"}, Up: {"U", "up"}, Right: {"R", "right"}}
}

// neighbours holds the cell that each move leads to from each cell, or noCell.
type neighbours [MaxCells][4]uint8

func (s shape) neighbours() (n neighbours) {
	for cell := range uint8(s.cells()) {
		x, y := cell%s.width, cell/s.width
		n[cell] = [4]uint8{Left: cell - 1, Down: cell + s.width, Up: cell - s.width, Right: cell + 1}
		for move, atEdge := range [4]bool{Left: x == 0, Down: y == s.height-1, Up: y == 0, Right: x == s.width-1} {
			if atEdge {
				n[cell][move] = noCell
			}
		}
	}
	return n
}

// Puzzle is the task of reaching one goal. It is a statespace.Problem whose
// states are the boards of the goal's shape.
type Puzzle struct {
	goal Board
	// home is the cell of each tile in the goal.
	home [MaxCells]uint8
	next neighbours
	// away and astray are what a tile in a cell adds to the Manhattan distance
	// and to the number of misplaced tiles.
	away, astray tileCosts
	shortRoutes  func() routes
}

// tileCosts is indexed by tile, then cell. The sizes spare bounds checks.
type tileCosts [32][32]uint8

// New returns the puzzle whose goal is goal.
func New(goal Board) *Puzzle {
	p := &Puzzle{goal: goal, next: goal.neighbours()}
	p.shortRoutes = sync.OnceValue(func() routes {
		r, _ := newRoutes(context.Background(), goal.shape, shortRouteLength)
		return r
	})
	for home, tile := range goal.tiles[:goal.cells()] {
		p.home[tile] = uint8(home)
		for cell := range goal.cells() {
			if tile != 0 && cell != home {
				p.away[tile][cell], p.astray[tile][cell] = uint8(goal.distance(cell, home)), 1
			}
		}
	}
	return p
}

// Successors implements statespace.Problem.
func (p *Puzzle) Successors(b Board, buf []statespace.Step[Board]) []statespace.Step[Board] {
	for move, to := range p.next[b.blank] {
		if to != noCell {
			buf = append(buf, statespace.Step[Board]{To: b, Move: statespace.Move(move), Cost: 1})
			buf[len(buf)-1].To.slide(to)
		}
	}
	return buf
}

// IsGoal implements statespace.Problem.
func (p *Puzzle) IsGoal(b Board) bool { return b == p.goal }

// Traits implements statespace.Describer.
func (p *Puzzle) Traits() statespace.Traits { return statespace.Traits{EqualCosts: true} }

// Unsolvable implements statespace.Screener, and is exact. Each move swaps two
// cells and takes the blank one step, so the parities of the two must agree.
func (p *Puzzle) Unsolvable(b Board) bool {
	if b.shape != p.goal.shape {
		return true
	}
	swaps := 0
	for cell, tile := range b.tiles[:b.cells()] {
		for _, earlier := range b.tiles[:cell] {
			if p.home[earlier] < p.home[tile] {
				continue
			}
			if b.isLine() && earlier != 0 && tile != 0 {
				return true
			}
			swaps++
		}
	}
	return (swaps+b.distance(int(b.blank), int(p.goal.blank)))%2 == 1
}

// isLine reports whether tiles cannot pass each other.
func (s shape) isLine() bool { return s.width == 1 || s.height == 1 }

// Shuffle returns a board drawn evenly from those that can reach the goal.
func (p *Puzzle) Shuffle(rng *rand.Rand) Board {
	for {
		b := p.goal
		tiles := b.tiles[:b.cells()]
		if b.isLine() {
			tiles = slices.Delete(tiles, int(b.blank), int(b.blank)+1)
			tiles = slices.Insert(tiles, rng.IntN(b.cells()), 0)
		} else {
			rng.Shuffle(len(tiles), func(i, j int) { tiles[i], tiles[j] = tiles[j], tiles[i] })
		}
		if b.blank = uint8(slices.Index(tiles, 0)); !p.Unsolvable(b) {
			return b
		}
	}
}
