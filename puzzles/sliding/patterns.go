package sliding

import (
	"context"
	"math/bits"
	"runtime"
	"slices"
	"unsafe"

	"github.com/boyi-engine/boyi/internal/searchkit/tablemem"
	"github.com/boyi-engine/boyi/statespace"
)

// Patterns returns the heuristic of an additive pattern database: the stored
// one if t has it, or else one that is built now, in a fraction of a second,
// and kept in t. It returns an error if ctx ends first.
func (p *Puzzle) Patterns(ctx context.Context, t *Tables) (statespace.Heuristic[Board], error) {
	blank, symmetries := p.goal.symmetries(p.goal.blank)
	set, err := t.get(ctx, tableKey{p.goal.shape, blank})
	if err != nil {
		return statespace.Heuristic[Board]{}, err
	}
	e := &patternEstimator{puzzle: p, tableSet: set}
	e.views[0], e.views[1] = newView(p, set.database, symmetries[0]), newView(p, set.database, symmetries[len(symmetries)-1])
	return statespace.Heuristic[Board]{
		Estimate: func(b Board) float64 {
			var f patternFrame
			e.setUp(&f, b)
			return float64(f.estimate())
		},
		Admissible: true,
		Walk: func(start Board) statespace.Walker {
			w := &patternWalker{patternEstimator: *e, path: make([]patternFrame, 1, min(start.cells()*start.cells()/2, 128))}
			e.setUp(&w.path[0], start)
			return w
		},
	}, nil
}

// view is one way to lay the board over the database. The estimate is the
// larger of two, which differ if the goal's blank lies on an axis of symmetry.
type view struct {
	// bit is the image of each cell.
	bit [32]uint32
	// For each tile: its group, the group's number, and its place among the members.
	group          [32]*group
	number, member [32]uint8
}

func newView(p *Puzzle, d *database, image symmetry) (v view) {
	for cell, tile := range p.goal.tiles[:p.goal.cells()] {
		v.bit[cell] = 1 << image[cell]
		if tile != 0 {
			v.number[tile] = d.layout.groups[image[cell]] - 'a'
			v.group[tile] = &d.groups[v.number[tile]]
			v.member[tile] = uint8(slices.Index(v.group[tile].homes, int(image[cell])))
		}
	}
	return v
}

// standing is a group's placement and its entry in the table, packed as
// set<<32 | order<<16 | surplus so that it moves as one word.
type standing uint64

func (g *group) standing(set uint32, order uint16) standing {
	return standing(set)<<32 | standing(order)<<16 | standing(g.entry(set, order).surplus())
}

func (s standing) surplus() int { return int(uint8(s)) }

type patternEstimator struct {
	puzzle *Puzzle
	*tableSet
	views [2]view
}

// patternFrame is a state on the path.
type patternFrame struct {
	board     Board
	route     uint32
	standings [2][maxGroups]standing
	sums
	// next holds the changes that each turn of the route makes.
	next [4]change
}

type sums struct {
	manhattan int
	surplus   [2]int
}

func (s *sums) estimate() int { return s.manhattan + 2*max(s.surplus[0], s.surplus[1]) }

type change struct {
	standings [2]standing
	sums
}

func (e *patternEstimator) setUp(f *patternFrame, b Board) {
	f.board, f.route, f.manhattan = b, uint32(b.blank), e.puzzle.away.total(&b)
	for side := range e.views {
		v := &e.views[side]
		var image [32]uint8
		for cell, tile := range b.tiles[:b.cells()] {
			image[bits.TrailingZeros32(v.bit[cell])%32] = tile
		}
		var sets [maxGroups]uint32
		var members [maxGroups][maxGroupSize]uint8
		for cell, tile := range image[:b.cells()] {
			if n := v.number[tile]; tile != 0 {
				members[n][bits.OnesCount32(sets[n])] = v.member[tile]
				sets[n] |= 1 << cell
			}
		}
		for n := range e.database.groups {
			g := &e.database.groups[n]
			f.standings[side][n] = g.standing(sets[n], uint16(orderOf(members[n][:len(g.homes)])))
			f.surplus[side] += f.standings[side][n].surplus()
		}
	}
	runtime.KeepAlive(e.database)
}

// patternWalker is the statespace.Walker of a patternEstimator.
type patternWalker struct {
	patternEstimator
	path []patternFrame
}

// Visit implements statespace.Walker.
func (w *patternWalker) Visit(depth int, slot int32, slack float64, buf []statespace.Child) ([]statespace.Child, bool) {
	if depth == len(w.path) {
		w.path = append(w.path, patternFrame{})
	}
	at, routes := &w.path[depth], w.routes
	if depth > 0 {
		parent := &w.path[depth-1]
		way, change := routes[parent.route].turns[slot&3], &parent.next[slot&3]
		tile := parent.board.tiles[way.to] % 32
		at.board, at.route, at.standings, at.sums = parent.board, way.route, parent.standings, change.sums
		at.board.slide(way.to)
		at.standings[0][w.views[0].number[tile]] = change.standings[0]
		at.standings[1][w.views[1].number[tile]] = change.standings[1]
	}
	if at.manhattan == 0 || slack < 0 {
		return buf, at.manhattan == 0
	}
	route, to := &routes[at.route], at.board.blank%32
	turns := route.turns[:route.count]
	// All the entries of the node are asked for before any is needed.
	var entries [4][2]entry
	for side := range 2 {
		v := &w.views[side]
		for i, way := range turns {
			tile, from := at.board.tiles[way.to]%32, v.bit[way.to%32]
			g, before := v.group[tile], at.standings[side][v.number[tile]]
			others := uint32(before>>32) ^ from
			order := g.placements.reordered[g.placements.shiftOf(others, from, v.bit[to])+uint32(uint16(before>>16))]
			entries[i][side] = g.entry(others|v.bit[to], order)
			tablemem.Prefetch(unsafe.Pointer(entries[i][side].pair))
			at.next[i].standings[side] = standing(others|v.bit[to])<<32 | standing(order)<<16
			at.next[i].surplus[side] = at.surplus[side] - before.surplus()
		}
	}
	for i, way := range turns {
		tile, next := at.board.tiles[way.to]%32, &at.next[i]
		next.manhattan = at.manhattan + int(w.puzzle.away[tile][to]) - int(w.puzzle.away[tile][way.to%32])
		first, second := entries[i][0].surplus(), entries[i][1].surplus()
		next.standings[0] |= standing(first)
		next.standings[1] |= standing(second)
		next.surplus[0] += int(first)
		next.surplus[1] += int(second)
		buf = way.offer(buf, i, next.estimate())
	}
	return buf, false
}
