package picture

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
)

// drawGraph draws the nodes and edges, and returns the room that they take.
func (f frame) drawGraph(c *canvas) point {
	l := f.layout()
	graph := &canvas{palette: c.palette}
	// Emphasised edges go on top, and words on top of all edges.
	for _, bold := range []bool{false, true} {
		for i, e := range f.Edges {
			if paint := c.tone(f.edges[i].Tone); !f.edges[i].Hidden && (paint.width > 2) == bold {
				graph.edge(l.routes[i].points, e.Arrows, paint)
			}
		}
	}
	f.drawArcs(graph, l)
	for i := range f.Edges {
		if !f.edges[i].Hidden {
			graph.edgeWords(l.routes[i].words, f.edgeLines(i), f.edges[i].Tone)
		}
	}
	roles := f.rowRoles(l)
	for i, n := range f.Nodes {
		if n.Look = f.nodes[i]; !n.Hidden {
			graph.node(l.nodes[i], n)
		}
	}
	gutter := badgeSize / 2
	for i, n := range f.Nodes {
		if role := roles[l.rows[i]]; role != "" {
			delete(roles, l.rows[i])
			c.text(point{0, l.nodes[i].centre.y}, pen{size: labelSize, colour: c.soft, bold: true}, n.Role)
			gutter = max(gutter, boldness*textWidth(role, labelSize)+slotGap)
		}
	}
	c.place(graph, point{gutter, 0})
	return l.size.plus(point{gutter, 0})
}

// rowRoles returns the role of each row whose nodes agree on one.
func (f frame) rowRoles(l layout) map[int]string {
	roles := map[int]string{}
	for i, n := range f.Nodes {
		if role, ok := roles[l.rows[i]]; l.across || ok && role != n.Role && n.Role != "" {
			return nil
		} else if n.Role != "" {
			roles[l.rows[i]] = n.Role
		}
	}
	return roles
}

func (c *canvas) edge(points []point, arrows int, p paint) {
	points = slices.Clone(points)
	length := 7 + p.width
	for range arrows {
		last := len(points) - 1
		tip, from := points[last], points[last-1]
		c.path(fmt.Sprintf("M%sL%sL%sz", tip, tip.towards(from, length, 0.45*length), tip.towards(from, length, -0.45*length)), p.line, "")
		points[last] = tip.towards(from, length-1, 0)
		slices.Reverse(points)
	}
	steps := make([]string, len(points))
	for i, at := range points {
		steps[i] = at.String()
	}
	c.path("M"+strings.Join(steps, "L"), "none", p.stroke())
}

// drawArcs joins the edges of each AND connector by an arc, with a dot on each
// member. Connectors of one node take turns at three radii, so that those
// whose edges interleave stay apart.
func (f frame) drawArcs(c *canvas, l layout) {
	drawn := map[int]int{}
	for _, group := range f.connectors() {
		from := f.Edges[group[0]].From
		radius := arcRadius - 7*float64(drawn[from]%3)
		drawn[from]++
		p := c.tone(f.edges[group[0]].Tone)
		p.width, p.dashed = min(p.width, 2), false
		// An edge that closes a cycle leaves by the other side of its node.
		centre := l.routes[group[0]].points[0]
		var dots []point
		for _, edge := range group {
			if points := l.routes[edge].points; points[0] == centre {
				dots = append(dots, centre.towards(points[1], radius, 0))
			} else {
				c.circle(points[0].towards(points[1], radius, 0), 2.6, p.line, "")
			}
		}
		middle := l.nodes[from].centre
		slices.SortFunc(dots, func(a, b point) int {
			return int(math.Copysign(1, bearing(centre, middle, a)-bearing(centre, middle, b)))
		})
		c.path(fmt.Sprintf("M%sA%s 0 0 1 %s", dots[0], point{radius, radius}, dots[len(dots)-1]), "none", p.stroke())
		for _, dot := range dots {
			c.circle(dot, 2.6, p.line, "")
		}
	}
}

// bearing returns the clockwise angle at centre from zero round to a.
func bearing(centre, zero, a point) float64 {
	angle := math.Atan2(a.y-centre.y, a.x-centre.x) - math.Atan2(zero.y-centre.y, zero.x-centre.x)
	return math.Mod(angle+2*math.Pi, 2*math.Pi)
}

