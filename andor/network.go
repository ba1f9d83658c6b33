package andor

import (
	"math"

	"github.com/boyi-engine/boyi/internal/searchkit/tablemem"
)

// none is the index of no vertex, connector or arm.
const none = -1

// network is the part of an AND/OR graph that has been generated. Everything in
// it is an index, so that the collector has nothing to trace and no walk needs
// the call stack.
type network struct {
	rule       Rule
	vertices   []vertex // the root is first
	connectors []connector
	arms       []int32 // the part that each leads to
	// uses has a run for each vertex, whose room is a power of two.
	uses []use

	// path is the way from the root towards the next tip, as far as no node on
	// it has a second parent. See descend.
	path []stage
	// disturbed is the shallowest stage with a child whose cost or label changed.
	disturbed int32

	// tangled is set once the vertices' levels could not be kept in order, as
	// they never can in a cycle. credit is the work that may still go into that.
	tangled bool
	credit  int
	sinking []int32

	queue   revisions
	batch   []revision
	changed []int32
	work    int64  // counts the steps of walks and revisions
	walks   uint32 // counts walks, to stamp the vertices that one has seen
}

type vertex struct {
	// cost is the estimate that parents see, and wanted is the cheapest
	// connector's. They differ only during a revision.
	cost, wanted       float64
	first, end         int32 // its connectors
	best               int32 // the marked one
	firstArm           int32 // that of its first connector
	firstUse, useCount int32 // the arms that lead here
	lead               int32 // where the last descent went from here, as the next most likely will
	stage              int32 // its index in path
	level              int32 // less than that of each of its parts
	seen               uint32
	label              Label
	kind               kind
	expanded           bool
	_                  [9]byte // fills a cache line
}

type connector struct {
	cost       float64
	first, end int32 // its arms
	unsolved   int32 // how many of them lead to vertices not yet solved
}

// use is an arm as its part sees it.
type use struct{ owner, connector, arm int32 }

var infinity = math.Inf(1)

// push is append that doubles a full slice. Append's own smaller steps would
// spend a quarter of a large search on copying, and it touches the spare room.
func push[T any](s []T, x T) []T {
	if len(s) == cap(s) {
		s = append(tablemem.Make[T](max(2*len(s), 8)), s...)
	}
	return append(s, x)
}

func (g *network) addVertex(estimate float64, terminal bool) int32 {
	v := vertex{cost: estimate, wanted: estimate, best: none, stage: none}
	switch {
	case terminal:
		v.label = Solved
	case estimate == infinity:
		v.label = Unsolvable
	}
	g.vertices = push(g.vertices, v)
	return int32(len(g.vertices) - 1)
}

// addConnector gives owner a connector. All of a vertex's connectors must be
// added in a row.
func (g *network) addConnector(owner int32, cost float64, parts []int32) {
	index := int32(len(g.connectors))
	c := connector{cost: cost, first: int32(len(g.arms))}
	for _, part := range parts {
		v := &g.vertices[part]
		if v.stage != none {
			g.retreat(v.stage) // it gains a parent, which must see its true cost
		}
		if v.label != Solved {
			c.unsolved++
		}
		g.addUse(v, use{owner, index, int32(len(g.arms))})
		g.arms = push(g.arms, part)
	}
	c.end = int32(len(g.arms))
	g.connectors = push(g.connectors, c)
	v := &g.vertices[owner]
	if v.first == v.end {
		v.first, v.firstArm = index, c.first
	}
	v.end = index + 1
	g.credit += creditPerArm * len(parts)
}

// addUse moves v's run to the end if it is full.
func (g *network) addUse(v *vertex, u use) {
	if v.useCount&(v.useCount-1) == 0 {
		old := g.usesOf(v)
		v.firstUse = int32(len(g.uses))
		for range max(2*len(old), 1) {
			g.uses = push(g.uses, use{})
		}
		copy(g.uses[v.firstUse:], old)
	}
	g.uses[v.firstUse+v.useCount] = u
	v.useCount++
}

func (g *network) usesOf(v *vertex) []use { return g.uses[v.firstUse:][:v.useCount] }

// creditPerArm keeps the work on levels in proportion to the graph.
const creditPerArm = 16

// sink puts the parts of a newly expanded vertex below it, and theirs below
// them, or else finds the graph tangled.
func (g *network) sink(n int32) {
	g.sinking = append(g.sinking[:0], n)
	for next := 0; next < len(g.sinking) && !g.tangled; next++ {
		v := &g.vertices[g.sinking[next]]
		for c := v.first; c < v.end; c++ {
			for _, below := range g.armsOf(c) {
				if part := &g.vertices[below]; part.level <= v.level {
					part.level, g.sinking = v.level+1, append(g.sinking, below)
				}
				g.credit--
			}
		}
		g.tangled = g.credit < 0 || v.level > math.MaxInt32/2
	}
}

func (g *network) armsOf(c int32) []int32 { return g.arms[g.connectors[c].first:g.connectors[c].end] }

// total returns the cost of solving a problem by connector c. It stops at
// MaxCost, so that infinity always means unsolvable.
func (g *network) total(c int32) float64 {
	parts := 0.0
	for _, part := range g.armsOf(c) {
		if cost := g.vertices[part].cost; g.rule == Sum {
			parts += cost
		} else if cost > parts {
			parts = cost
		}
	}
	if parts == infinity {
		return infinity
	}
	return min(g.connectors[c].cost+parts, MaxCost)
}

// choose marks the first of the cheapest connectors of an expanded vertex.
func (g *network) choose(v *vertex) {
	v.wanted, v.best = infinity, none
	for c := v.first; c < v.end; c++ {
		if total := g.total(c); total < v.wanted {
			v.wanted, v.best = total, c
		}
	}
}

// shared reports whether n is reached in more ways than one.
func (g *network) shared(n int32) bool {
	count := g.vertices[n].useCount
	return count > 1 || count == 1 && n == 0
}
