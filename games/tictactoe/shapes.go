package tictactoe

import (
	"sync"
)

// shape is what a player's stone on a cell makes along one direction, in five in
// a row. Each is named for what the next stone can make of it. An open shape
// leads to an open four, which cannot be stopped; a closed one only to a four.
type shape uint8

const (
	dead shape = iota
	closedOne
	openOne
	closedTwo
	// Where a shape comes in widths, the wider has more ways to grow.
	openTwo
	wideOpenTwo
	widestOpenTwo
	closedThree
	wideClosedThree
	openThree
	wideOpenThree
	four
	openFour
	five
	shapeCount
)

const (
	// reach is how far a stone can be from another in one row of five.
	reach      = 4
	directions = 4
)

// A window holds the reach cells on either side of one, along a direction, in
// two bits each: 0 if free, 1 or 2 for a player's stone, and 3 off the board.
type window uint16

const offBoard window = 3

// windowShift returns the place in a window of the cell that many steps away.
func windowShift(steps int) uint8 {
	if steps > 0 {
		steps--
	}
	return uint8(2 * (steps + reach))
}

// A pattern stands for a cell's four shapes, in any order. So it means the same
// anywhere on any board, and in every mirror image.
type pattern uint16

// patternCount is the ways to pick four of the shapes up to a four, with repeats,
// and one each for an open four and a five, beside which nothing else matters.
const patternCount = 1365 + 2

// shapeTables are the same for every board.
type shapeTables struct {
	// shapes holds a window's shape for the first player, and above it the second's.
	shapes [1 << 16]uint8
	// patterns is indexed by a shape in each four bits.
	patterns [1 << 16]pattern
	// parts holds each pattern's shapes, strongest first.
	parts [patternCount][directions]shape
	// features holds what a pattern tells a network, by its player and role.
	features [featureSlots]uint16
	// spread turns an entry of shapes into a view's, with each shape in all four directions.
	spread [256]uint32
	// promise tells roughly how much a pattern makes.
	promise [patternCount]uint8
	// relations is indexed by the difference between two bearings.
	relations [bearingsPerRow * bearingsPerRow]uint8
}

var theShapeTables = sync.OnceValue(func() *shapeTables {
	t := new(shapeTables)
	t.fillShapes()
	t.fillPatterns()
	t.fillFeatures()
	t.fillPromise()
	t.fillRelations()
	return t
})

func (t *shapeTables) shapesIn(w window) uint32 { return t.spread[t.shapes[w]] }

func (t *shapeTables) fillShapes() {
	// Both halves of a window are split into a bit for each cell, once.
	var low, high [256]uint8
	for half := range low {
		t.spread[half] = uint32(half&15|half>>4<<16) * 0x1111
		for i := range reach {
			low[half] |= uint8(half >> (2 * i) & 1 << i)
			high[half] |= uint8(half >> (2*i + 1) & 1 << i)
		}
	}
	known := new(shapeMemo)
	for w := range t.shapes {
		a, b := low[w&255]|low[w>>8]<<reach, high[w&255]|high[w>>8]<<reach
		t.shapes[w] = uint8(known.shapeOf(a&^b, b) | known.shapeOf(b&^a, a)<<4)
	}
}

// shapeMemo holds one more than each shape found so far.
type shapeMemo [256][256]shape

// shapeOf takes a bit for each of the cells around the stone.
func (m *shapeMemo) shapeOf(own, blocked uint8) shape {
	if m[own][blocked] == 0 {
		m[own][blocked] = 1 + m.find(own, blocked)
	}
	return m[own][blocked] - 1
}

func (m *shapeMemo) find(own, blocked uint8) shape {
	for first := range reach + 1 {
		if own>>first&15 == 15 {
			return five
		}
	}
	var ways [shapeCount]int
	for next := uint8(1); next != 0; next <<= 1 {
		if (own|blocked)&next == 0 {
			ways[m.shapeOf(own|next, blocked)]++
		}
	}
	openThrees := ways[openThree] + ways[wideOpenThree]
	switch {
	case ways[five] > 0:
		return four + shape(min(ways[five]-1, 1))
	case ways[openFour] > 0:
		return openThree + shape(min(ways[openFour]-1, 1))
	case ways[four] > 0:
		return closedThree + shape(min(ways[four]/3, 1))
	case openThrees > 0:
		return openTwo + shape(min(max(openThrees-2, 0), 2))
	case ways[closedThree]+ways[wideClosedThree] > 0:
		return closedTwo
	case ways[openTwo]+ways[wideOpenTwo]+ways[widestOpenTwo] > 0:
		return openOne
	case ways[closedTwo] > 0:
		return closedOne
	}
	return dead
}

func (t *shapeTables) fillPatterns() {
	var count pattern
	// The least index of each pattern is the one with its strongest shapes lowest.
	for index := range t.patterns {
		parts := [directions]shape{shape(index & 15), shape(index >> 4 & 15), shape(index >> 8 & 15), shape(index >> 12)}
		if max(parts[0], parts[1], parts[2], parts[3]) >= shapeCount {
			continue
		}
		for _, pair := range [...][2]int{{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}} {
			a, b := parts[pair[0]], parts[pair[1]]
			parts[pair[0]], parts[pair[1]] = max(a, b), min(a, b)
		}
		if parts[0] >= openFour {
			clear(parts[1:])
		}
		sorted := int(parts[0]) | int(parts[1])<<4 | int(parts[2])<<8 | int(parts[3])<<12
		if sorted == index {
			t.patterns[index], t.parts[count] = count, parts
			count++
		}
		t.patterns[index] = t.patterns[sorted]
	}
}