func (c *canvas) edgeWords(b box, lines []string, tone Tone) {
	if len(lines) == 0 {
		return
	}
	b.size = linesSize(lines).plus(point{4, 0})
	c.rect(b, 3, c.paper, "")
	p := pen{size: noteSize, colour: c.tone(tone).line, centered: true}
	if tone == Plain {
		p.colour = c.soft
	}
	for i, line := range lines {
		c.text(point{b.centre.x, b.centre.y - b.size.y/2 + (float64(i)+0.5)*lineHeight}, p, line)
	}
}

func (c *canvas) node(b box, n Node) {
	p, radius := c.tone(n.Tone), 2.0
	if n.Round {
		radius = 13
	}
	ink := c.ink
	if p.dashed {
		ink = c.soft
	}
	fmt.Fprintf(c, "<g><title>%s</title>\n", html.EscapeString(printable(n.Label)))
	c.rect(b, radius, p.fill, p.stroke())
	face := n.faceSize()
	top := b.centre.y - (face.y+linesSize(n.Notes).y)/2
	if n.Board != nil {
		top = b.centre.y - b.size.y/2 + padding
		c.board(point{b.centre.x - face.x/2, top}, n)
		top += 3
	} else {
		c.text(point{b.centre.x, top + face.y/2}, pen{size: labelSize, colour: ink, centered: true}, n.Label)
	}
	for i, note := range n.Notes {
		c.text(point{b.centre.x, top + face.y + (float64(i)+0.5)*lineHeight}, pen{size: noteSize, colour: ink, centered: true}, note)
	}
	if n.Badge != "" {
		// A small badge sits low, clear of edges from above; a long one would cover the label there.
		corner := point{b.centre.x - b.size.x/2 - 3, b.centre.y - b.size.y/2 + 5}
		width := max(2*badgeSize, boldness*textWidth(n.Badge, 12)+2)
		if width > 2*badgeSize {
			corner = corner.plus(point{width/2 - badgeSize, -7})
		}
		c.rect(box{corner, point{width, 2 * badgeSize}}, badgeSize, c.ink, "")
		c.text(corner, pen{size: 12, colour: c.paper, bold: true, centered: true}, n.Badge)
	}
	c.WriteString("</g>\n")
}

// rules returns the path of the lines between n's cells.
func (n Node) rules(corner point) string {
	cell, size := n.cellSize(), n.faceSize()
	var grid strings.Builder
	if n.Hexagons {
		half, r := cell/2, hexRadius*cell
		for at := range len(n.Board) * len(n.Board[0]) {
			top := corner.plus(n.cellCentre(at/len(n.Board[0]), at%len(n.Board[0]), cell)).plus(point{0, -r})
			fmt.Fprintf(&grid, "M%sl%sv%sl%sl%sv%sz", top, point{half, r / 2}, pixels(r), point{-half, r / 2}, point{-half, -r / 2}, pixels(-r))
		}
		return grid.String()
	}
	for row := range len(n.Board) + 1 {
		fmt.Fprintf(&grid, "M%sh%s", corner.plus(point{0, float64(row) * cell}), pixels(size.x))
	}
	for column := range len(n.Board[0]) + 1 {
		fmt.Fprintf(&grid, "M%sv%s", corner.plus(point{float64(column) * cell, 0}), pixels(size.y))
	}
	return grid.String()
}

// board draws n's grid from its top left corner. The cells x and o are drawn
// as marks, and any other as text.
func (c *canvas) board(corner point, n Node) {
	cell := n.cellSize()
	c.path(n.rules(corner), "none", paint{line: c.rule, width: 1}.stroke())
	for row, cells := range n.Board {
		for column, text := range cells {
			at, r := corner.plus(n.cellCentre(row, column, cell)), 0.27*cell
			switch text {
			case "":
			case "x":
				c.path(fmt.Sprintf("M%sl%sM%sl%s", at.plus(point{-r, -r}), point{2 * r, 2 * r}, at.plus(point{r, -r}), point{-2 * r, 2 * r}),
					"none", paint{line: c.crosses, width: 2.2}.stroke())
			case "o":
				c.circle(at, 1.1*r, "none", paint{line: c.noughts, width: 2.2}.stroke())
			default:
				c.text(at, pen{size: noteSize, colour: c.ink, centered: true}, text)
			}
		}
	}
}
