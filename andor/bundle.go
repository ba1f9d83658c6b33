package andor

import "slices"

// Revising a vertex reads all of its connectors and parts, which would make a
// very wide one quadratic. So beyond a certain width they are gathered into a
// tree of bundles: vertices that cost nothing and that users never see. An arc
// with a cost of its own is a bundle too, of one part, which adds that cost.

// bundleSize is the most connectors of a vertex, and parts of a connector.
const bundleSize = 16

// kind is what a vertex stands for.
type kind uint8

const (
	subproblem kind = iota
	partBundle
	connectorBundle
	arcBundle
)

// connect gives n its connectors, whose parts are vertices. It reuses their memory.
func (g *network) connect(n int32, connectors []Connector[int32]) {
	for i := range connectors {
		c := &connectors[i]
		for j, arc := range c.Arcs {
			c.Parts[j] = g.addBundle(arcBundle, Connector[int32]{Parts: c.Parts[j : j+1], Cost: arc})
		}
		c.Arcs = nil
		for len(c.Parts) > bundleSize {
			bundles := c.Parts[:0]
			for chunk := range slices.Chunk(c.Parts, bundleSize) {
				bundles = append(bundles, g.addBundle(partBundle, Connector[int32]{Parts: chunk}))
			}
			c.Parts = bundles
		}
	}
	for len(connectors) > bundleSize {
		bundles := connectors[:0]
		for chunk := range slices.Chunk(connectors, bundleSize) {
			bundles = append(bundles, Connector[int32]{Parts: []int32{g.addBundle(connectorBundle, chunk...)}})
		}
		connectors = bundles
	}
	for _, c := range connectors {
		g.addConnector(n, c.Cost, c.Parts)
	}
	g.vertices[n].expanded = true
}

func (g *network) addBundle(of kind, connectors ...Connector[int32]) int32 {
	n := g.addVertex(0, false)
	g.connect(n, connectors)
	v := &g.vertices[n]
	g.choose(v)
	v.kind, v.cost = of, v.wanted
	g.relabel(n)
	return n
}

// eachConnector visits the connectors that v was given, and says which is
// marked, if marked is set for v itself.
func (g *network) eachConnector(v *vertex, marked bool, visit func(c int32, marked bool)) {
	for c := v.first; c < v.end; c++ {
		if arms := g.armsOf(c); len(arms) == 1 && g.vertices[arms[0]].kind == connectorBundle {
			g.eachConnector(&g.vertices[arms[0]], marked && c == v.best, visit)
		} else {
			visit(c, marked && c == v.best)
		}
	}
}

// eachPart visits the parts that connector c was given, each with the connector
// that holds its arc's cost, or none.
func (g *network) eachPart(c int32, visit func(part, arc int32)) {
	for _, part := range g.armsOf(c) {
		switch v := &g.vertices[part]; v.kind {
		case partBundle:
			g.eachPart(v.first, visit)
		case arcBundle:
			visit(g.armsOf(v.first)[0], v.first)
		default:
			visit(part, none)
		}
	}
}
