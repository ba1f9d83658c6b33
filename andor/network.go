package andor

import (
	"math"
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
	arms       []arm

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
	changed []int32
	work    int64  // counts the steps of walks and revisions
	walks   uint32 // counts walks, to stamp the vertices that one has seen
}

type vertex struct {
	// cost is the estimate that parents see, and wanted is the cheapest
	// connector's. They differ only during a revision.
	cost, wanted float64
	first, end   int32 // its connectors
	best         int32 // the marked one
	lastUse      int32 // the newest arm that leads here
	stage        int32 // its index in path
	level        int32 // less than that of each of its parts
	seen         uint32
	label        Label
	kind         kind
	expanded     bool
}

type connector struct {
	cost       float64
	first, end int32 // its arms
	unsolved   int32 // how many of them lead to vertices not yet solved
}

// arm leads from a connector to one of its parts.
type arm struct {
	part, connector int32
	owner           int32 // the connector's, which saves revisions a cache miss
	previousUse     int32 // the next older arm that leads to part
}

var infinity = math.Inf(1)

// push is append that doubles a full slice. Append's own smaller steps would
// spend a quarter of a large search on copying, and it touches the spare room.
func push[T any](s []T, x T) []T {
	if len(s) == cap(s) {
		s = append(make([]T, 0, max(2*len(s), 8)), s...)
	}
	return append(s, x)
}

func (g *network) addVertex(estimate float64, terminal bool) int32 {
	v := vertex{cost: estimate, wanted: estimate, best: none, lastUse: none, stage: none}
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
		g.arms = push(g.arms, arm{part: part, connector: index, owner: owner, previousUse: v.lastUse})
		v.lastUse = int32(len(g.arms) - 1)
	}
	c.end = int32(len(g.arms))
	g.connectors = push(g.connectors, c)
	v := &g.vertices[owner]
	if v.first == v.end {
		v.first = index
	}
	v.end = index + 1
	g.credit += creditPerArm * len(parts)
}

// creditPerArm keeps the work on levels in proportion to the graph.
const creditPerArm = 16

// sink puts the parts of a newly expanded vertex below it, and theirs below
// them, or else finds the graph tangled.
func (g *network) sink(n int32) {
	g.sinking = append(g.sinking[:0], n)
	for next := 0; next < len(g.sinking) && !g.tangled; next++ {
		v := &g.vertices[g.sinking[next]]
		for c := v.first; c < v.end; c++ {
			for _, a := range g.armsOf(c) {
				if part := &g.vertices[a.part]; part.level <= v.level {
					part.level, g.sinking = v.level+1, append(g.sinking, a.part)
				}
				g.credit--
			}
		}
		g.tangled = g.credit < 0 || v.level > math.MaxInt32/2
	}
}

func (g *network) armsOf(c int32) []arm { return g.arms[g.connectors[c].first:g.connectors[c].end] }

// total returns the cost of solving a problem by connector c. It stops at
// MaxCost, so that infinity always means unsolvable.
func (g *network) total(c int32) float64 {
	parts := 0.0
	for _, a := range g.armsOf(c) {
		if cost := g.vertices[a.part].cost; g.rule == Sum {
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
	use := g.vertices[n].lastUse
	return use != none && (n == 0 || g.arms[use].previousUse != none)
}
