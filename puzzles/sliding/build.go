package sliding

import (
	"cmp"
	"context"
	"math/bits"

	"github.com/boyi-engine/boyi/internal/searchkit/meter"
	"github.com/boyi-engine/boyi/internal/searchkit/tablemem"
)

// maxSurplus is the largest entry of a table. Storing less than the true
// surplus keeps the heuristic admissible.
const maxSurplus = 15

// builder fills the table of one group by breadth-first search from its goal,
// where only moves of the group's tiles count.
//
// The blank roams freely in a region of the cells that the group leaves empty,
// so a place is a set of cells and one such region. Each place has a bit for
// each order of the tiles, and a move carries all of them at once.
type builder struct {
	*group
	shape
	// The places of the set whose rank is r are places[firstPlace[r]:firstPlace[r+1]].
	firstPlace []int32
	places     []place
	// words is the length of each place's bits in reached and in arriving. A
	// move changes the colour of one cell of the set, so sets that send bits
	// at one depth never receive any then.
	words             int
	reached, arriving []uint64
	members           [][maxGroupSize]uint8
	// away holds the distance from each cell to the home of each member.
	away [MaxCells][maxGroupSize]uint8
	// The masks of the board, and of the cells that have a neighbour on that side.
	board, hasLeft, hasRight uint32
	orders                   []uint16
}

type place struct {
	set, region uint32
	// depth is the last at which bits arrived, plus 1.
	depth int32
}

// fill computes g's table. It calls advance with each batch of entries done.
func (g *group) fill(ctx context.Context, s shape, blank int, advance func(entries int)) error {
	b := &builder{group: g, shape: s, words: (g.placements.orders + 63) / 64, members: allOrders(len(g.homes))}
	goal := uint32(0)
	for member, home := range g.homes {
		goal |= 1 << home
		for cell := range s.cells() {
			b.away[cell][member] = uint8(s.distance(cell, home))
		}
	}
	ended := meter.Watch(ctx)
	if err := b.listPlaces(ended); err != nil {
		return err
	}
	memory, err := tablemem.New[uint64](2 * b.words * len(b.places))
	if err != nil {
		return err
	}
	defer memory.Free()
	if err := cmp.Or(touch(memory.Items, ended), touch(g.table, ended)); err != nil {
		return err
	}
	b.reached, b.arriving = memory.Items[:len(memory.Items)/2], memory.Items[len(memory.Items)/2:]
	start := b.placeOf(goal, 1<<blank)
	b.arriving[start*b.words], b.places[start].depth = 1, 1
	for depth, busy := int32(0), true; busy; depth++ {
		busy = false
		for at := range b.places {
			if b.places[at].depth != depth+1 {
				continue
			}
			if err := ended(); err != nil {
				return err
			}
			advance(b.settle(at, int(depth)))
			if len(b.orders) > 0 {
				b.send(at, depth+1)
				busy = true
			}
			clear(b.arriving[at*b.words:][:b.words])
		}
	}
	return nil
}

// touch claims fresh memory in order. The first write to a huge page takes
// milliseconds, and one step of the search would write to several.
func touch[T byte | uint64](memory []T, ended func() error) error {
	const itemsPerStep = 512
	for i := 0; i < len(memory); i += itemsPerStep {
		if err := ended(); err != nil {
			return err
		}
		memory[i] = 0
	}
	return nil
}

func (b *builder) listPlaces(ended func() error) error {
	b.board = 1<<b.cells() - 1
	for cell := range b.cells() {
		if cell%int(b.width) != 0 {
			b.hasLeft |= 1 << cell
		}
	}
	b.hasRight = b.hasLeft >> 1
	for set := uint32(1)<<len(b.homes) - 1; set <= b.board; set = nextSet(set) {
		if err := ended(); err != nil {
			return err
		}
		b.firstPlace = append(b.firstPlace, int32(len(b.places)))
		for empty := b.board &^ set; empty != 0; {
			region := empty & -empty
			for grown := uint32(0); grown != region; {
				grown, region = region, region|b.around(region)&empty
			}
			b.places = append(b.places, place{set: set, region: region})
			empty &^= region
		}
	}
	b.firstPlace = append(b.firstPlace, int32(len(b.places)))
	return nil
}

// nextSet returns the next larger number with as many bits set.
func nextSet(set uint32) uint32 {
	carried := set + set&-set
	return carried | (set^carried)>>(2+bits.TrailingZeros32(set))
}

// around returns the neighbours of cells, and perhaps bits beyond the board.
func (b *builder) around(cells uint32) uint32 {
	return cells&b.hasLeft>>1 | cells&b.hasRight<<1 | cells<<b.width | cells>>b.width
}

func (b *builder) placeOf(set, blank uint32) int {
	at := int(b.firstPlace[b.placements.rank(set)])
	for b.places[at].region&blank == 0 {
		at++
	}
	return at
}

// settle keeps the bits arriving at a place that are new there, and lists them
// in b.orders. It stores the entries of those that no other region of the set
// has had, and returns their number.
func (b *builder) settle(at, depth int) (stored int) {
	set := b.places[at].set
	rank := b.placements.rank(set)
	var away [maxGroupSize][maxGroupSize]uint8
	for i, rest := 0, set; rest != 0; i, rest = i+1, rest&(rest-1) {
		away[i] = b.away[bits.TrailingZeros32(rest)]
	}
	first, end := int(b.firstPlace[rank]), int(b.firstPlace[rank+1])
	arriving, reached, orders := b.arriving[at*b.words:][:b.words], b.reached[at*b.words:][:b.words], b.orders[:0]
	for w, word := range arriving {
		word &^= reached[w]
		if arriving[w] = word; word == 0 {
			continue
		}
		unseen := word
		for other := first; other < end; other++ {
			unseen &^= b.reached[other*b.words+w]
		}
		reached[w] |= word
		for ; word != 0; word &= word - 1 {
			orders = append(orders, uint16(w*64+bits.TrailingZeros64(word)))
		}
		for ; unseen != 0; unseen &= unseen - 1 {
			order := w*64 + bits.TrailingZeros64(unseen)
			m := &b.members[order]
			manhattan := away[0][m[0]%8] + away[1][m[1]%8] + away[2][m[2]%8] + away[3][m[3]%8] +
				away[4][m[4]%8] + away[5][m[5]%8] + away[6][m[6]%8] + away[7][m[7]%8]
			b.store(rank*b.placements.orders+order, min((depth-int(manhattan))/2, maxSurplus))
			stored++
		}
	}
	b.orders = orders
	return stored
}

// send carries the bits just settled at a place along each move of a tile into
// the blank's region.
func (b *builder) send(at int, depth int32) {
	from := b.places[at]
	settled := b.arriving[at*b.words:][:b.words]
	for tiles := from.set; tiles != 0; tiles &= tiles - 1 {
		tile := tiles & -tiles
		for targets := b.around(tile) & from.region; targets != 0; targets &= targets - 1 {
			target := targets & -targets
			to := b.placeOf(from.set^tile^target, tile)
			b.places[to].depth = depth + 1
			arriving := b.arriving[to*b.words:][:b.words]
			if shift := b.placements.shiftOf(from.set^tile, tile, target); shift != 0 {
				scatter(arriving, b.orders, b.placements.reordered[shift:])
				continue
			}
			for w, word := range settled {
				arriving[w] |= word
			}
		}
	}
}

func scatter(set []uint64, orders, reordered []uint16) {
	for _, order := range orders {
		to := reordered[order]
		set[to/64] |= 1 << (to % 64)
	}
}
