package sliding

import (
	"context"

	"github.com/boyi-engine/boyi/internal/searchkit/tablemem"
)

// database is an additive pattern database.
type database struct {
	layout
	groups []group
	// memory holds the groups' tables, unless they are mapped from a file.
	// Either way they last only while the database is reachable.
	memory *tablemem.Block[byte]
}

// group is some of the tiles, and the fewest moves of theirs that take them
// home from each placement.
type group struct {
	homes      []int
	placements *placements
	// table holds each placement's surplus in four bits: half of the moves
	// beyond the Manhattan distance.
	table []byte
}

// newDatabase returns a database without tables, and the bytes that they need.
func newDatabase(l layout) (d *database, size int64) {
	d = &database{layout: l}
	bySize := map[int]*placements{}
	for _, homes := range l.homes() {
		if bySize[len(homes)] == nil {
			bySize[len(homes)] = newPlacements(l.shape, len(homes))
		}
		g := group{homes: homes, placements: bySize[len(homes)]}
		d.groups = append(d.groups, g)
		size += g.bytes()
	}
	return d, size
}

// setTables gives each group its part of tables.
func (d *database) setTables(tables []byte) {
	for i := range d.groups {
		g := &d.groups[i]
		g.table, tables = tables[:g.bytes()], tables[g.bytes():]
	}
}

// buildDatabase computes the tables of l. progress may be nil.
func buildDatabase(ctx context.Context, l layout, progress func(done, total int64)) (*database, error) {
	d, size := newDatabase(l)
	var err error
	if d.memory, err = tablemem.New[byte](int(size)); err != nil {
		return nil, err
	}
	d.setTables(d.memory.Items)
	total := 2 * size
	var done, told int64
	advance := func(entries int) {
		if done += int64(entries); progress != nil && done-told > total/1000 {
			told = done
			progress(done, total)
		}
	}
	for i := range d.groups {
		if err := d.groups[i].fill(ctx, l.shape, l.blank(), advance); err != nil {
			d.memory.Free()
			return nil, err
		}
	}
	return d, nil
}

func (g *group) bytes() int64 { return (int64(g.placements.sets)*int64(g.placements.orders) + 1) / 2 }

func (g *group) store(index, surplus int) { g.table[index/2] |= byte(surplus) << (index % 2 * 4) }

// entry is where a placement's surplus is kept.
type entry struct {
	pair  *byte
	shift uint
}

func (g *group) entry(set uint32, order uint16) entry {
	index := uint(g.placements.rank(set)*g.placements.orders) + uint(order)
	return entry{&g.table[index/2], index % 2 * 4}
}

func (e entry) surplus() uint8 { return *e.pair >> (e.shift % 8) & 0xf }
