package nim

import (
	"slices"
	"sort"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/searchkit/mix"
)

// heapGroup is all the heaps of one size. They offer the same moves, listed once.
type heapGroup struct{ size, count int32 }

// heaps is the position of a heap game. Grouping by size keeps it short even
// when a game has split a million coins into small heaps.
type heaps struct {
	groups []heapGroup // From the largest down.
	played []int32     // The size of the heap that each move was made in.
	turn   games.Player
}

func newHeaps(sizes []int32, turn games.Player) heaps {
	h := heaps{turn: turn}
	for _, size := range sizes {
		h.add(size)
	}
	return h
}

// A move holds the index of a group and the coins taken or split off.
const amountBits = 20

func newMove(index int, amount int32) games.Move {
	return games.Move(index)<<amountBits | games.Move(amount)
}

// appendMoves appends a group's moves with the amounts 1 to most. They can be a
// million, so the buffer grows in one step.
func appendMoves(buf []games.Move, index int, most int32) []games.Move {
	buf = slices.Grow(buf, int(most))
	for amount := range most {
		buf = append(buf, newMove(index, amount+1))
	}
	return buf
}

func amountOf(m games.Move) int32 { return int32(m & (1<<amountBits - 1)) }

func (h *heaps) groupOf(m games.Move) heapGroup { return h.groups[m>>amountBits] }

// Turn implements [games.Turner].
func (h *heaps) Turn() games.Player { return h.turn }

// find returns the index at which the group of that size stands or belongs.
func (h *heaps) find(size int32) (index int, found bool) {
	index = sort.Search(len(h.groups), func(i int) bool { return h.groups[i].size <= size }) // Unlike the generic search, this inlines.
	return index, index < len(h.groups) && h.groups[index].size == size
}

func (h *heaps) add(size int32) {
	if i, found := h.find(size); found {
		h.groups[i].count++
	} else if size > 0 {
		h.groups = slices.Insert(h.groups, i, heapGroup{size, 1})
	}
}

func (h *heaps) remove(size int32) {
	if i, found := h.find(size); found {
		if h.groups[i].count--; h.groups[i].count == 0 {
			h.groups = slices.Delete(h.groups, i, i+1)
		}
	}
}

// reduce takes m's amount off its heap, and ends the turn.
func (h *heaps) reduce(m games.Move) {
	size := h.groupOf(m).size
	h.played = append(h.played, size)
	h.remove(size)
	h.add(size - amountOf(m))
	h.turn = h.turn.Other()
}

// restore takes back reduce.
func (h *heaps) restore(m games.Move) {
	size := h.played[len(h.played)-1]
	h.played = h.played[:len(h.played)-1]
	h.remove(size - amountOf(m))
	h.add(size)
	h.turn = h.turn.Other()
}

func (h *heaps) clone() heaps {
	return heaps{groups: slices.Clone(h.groups), played: slices.Clone(h.played), turn: h.turn}
}

// key sums the hashes of the heaps that are big enough to move in.
func (h *heaps) key(smallest int32) uint64 {
	var key uint64
	for _, p := range h.groups {
		key += uint64(p.count) * heapHash(p.size, smallest)
	}
	return key
}

func heapHash(size, smallest int32) uint64 {
	if size < smallest {
		return 0
	}
	return mix.Hash(uint64(size))
}
