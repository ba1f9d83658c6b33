package sliding

import (
	"context"

	"github.com/boyi-engine/boyi/internal/searchkit/meter"
	"github.com/boyi-engine/boyi/internal/searchkit/numbering"
	"github.com/boyi-engine/boyi/statespace"
)

// The lengths of the routes that are compared. Longer ones prune more, and take
// twice as long to find with each move.
const (
	shortRouteLength = 7
	longRouteLength  = 10
)

// routes is an automaton that reads the blank's moves and allows only routes
// that no shorter or alphabetically earlier one matches in effect, anywhere
// along their length (Taylor and Korf's duplicate pruning). The first of the
// shortest solutions is always allowed. It starts in the state whose number is
// the blank's cell.
type routes []route

type route struct {
	turns [4]turn
	count uint8
}

// turn is a move that a route allows.
type turn struct {
	route    uint32
	to, move uint8
}

// offer appends the turn as the child in slot, whose estimate is h.
func (t turn) offer(buf []statespace.Child, slot, h int) []statespace.Child {
	buf = append(buf, statespace.Child{})
	c := &buf[len(buf)-1]
	c.Move, c.Slot, c.Cost, c.H = statespace.Move(t.move), int32(slot), 1, float64(h)
	return buf
}

// effect is what a route does: board starts with each tile numbered as its cell,
// but for the blank, which is at start.
type effect struct {
	board Board
	start uint8
}

// trail is a route that no earlier one matches.
type trail struct {
	// parent lacks the last move, and suffix the first.
	parent, suffix int32
	// next holds the trail after each move, or noTrail.
	next [4]int32
	// needed marks a trail that leads up to a duplicate which none of its
	// suffixes would catch.
	needed bool
}

const noTrail = -1

type trails = numbering.Table[effect, trail]

// newRoutes compares all routes of up to length moves, breadth first.
func newRoutes(ctx context.Context, s shape, length int) (routes, error) {
	next := s.neighbours()
	var all trails
	for start := range uint8(s.cells()) {
		e := effect{Board{shape: s, blank: start}, start}
		for cell := range uint8(s.cells()) {
			e.board.tiles[cell] = cell + 1
		}
		e.board.tiles[start] = 0
		id, _ := all.Number(e)
		all.At(id).Value = trail{needed: true, parent: noTrail, suffix: noTrail}
	}
	id, ended := int32(0), meter.Watch(ctx)
	for moves := range length {
		for level := all.Len(); id < level; id++ {
			if err := ended(); err != nil {
				return nil, err
			}
			extend(&all, id, &next, moves == length-1)
		}
	}
	return compile(&all, id, &next), nil
}

// extend tries each move after a trail. If last is set, the new trails serve
// only to be matched, and the moves lead to their suffixes.
func extend(all *trails, id int32, next *neighbours, last bool) {
	from, t := all.At(id).Key, &all.At(id).Value
	for move, to := range next[from.board.blank] {
		t.next[move] = noTrail
		suffix := int32(to)
		if t.suffix != noTrail {
			suffix = all.At(t.suffix).Value.next[move]
		}
		if to == noCell || suffix == noTrail {
			continue
		}
		after := from
		after.board.slide(to)
		switch child, isNew := all.Number(after); {
		case !isNew:
			for needed := t; !needed.needed; needed = &all.At(needed.parent).Value {
				needed.needed = true
			}
		case last:
			t.next[move] = suffix
		default:
			t.next[move], all.At(child).Value = child, trail{parent: id, suffix: suffix}
		}
	}
}

// compile makes a state of each needed trail among the first count. Any other
// acts as its suffix does.
func compile(all *trails, count int32, next *neighbours) routes {
	state := make([]uint32, count)
	var needed []int32
	for id := range count {
		if t := &all.At(id).Value; t.needed {
			state[id], needed = uint32(len(needed)), append(needed, id)
		} else {
			state[id] = state[t.suffix]
		}
	}
	automaton := make(routes, len(needed))
	for i, id := range needed {
		r, t := &automaton[i], all.At(id)
		for move, to := range t.Value.next {
			if to != noTrail {
				r.turns[r.count] = turn{route: state[to], to: next[t.Key.board.blank][move], move: uint8(move)}
				r.count++
			}
		}
	}
	return automaton
}
