package sliding

import (
	"context"
	"slices"

	"github.com/boyi-engine/boyi/internal/meter"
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

// trail is a route that no earlier one matches.
type trail struct {
	// board starts with each tile numbered as its cell, but for the blank.
	board Board
	start uint8
	// needed marks a trail that leads up to a duplicate which none of its
	// suffixes would catch.
	needed bool
	// parent lacks the last move, and suffix the first.
	parent, suffix int32
	// next holds the trail after each move, or noTrail.
	next [4]int32
}

const noTrail = -1

// newRoutes compares all routes of up to length moves, breadth first.
func newRoutes(ctx context.Context, s shape, length int) (routes, error) {
	next := s.neighbours()
	trails := make([]trail, s.cells())
	seen := make([]map[[MaxCells]uint8]struct{}, s.cells())
	for start := range trails {
		t := trail{board: Board{shape: s, blank: uint8(start)}, start: uint8(start), needed: true, parent: noTrail, suffix: noTrail}
		for cell := range trails {
			t.board.tiles[cell] = uint8(cell + 1)
		}
		t.board.tiles[start] = 0
		trails[start], seen[start] = t, map[[MaxCells]uint8]struct{}{t.board.tiles: {}}
	}
	first, ended := 0, meter.Watch(ctx)
	for moves := range length {
		level := len(trails)
		trails = slices.Grow(trails, 3*(level-first))
		for id := first; id < level; id++ {
			if err := ended(); err != nil {
				return nil, err
			}
			t := trails[id]
			for move, to := range next[t.board.blank] {
				trails[id].next[move] = noTrail
				suffix := int32(to)
				if t.suffix != noTrail {
					suffix = trails[t.suffix].next[move]
				}
				if to == noCell || suffix == noTrail {
					continue
				}
				child := trail{board: t.board, start: t.start, parent: int32(id), suffix: suffix}
				child.board.slide(to)
				known := len(seen[t.start])
				if seen[t.start][child.board.tiles] = struct{}{}; len(seen[t.start]) == known {
					markNeeded(trails, int32(id))
				} else if trails[id].next[move] = suffix; moves < length-1 {
					trails[id].next[move], trails = int32(len(trails)), append(trails, child)
				}
			}
		}
		first = level
	}
	return compile(trails, &next), nil
}

func markNeeded(trails []trail, id int32) {
	for ; !trails[id].needed; id = trails[id].parent {
		trails[id].needed = true
	}
}

// compile makes a state of each needed trail. Any other acts as its suffix does.
func compile(trails []trail, next *neighbours) routes {
	state := make([]uint32, len(trails))
	states := uint32(0)
	for id := range trails {
		if t := &trails[id]; t.needed {
			state[id] = states
			states++
		} else {
			state[id] = state[t.suffix]
		}
	}
	all := make(routes, states)
	for id := range trails {
		t := &trails[id]
		for move, to := range t.next {
			if r := &all[state[id]]; t.needed && to != noTrail {
				r.turns[r.count] = turn{route: state[to], to: next[t.board.blank][move], move: uint8(move)}
				r.count++
			}
		}
	}
	return all
}
