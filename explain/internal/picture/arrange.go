package picture

import (
	"cmp"
	"math"
	"slices"
)

// isTree reports whether every slot but the root has one slot above it.
func (g *layering) isTree() bool {
	for _, s := range slices.Concat(g.layers...) {
		if len(s.up) != 1 && s != g.nodes[0] {
			return false
		}
	}
	return len(g.nodes) > 0 && len(g.nodes[0].up) == 0
}

// placeTree packs subtrees side by side as closely as their outlines allow and
// centres each parent over its children, after Reingold and Tilford.
func (g *layering) placeTree() {
	packTree(g.nodes[0])
	for _, layer := range g.layers[1:] {
		for _, s := range layer {
			s.x += s.up[0].x
		}
	}
}

// span is how far a subtree reaches to each side in one layer.
type span struct{ left, right float64 }

// packTree places the children of s relative to s, and returns the spans of
// its subtree from the top layer down.
func packTree(s *slot) []span {
	var packed []span
	for _, child := range s.down {
		spans := packTree(child)
		for i := range min(len(spans), len(packed)) {
			child.x = max(child.x, packed[i].right+slotGap-spans[i].left)
		}
		for i, reach := range spans {
			if i == len(packed) {
				packed = append(packed, span{left: child.x + reach.left})
			}
			packed[i].right = child.x + reach.right
		}
	}
	if len(s.down) > 0 {
		middle := s.down[len(s.down)-1].x / 2
		for _, child := range s.down {
			child.x -= middle
		}
		for i := range packed {
			packed[i] = span{packed[i].left - middle, packed[i].right - middle}
		}
	}
	return slices.Insert(packed, 0, span{-s.size.x / 2, s.size.x / 2})
}

// sweeps is how often a graph's layers are gone through, down and up in turn.
const sweeps = 16

// untangle orders each layer by where its slots' neighbours stand, and keeps
// the order with the fewest crossings.
func (g *layering) untangle() {
	snapshot := func() (layers [][]*slot) {
		for _, layer := range g.layers {
			layers = append(layers, slices.Clone(layer))
		}
		return layers
	}
	best, fewest := snapshot(), g.crossings()
	for pass := 0; pass < sweeps && fewest > 0; pass++ {
		g.sweep(pass, func(layer []*slot, neighbours func(*slot) []*slot) {
			for _, s := range layer {
				s.x = mean(neighbours(s), float64(s.order), func(n *slot) float64 { return float64(n.order) })
			}
			if pass%4 >= 2 {
				slices.Reverse(layer) // try ties the other way round
			}
			slices.SortStableFunc(layer, func(a, b *slot) int { return cmp.Compare(a.x, b.x) })
			number(layer)
		})
		if n := g.crossings(); n < fewest {
			best, fewest = snapshot(), n
		}
	}
	g.layers = best
	for _, layer := range best {
		number(layer)
	}
}

// sweep visits the layers downwards in an even pass and upwards in an odd one,
// telling each which neighbours have just been visited.
func (g *layering) sweep(pass int, visit func(layer []*slot, neighbours func(*slot) []*slot)) {
	for i, layer := range g.layers {
		if pass%2 == 0 {
			visit(layer, func(s *slot) []*slot { return s.up })
		} else {
			visit(g.layers[len(g.layers)-1-i], func(s *slot) []*slot { return s.down })
		}
	}
}

func number(layer []*slot) {
	for i, s := range layer {
		s.order = i
	}
}

func mean(slots []*slot, otherwise float64, of func(*slot) float64) float64 {
	if len(slots) == 0 {
		return otherwise
	}
	sum := 0.0
	for _, s := range slots {
		sum += of(s)
	}
	return sum / float64(len(slots))
}

func (g *layering) crossings() (n int) {
	for _, layer := range g.layers {
		var ends []int // of the edges from the slots further left, sorted
		for _, s := range layer {
			for _, below := range s.down {
				at, _ := slices.BinarySearch(ends, below.order+1)
				n += len(ends) - at
			}
			for _, below := range s.down {
				at, _ := slices.BinarySearch(ends, below.order+1)
				ends = slices.Insert(ends, at, below.order)
			}
		}
	}
	return n
}

// placeGraph draws each slot towards its neighbours, in the order that it has.
func (g *layering) placeGraph() {
	for _, s := range slices.Concat(g.layers...) {
		s.x = 0
	}
	x := func(s *slot) float64 { return s.x }
	for pass := range 8 * sweeps {
		g.sweep(pass, func(layer []*slot, _ func(*slot) []*slot) {
			for _, s := range layer {
				up, down := mean(s.up, s.x, x), mean(s.down, s.x, x)
				s.x = (up + down) / 2
			}
			separate(layer)
		})
	}
	// An edge that is almost upright looks like a slip. The gaps have room to spare.
	for _, s := range slices.Concat(g.layers...) {
		if at := slices.IndexFunc(s.up, func(above *slot) bool { return math.Abs(above.x-s.x) < slotGap/2 }); at >= 0 {
			s.x = s.up[at].x
		}
	}
}

// separate moves a layer's slots apart by the least sum of squares, pooling
// neighbours that would overlap.
func separate(layer []*slot) {
	type pool struct {
		sum  float64
		size int
	}
	centre := func(p pool) float64 { return p.sum / float64(p.size) }
	var pools []pool
	offsets := make([]float64, len(layer))
	for i, s := range layer {
		if i > 0 {
			offsets[i] = offsets[i-1] + math.Ceil((layer[i-1].size.x+s.size.x)/2+2*slotGap)
		}
		p := pool{s.x - offsets[i], 1}
		for ; len(pools) > 0 && centre(pools[len(pools)-1]) > centre(p); pools = pools[:len(pools)-1] {
			p = pool{p.sum + pools[len(pools)-1].sum, p.size + pools[len(pools)-1].size}
		}
		pools = append(pools, p)
	}
	i := 0
	for _, p := range pools {
		for range p.size {
			layer[i].x = centre(p) + offsets[i]
			i++
		}
	}
}
