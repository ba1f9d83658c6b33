package tictactoe

import (
	"slices"

	"github.com/boyi-engine/boyi/games"
)

// A place is a cell's number on a board with a margin of reach on every side, so
// that each has all its neighbours at fixed steps. One margin serves two rows.
const (
	placesPerRow = MaxSide + reach
	placeCount   = 1 << 10 // A power of two lets indices be masked.
	neighbours   = 2 * reach * directions
)

// stone is a move and who made it.
type stone struct {
	cell  cell
	owner games.Player
}

// site is what is known about one place.
type site struct {
	windows [directions]window
	view
	// roles holds where each player's patterns here start in the table of features.
	roles [2]uint16
}

// view holds a value for the first player, and in the upper half the second's.
type view struct {
	// shapes has four bits for each direction.
	shapes   uint32
	features uint32
}

// neighbour leads from a place to one whose window takes it in.
type neighbour struct {
	step      int16
	direction uint8
	// unit is a 1 where the place lies in that window, and nibbles where the
	// direction lies in a view's shapes.
	unit    window
	nibbles uint32
}

var around = func() (list [neighbours]neighbour) {
	rest := list[:0]
	for direction, line := range lineSteps {
		for steps := -reach; steps <= reach; steps++ {
			if steps != 0 {
				rest = append(rest, neighbour{int16(steps * (line.Row*placesPerRow + line.Col)), uint8(direction), 1 << windowShift(-steps), 0x10001 << (4 * direction)})
			}
		}
	}
	return list
}()

// surroundings is what never changes about the cells of one board.
type surroundings struct {
	*shapeTables
	empty [placeCount]site
	// These are by cell. Near a stone, a reply is likely.
	places, bearings []int16
	near             []cellSet
}

func newSurroundings(g *geometry) *surroundings {
	s := &surroundings{shapeTables: theShapeTables(), places: make([]int16, g.cells), near: make([]cellSet, g.cells)}
	offsets := nearOffsets()
	for c := range cell(g.cells) {
		square := g.square(c)
		s.places[c] = int16((square.Row+reach)*placesPerRow + square.Col + reach)
		s.bearings = append(s.bearings, int16(square.Row*bearingsPerRow+square.Col))
		at := &s.empty[s.places[c]]
		at.roles = [2]uint16{rolesOf(games.First, freeCell), rolesOf(games.Second, freeCell)}
		for direction, step := range lineSteps {
			for steps := -reach; steps <= reach; steps++ {
				if _, inside := g.along(c, step, steps); !inside {
					at.windows[direction] |= offBoard << windowShift(steps)
				}
			}
			at.shapes |= s.shapesIn(at.windows[direction]) & (0xf000f << (4 * direction))
		}
		for _, offset := range offsets {
			if to, inside := g.along(c, offset, 1); inside {
				s.near[c].add(to)
			}
		}
	}
	return s
}

// patterns holds the shapes on every cell, and follows stones as they come and go.
type patterns struct {
	*surroundings
	sites  [placeCount]site
	layers []layer
}

// layer is a stone that was placed, and what it takes to remove it.
type layer struct {
	stone
	// near holds the cells near this stone or an earlier one.
	near cellSet
	// before holds the neighbours' views, and then the stone's own.
	before [neighbours + 1]view
}

func (p *patterns) siteOf(c cell) *site { return &p.sites[p.places[c]&(placeCount-1)] }

// patternsAt returns the first player's pattern on c, and the second's.
func (p *patterns) patternsAt(c cell) [2]pattern {
	shapes := p.siteOf(c).shapes
	return [2]pattern{p.patterns[uint16(shapes)], p.patterns[shapes>>16]}
}

func (t *shapeTables) featuresAt(at *site, shapes uint32) uint32 {
	return uint32(t.features[(at.roles[0]+uint16(t.patterns[uint16(shapes)]))%featureSlots]) |
		uint32(t.features[(at.roles[1]+uint16(t.patterns[shapes>>16]))%featureSlots])<<16
}

func (p *patterns) add(s stone) *layer {
	p.layers = slices.Grow(p.layers, 1)[:len(p.layers)+1]
	top := &p.layers[len(p.layers)-1]
	if top.stone, top.near = s, p.near[s.cell]; len(p.layers) > 1 {
		for i, word := range &p.layers[len(p.layers)-2].near {
			top.near[i] |= word
		}
	}
	t, sites, place, mark := p.shapeTables, &p.sites, p.places[s.cell], 1+window(s.owner)
	for i := range around {
		n := &around[i]
		at := &sites[(place+n.step)&(placeCount-1)]
		w := at.windows[n.direction%directions] | mark*n.unit
		shapes := at.shapes ^ (at.shapes^t.shapesIn(w))&(15*n.nibbles)
		at.windows[n.direction%directions], top.before[i] = w, at.view
		at.view = view{shapes, t.featuresAt(at, shapes)}
	}
	at := p.siteOf(s.cell)
	top.before[neighbours], at.roles = at.view, [2]uint16{}
	at.roles[s.owner&1] = rolesOf(s.owner, ownStone)
	at.features = t.featuresAt(at, at.shapes)
	return top
}

func (p *patterns) removeLast() {
	top := &p.layers[len(p.layers)-1]
	sites, place := &p.sites, p.places[top.cell]
	for i := range around {
		n := &around[i]
		at := &sites[(place+n.step)&(placeCount-1)]
		at.windows[n.direction%directions] &^= offBoard * n.unit
		at.view = top.before[i]
	}
	at := p.siteOf(top.cell)
	at.view, at.roles = top.before[neighbours], [2]uint16{rolesOf(games.First, freeCell), rolesOf(games.Second, freeCell)}
	p.layers = p.layers[:len(p.layers)-1]
}
