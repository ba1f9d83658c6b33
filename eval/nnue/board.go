package nnue

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/boyi-engine/boyi/games"
)

// BoardLayout numbers the features of a board: one for each piece on each cell,
// and one for the turn. Each side to move has a set of its own, since the two
// may play in different directions.
type BoardLayout struct{ Cells, Pieces int }

// LayoutOf returns b's layout.
func LayoutOf(b games.Board) BoardLayout { return BoardLayout{b.Columns * b.Rows, len(b.Pieces)} }

func (l BoardLayout) perTurn() int { return l.Cells*l.Pieces + 1 }

func (l BoardLayout) turnFeature(turn games.Player) uint32 { return uint32(int(turn) * l.perTurn()) }

// Feature returns the one that says that piece stands on the cell at.
func (l BoardLayout) Feature(turn games.Player, at int, piece games.Cell) uint32 {
	return l.turnFeature(turn) + uint32(at*l.Pieces+int(piece))
}

// boardView is the board that was last evaluated with one side to move. A
// search's next is much like it, so only the cells that differ are added up.
type boardView struct {
	cells []games.Cell
	sums  []int16
}

// cellsPerWord are compared at once.
const cellsPerWord = 8

func (e *Evaluator) evaluateBoard(turn games.Player) []int16 {
	view, layout := &e.boards[turn&1], e.layout
	padded := (layout.Cells + cellsPerWord - 1) &^ (cellsPerWord - 1)
	added, removed := slices.Grow(e.added[:0], padded+1), slices.Grow(e.removed[:0], padded+1)
	e.added, e.removed = added, removed
	base := view.sums
	if len(view.cells) == 0 {
		view.cells = append(view.cells, make([]games.Cell, padded)...)
		base, added = e.network.layers.Bias, append(added, layout.turnFeature(turn))
	}
	cells := e.boarder.Cells(slices.Grow(e.cells[:0], padded))[:padded]
	clear(cells[layout.Cells:])
	now, before := cellBytes(cells), cellBytes(view.cells)
	// An empty cell's feature is written too, and then overwritten: a branch
	// here could not be predicted.
	plus, minus := len(added), 0
	added, removed = added[:cap(added)], removed[:cap(removed)]
	for word := 0; word < padded; word += cellsPerWord {
		came, went := binary.LittleEndian.Uint64(now[word:]), binary.LittleEndian.Uint64(before[word:])
		for differ := came ^ went; differ != 0; {
			shift := bits.TrailingZeros64(differ) & 56
			differ &^= 0xff << shift
			first := layout.Feature(turn, word+shift/8, games.Empty)
			piece, old := uint32(uint8(came>>shift)), uint32(uint8(went>>shift))
			added[plus], removed[minus] = first+piece, first+old
			plus += int((piece + 255) >> 8)
			minus += int((old + 255) >> 8)
		}
	}
	accumulate(view.sums, base, e.network.layers.Input, added[:plus], removed[:minus])
	view.cells, e.cells = cells, view.cells
	return view.sums
}

func cellBytes(cells []games.Cell) []byte {
	return unsafe.Slice((*byte)(unsafe.SliceData(cells)), len(cells))
}

// MoverOf returns the side to move in g. A game that is no [games.Turner] does
// not say, but its board does: the pieces that a move puts down are the mover's.
// Where none appears within a few moves, it returns First.
func MoverOf(g games.Game) games.Player {
	if t, ok := g.(games.Turner); ok {
		return t.Turn()
	}
	boarder, ok := g.(games.Boarder)
	if !ok {
		return games.First
	}
	pieces, before := boarder.Board().Pieces, boarder.Cells(nil)
	var line []games.Move
	defer func() { games.TakeBack(g, line) }()
	for ply := range games.Player(4) {
		moves := g.Moves(nil)
		if len(moves) == 0 {
			break
		}
		g.Play(moves[0])
		line = append(line, moves[0])
		after := boarder.Cells(nil)
		for at, cell := range after {
			if cell != games.Empty && cell != before[at] && int(cell) <= len(pieces) {
				return pieces[cell-1].Owner ^ ply&1
			}
		}
		before = after
	}
	return games.First
}
