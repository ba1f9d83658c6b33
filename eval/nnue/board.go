package nnue

import (
	"encoding/binary"
	"math/bits"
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
	sums  *int16
}

// Cells are compared a word at a time, in groups that give a bit to each.
const cellsPerWord, cellsPerGroup = 8, 64

// noCells is as large as any board that a network can take, and never written.
var noCells [games.MaxFeatures / 2]games.Cell

// Compare sets change to what turns the features of one board into another's,
// with turn to move. Each is from [Reader.Cells], or empty for no features at all.
func (l BoardLayout) Compare(turn games.Player, before, after []games.Cell, change *games.FeatureChange) {
	size, feature := max(len(before), len(after)), l.turnFeature(turn)
	if min(cap(change.Added), cap(change.Removed)) <= size {
		change.Added, change.Removed = make([]uint32, size+1), make([]uint32, size+1)
	}
	came, went, plus, minus := change.Added[:size+1], change.Removed[:size+1], 0, 0
	if len(before) == 0 {
		before, came[0], plus = noCells[:size], feature, 1
	}
	if len(after) == 0 {
		after, went[0], minus = noCells[:size], feature, 1
	}
	for now, old := cellBytes(after), cellBytes(before); ; now, old = now[cellsPerGroup:], old[cellsPerGroup:] {
		more, fewer := listChanges(came[plus:], went[minus:], now[:min(len(now), cellsPerGroup)], old, feature, uint32(l.Pieces))
		if plus, minus = plus+more, minus+fewer; len(now) <= cellsPerGroup {
			break
		}
		feature += cellsPerGroup * uint32(l.Pieces)
	}
	change.Added, change.Removed = came[:plus], went[:minus]
}

func (e *Evaluator) evaluateBoard(turn games.Player, output *int16) int32 {
	view := &e.boards[turn&1]
	base, cells := view.sums, e.Cells(e.cells[:0])
	if len(view.cells) == 0 {
		base = &e.network.bias[0]
	}
	e.layout.Compare(turn, view.cells, cells, &e.change)
	view.cells, e.cells = cells, view.cells
	return e.network.advance(view.sums, base, &e.change, output)
}

// listChanges writes the features that came and went in a group of cells, whose
// own start after first, and returns how many there are.
func listChanges(came, went []uint32, now, before []byte, first, pieces uint32) (plus, minus int) {
	const lows, gatherBits = 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
	var changed uint64
	before = before[:len(now)]
	a, b := cellWords(now), cellWords(before)
	for i := min(len(a), len(b)) - 1; i >= 0; i-- {
		differ := binary.LittleEndian.Uint64(a[i][:]) ^ binary.LittleEndian.Uint64(b[i][:])
		changed = changed<<cellsPerWord | ((differ&lows+lows|differ)&^lows)*gatherBits>>56
	}
	// An empty cell's feature is written too, and then overwritten: a branch
	// here could not be predicted.
	for ; changed != 0; changed &= changed - 1 {
		at := bits.TrailingZeros64(changed)
		feature, piece, old := first+uint32(at)*pieces, uint32(now[at]), uint32(before[at])
		came[plus], went[minus] = feature+piece, feature+old
		plus += int((piece + 255) >> 8)
		minus += int((old + 255) >> 8)
	}
	return plus, minus
}

func cellWords(cells []byte) [][cellsPerWord]byte {
	return unsafe.Slice((*[cellsPerWord]byte)(unsafe.Pointer(unsafe.SliceData(cells))), len(cells)/cellsPerWord)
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
