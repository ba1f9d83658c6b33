package sliding

import "math/bits"

// A placement of a group's tiles is the set of cells that they occupy, and the
// order in which they are met along the rows. A sideways move keeps the order;
// a move up or down takes one tile past fewer than a row of others.

const (
	lowCells = 13
	lowMask  = 1<<lowCells - 1
)

// placements numbers the placements of size tiles on a board.
type placements struct {
	size int
	// orders is size!, and sets the number of sets of cells.
	orders, sets int
	// The rank of a set is the sum of an entry for its high cells and one for
	// its low cells.
	high [1 << (MaxCells - lowCells)]uint32
	low  [1 << lowCells]uint16
	// Moving the tile that is met i-th so that it is met j-th turns order o
	// into reordered[shift[i][j]+o].
	shift     [maxGroupSize][maxGroupSize]uint32
	reordered []uint16
}

func newPlacements(s shape, size int) *placements {
	p := &placements{size: size, orders: factorial(size)}
	var lowSets [lowCells + 1]int
	for set := range 1 << min(s.cells(), lowCells) {
		n := bits.OnesCount(uint(set))
		p.low[set] = uint16(lowSets[n])
		lowSets[n]++
	}
	for set := range 1 << max(s.cells()-lowCells, 0) {
		p.high[set] = uint32(p.sets)
		if rest := size - bits.OnesCount(uint(set)); rest >= 0 {
			p.sets += lowSets[rest]
		}
	}
	p.tabulateShifts(int(s.width) - 1)
	return p
}

func factorial(n int) int {
	if n == 0 {
		return 1
	}
	return n * factorial(n-1)
}

// rank numbers the sets of size cells in increasing order.
func (p *placements) rank(set uint32) int {
	return int(p.high[set>>lowCells%uint32(len(p.high))]) + int(p.low[set&lowMask])
}

// orderOf numbers the orders of 0 … len(members)-1 alphabetically. Its digits,
// in the factorial base, count the lesser members that follow each.
func orderOf(members []uint8) (order int) {
	for i, member := range members {
		order *= len(members) - i
		for _, later := range members[i+1:] {
			if later < member {
				order++
			}
		}
	}
	return order
}

// allOrders returns the members of each order of size, in turn.
func allOrders(size int) [][maxGroupSize]uint8 {
	if size == 0 {
		return make([][maxGroupSize]uint8, 1)
	}
	rests := allOrders(size - 1)
	orders := make([][maxGroupSize]uint8, 0, size*len(rests))
	for first := range uint8(size) {
		for _, rest := range rests {
			order := [maxGroupSize]uint8{first}
			for i, member := range rest[:size-1] {
				if member >= first {
					member++
				}
				order[i+1] = member
			}
			orders = append(orders, order)
		}
	}
	return orders
}

// tabulateShifts fills shift and reordered for tiles that pass up to reach
// others, as a series of swaps of neighbours.
func (p *placements) tabulateShifts(reach int) {
	p.reordered = make([]uint16, p.orders, p.orders*(1+2*p.size*min(reach, p.size)))
	for order := range p.reordered {
		p.reordered[order] = uint16(order)
	}
	for i := 0; i < p.size-1 && reach > 0; i++ {
		p.shift[i][i+1], p.shift[i+1][i] = uint32(len(p.reordered)), uint32(len(p.reordered))
		p.appendSwap(i)
	}
	for span := 2; span <= reach; span++ {
		for i := 0; i+span < p.size; i++ {
			p.compose(i, i+span-1, i+span)
			p.compose(i+span, i+1, i)
		}
	}
}

// appendSwap tabulates swapping the tiles at i and i+1, which changes only
// those two digits of the order.
func (p *placements) appendSwap(i int) {
	base, unit := p.size-i, factorial(p.size-i-2)
	for before := 0; before < p.orders; before += base * (base - 1) * unit {
		for a := range base {
			for b := range base - 1 {
				first, second := b+1, a
				if a > b {
					first, second = b, a-1
				}
				for after := range unit {
					p.reordered = append(p.reordered, uint16(before+(first*(base-1)+second)*unit+after))
				}
			}
		}
	}
}

func (p *placements) compose(from, via, to int) {
	p.shift[from][to] = uint32(len(p.reordered))
	second := p.row(via, to)
	for _, order := range p.row(from, via) {
		p.reordered = append(p.reordered, second[order])
	}
}

func (p *placements) row(from, to int) []uint16 { return p.reordered[p.shift[from][to]:][:p.orders] }

// shiftOf returns where in reordered the move of a tile between two cells,
// each given as a bit, is tabulated. others is the rest of the set.
func (p *placements) shiftOf(others, from, to uint32) uint32 {
	return p.shift[bits.OnesCount32(others&(from-1))%maxGroupSize][bits.OnesCount32(others&(to-1))%maxGroupSize]
}
