package andor

// The textbook walks from the root to a tip and back for every expansion, which
// is quadratic on a deep chain. But a node with one parent matters to nobody
// else. So the walk is kept, for as long as its nodes have one parent each, and
// their costs are left stale until a mark could move. The order of expansion is
// the textbook's all the same.

// stage is a vertex on the path.
type stage struct {
	vertex, depth int32
	ceiling       ceiling
}

// ceiling is the most that a vertex may cost before a mark above it moves.
type ceiling struct {
	cost float64
	// strict is set if a mark moves at cost already.
	strict bool
}

func (c ceiling) admits(cost float64) bool { return cost < c.cost || cost == c.cost && !c.strict }

// descend returns the leftmost tip of the hope tree and its depth. The root
// must be unsolved, and stays on the path only while it is within limit.
func (g *network) descend(limit ceiling) (tip, depth int32) {
	if len(g.path) == 0 && !g.shared(0) {
		g.advance(stage{ceiling: limit})
	}
	if len(g.path) > 0 {
		tip, depth = g.path[len(g.path)-1].vertex, g.path[len(g.path)-1].depth
	}
	for g.walks++; g.vertices[tip].expanded; {
		v := &g.vertices[tip]
		if v.seen == g.walks {
			return none, 0
		}
		v.seen = g.walks
		g.work++
		if areFar(v.lead, tip) {
			prefetch(&g.arms[v.firstArm])
			prefetch(&g.vertices[v.lead])
		}
		if tip = g.firstUnsolved(v.best); g.vertices[tip].kind == subproblem {
			depth++
		}
		if v.lead = tip; v.stage != none && !g.shared(tip) {
			g.advance(stage{tip, depth, g.ceilingBelow(v, tip)})
		}
	}
	return tip, depth
}

func (g *network) firstUnsolved(c int32) int32 {
	arms := g.armsOf(c)
	for g.vertices[arms[0]].label == Solved {
		arms = arms[1:]
	}
	return arms[0]
}

func (g *network) advance(next stage) {
	g.vertices[next.vertex].stage = int32(len(g.path))
	g.path = push(g.path, next)
}

// ceilingBelow returns the ceiling of part, which v's marked connector leads to.
func (g *network) ceilingBelow(v *vertex, part int32) ceiling {
	limit := g.path[v.stage].ceiling
	for c := v.first; c < v.end; c++ {
		if c == v.best {
			continue
		}
		// A tie goes to a solved connector, and then to the earlier.
		if total := g.total(c); limit.admits(total) {
			limit = ceiling{total, c < v.best || g.connectors[c].unsolved == 0}
		}
	}
	if g.rule == Sum {
		limit.cost -= v.cost - g.vertices[part].cost
	} else {
		limit.cost -= g.connectors[v.best].cost
	}
	return limit
}

// ascend revises the graph after n has been expanded, and shortens the path to
// the part whose marks still stand.
func (g *network) ascend(n int32) {
	if g.vertices[n].stage == none {
		g.revise(n)
	}
	for len(g.path) > 0 {
		last := int32(len(g.path) - 1)
		v := g.refresh(last)
		if last <= g.disturbed && v.label == Unsolved && g.path[last].ceiling.admits(v.cost) {
			break
		}
		g.leave(last)
	}
	g.disturbed = int32(len(g.vertices))
}

// retreat revises the stages from the given one down, and takes them off the path.
func (g *network) retreat(stage int32) {
	for last := int32(len(g.path) - 1); last >= stage; last-- {
		g.refresh(last)
		g.leave(last)
	}
}

// refresh revises the last stage from its children.
func (g *network) refresh(last int32) *vertex {
	n := g.path[last].vertex
	v := &g.vertices[n]
	if v.expanded {
		g.choose(v)
		v.cost = v.wanted
		g.relabel(n)
	}
	return v
}

func (g *network) leave(last int32) {
	g.vertices[g.path[last].vertex].stage = none
	g.path = g.path[:last]
}
