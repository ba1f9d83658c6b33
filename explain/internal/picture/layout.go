package picture

import "slices"

// The layout is in layers, after Sugiyama. Nodes stand in the even layers. An
// edge has a slot of its own in every layer that it crosses, and its words in
// the first of them, so that no edge or word can run over a node or a word.
//
// All of it is worked out from the top down, and turned afterwards for a
// picture that runs across.

// Distances, in pixels.
const (
	slotGap = 14.0 // between neighbours in a layer
	rowGap  = 46.0 // the least between two rows of nodes
	// arcRadius is how far from its node an arc crosses a connector's edges.
	arcRadius = 36.0
	// longestStrip is the most that a narrow graph runs across without a fold.
	longestStrip = 1300.0
	// slope is how much a gap between layers grows with the sideways reach of
	// its edges, which keeps them apart where they fan out.
	slope = 0.11
)

// slot is a place in a layer: a node, an edge's words, or a bend.
type slot struct {
	layer    int
	size     point
	x        float64 // of the centre
	up, down []*slot
	order    int // within the layer
	// forks is set for a node that has arcs below it.
	forks bool
}

// box is a rectangle, by its centre.
type box struct{ centre, size point }

// route is an edge's way from its From to its To, and the place of its words.
type route struct {
	points []point
	words  box
}

// layout is where everything in a picture goes.
type layout struct {
	size   point
	nodes  []box
	rows   []int // of each node
	routes []route
	across bool
}

// layering is a layout in the making.
type layering struct {
	layers [][]*slot
	nodes  []*slot
	chains [][]*slot // by edge, from From to To
	words  []*slot   // by edge; nil if it has none
	// twins counts the edges between two nodes, which must not be drawn as one.
	twins  map[[2]*slot]int
	top    []float64 // by layer
	height []float64
}

func (p *Picture) layout() layout {
	nodeSizes, edgeSizes := p.sizes()
	l := layout{rows: p.rows()}
	l.across = p.across(l.rows)
	turn := func(a point) point {
		if l.across {
			return point{a.y, a.x}
		}
		return a
	}
	g := &layering{}
	for i, size := range nodeSizes {
		g.nodes = append(g.nodes, &slot{layer: 2 * l.rows[i], size: turn(size)})
	}
	worded := map[int]bool{} // the odd layers that must have room
	g.twins = map[[2]*slot]int{}
	for i, e := range p.Edges {
		from, to := g.nodes[e.From], g.nodes[e.To]
		g.twins[[2]*slot{from, to}]++
		g.twins[[2]*slot{to, from}]++
		if edgeSizes[i].y > 0 || from.layer == to.layer || g.twins[[2]*slot{from, to}] > 1 {
			worded[min(from.layer, to.layer)+1] = true
		}
	}
	for i, e := range p.Edges {
		g.link(g.nodes[e.From], g.nodes[e.To], turn(edgeSizes[i]), worded)
		g.nodes[e.From].forks = g.nodes[e.From].forks || e.Connector != 0
	}
	g.fillLayers()
	if g.isTree() {
		g.placeTree()
	} else {
		g.untangle()
		g.placeGraph()
	}
	l.size = turn(g.stack())
	for _, s := range g.nodes {
		l.nodes = append(l.nodes, box{turn(g.centre(s)), turn(point{s.size.x, g.height[s.layer]})})
	}
	for i, r := range g.routes() {
		for j, at := range r.points {
			r.points[j] = turn(at)
		}
		r.words = box{turn(r.words.centre), edgeSizes[i]}
		l.routes = append(l.routes, r)
	}
	if l.across && l.size.x > longestStrip && l.size.x > 4*l.size.y {
		l.fold()
	}
	return l
}

// link adds the slots of an edge. One within a row dips into the layer below.
func (g *layering) link(from, to *slot, size point, worded map[int]bool) {
	upper, lower := from, to
	if upper.layer > lower.layer {
		upper, lower = to, from
	}
	chain := []*slot{upper}
	var words *slot
	for layer := upper.layer + 1; layer < max(lower.layer, upper.layer+2); layer++ {
		if layer%2 == 1 && !worded[layer] {
			continue
		}
		s := &slot{layer: layer}
		if layer == upper.layer+1 {
			s.size, words = size, s
		}
		chain = append(chain, s)
	}
	chain = append(chain, lower)
	if upper.layer == lower.layer {
		words.size = point{max(words.size.x, 2*slotGap), max(words.size.y, 1)}
	}
	for i := 1; i < len(chain); i++ {
		a, b := chain[i-1], chain[i]
		if a.layer > b.layer {
			a, b = b, a
		}
		a.down, b.up = append(a.down, b), append(b.up, a)
	}
	if upper != from {
		slices.Reverse(chain)
	}
	g.chains, g.words = append(g.chains, chain), append(g.words, words)
}

// fillLayers puts the slots in depth-first order, which keeps moves in the
// order in which they were added and leaves a tree without crossings.
func (g *layering) fillLayers() {
	seen := map[*slot]bool{}
	for _, n := range g.nodes {
		for stack := []*slot{n}; len(stack) > 0; {
			s := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if seen[s] {
				continue
			}
			seen[s] = true
			for len(g.layers) <= s.layer {
				g.layers = append(g.layers, nil)
			}
			s.order = len(g.layers[s.layer])
			g.layers[s.layer] = append(g.layers[s.layer], s)
			for _, below := range slices.Backward(s.down) {
				stack = append(stack, below)
			}
		}
	}
}

// stack gives the layers their heights, moves the whole to the origin, and
// returns its size.
func (g *layering) stack() (size point) {
	left := 0.0
	for i, s := range slices.Concat(g.layers...) {
		if i == 0 || s.x-s.size.x/2 < left {
			left = s.x - s.size.x/2
		}
	}
	g.top, g.height = make([]float64, len(g.layers)), make([]float64, len(g.layers))
	for i, layer := range g.layers {
		reach, arcs := 0.0, 0.0
		for _, s := range layer {
			s.x -= left
			size.x = max(size.x, s.x+s.size.x/2)
			g.height[i] = max(g.height[i], s.size.y)
			for _, above := range s.up {
				reach = max(reach, s.x-above.x, above.x-s.x)
				if above.forks {
					arcs = arcRadius
				}
			}
		}
		gap := min(slope*reach, 3*rowGap)
		switch {
		case i == 0 || len(layer) == 0:
		case i%2 == 1:
			size.y += max(gap, 0.6*rowGap, arcs+padding)
		case len(g.layers[i-1]) == 0:
			size.y += max(gap, rowGap, 2*arcs)
		default:
			size.y += max(3*gap, 0.45*rowGap)
		}
		g.top[i] = size.y
		size.y += g.height[i]
	}
	return size
}
