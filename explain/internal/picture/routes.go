package picture

import (
	"math"
	"slices"
)

func (g *layering) centre(s *slot) point {
	return point{s.x, g.top[s.layer] + g.height[s.layer]/2}
}

// facing returns the middle of the side of s that faces other.
func (g *layering) facing(s, other *slot) point {
	if other.layer > s.layer {
		return point{s.x, g.top[s.layer] + g.height[s.layer]}
	}
	return point{s.x, g.top[s.layer]}
}

func (g *layering) routes() []route {
	routes := make([]route, len(g.chains))
	for e, chain := range g.chains {
		r := &routes[e]
		for i := 1; i < len(chain); i++ {
			r.points = append(r.points, g.facing(chain[i-1], chain[i]), g.facing(chain[i], chain[i-1]))
		}
		if words := g.words[e]; words != nil {
			r.words.centre = g.centre(words)
		}
		if chain[0].layer == chain[len(chain)-1].layer {
			// Open the dip's bottom, so that a loop has two sides.
			side := slotGap
			if chain[0].x > chain[2].x {
				side = -side
			}
			r.points[1].x -= side
			r.points[2].x += side
		} else if len(chain) == 3 && g.twins[[2]*slot{chain[0], chain[2]}] == 1 {
			g.straighten(r, chain[1])
		}
	}
	return routes
}

// straighten takes the bends at s out of r, if the straight line still meets
// its words and stays clear of the slots beside them.
func (g *layering) straighten(r *route, s *slot) {
	from, to := r.points[0], r.points[3]
	xAt := func(y float64) float64 { return from.x + (to.x-from.x)*(y-from.y)/(to.y-from.y) }
	enters, leaves := xAt(r.points[1].y), xAt(r.points[2].y)
	if s.size.x > 0 && math.Abs((enters+leaves)/2-s.x) > s.size.x/4 {
		return
	}
	for _, other := range g.layers[s.layer] {
		reach := other.size.x/2 + padding
		if other != s && other.size.x > 0 && max(enters, leaves) > other.x-reach && min(enters, leaves) < other.x+reach {
			return
		}
	}
	r.points = []point{from, to}
}

// fold bends a long strip back under itself, at the first row past its middle
// that only one edge leads into.
func (l *layout) fold() {
	crease, link := math.Inf(1), -1
	for _, n := range l.nodes {
		x := n.centre.x - n.size.x/2
		if edges := l.edgesOver(x - 1); x > l.size.x/2+slotGap && x < crease && len(edges) == 1 {
			crease, link = x, edges[0]
		}
	}
	if crease > 0.7*l.size.x {
		return
	}
	drop := l.size.y + slotGap
	move := func(at *point) {
		if at.x > crease-1 {
			*at = point{2*crease - at.x - slotGap, at.y + drop}
		}
	}
	for i := range l.nodes {
		move(&l.nodes[i].centre)
	}
	for i := range l.routes {
		r := &l.routes[i]
		move(&r.words.centre)
		var bent []point
		for j, at := range r.points {
			if i == link && j > 0 && (at.x > crease-1) != (r.points[j-1].x > crease-1) {
				near, far := r.points[j-1], at
				if near.x > far.x {
					near, far = far, near
				}
				turn := []point{{crease + slotGap, near.y}, {crease + slotGap, far.y + drop}}
				if far != at {
					slices.Reverse(turn)
				}
				bent = append(bent, turn...)
			}
			move(&at)
			bent = append(bent, at)
		}
		r.points = bent
	}
	l.size = point{crease + 2*slotGap, l.size.y + drop}
}

// edgesOver returns the edges that cross the upright line at x.
func (l *layout) edgesOver(x float64) (edges []int) {
	for i, r := range l.routes {
		if (r.points[0].x < x) != (r.points[len(r.points)-1].x < x) {
			edges = append(edges, i)
		}
	}
	return edges
}
