package picture

import (
	"strings"
	"unicode"
)

// Sizes, in pixels.
const (
	labelSize  = 15.0 // type in a node's label
	noteSize   = 13.0 // all smaller type
	lineHeight = 17.0
	padding    = 7.0  // inside a node
	badgeSize  = 10.0 // a badge's radius
)

type point struct{ x, y float64 }

// textWidth returns a width that text does not exceed in the common sans-serif
// faces. An SVG cannot know its reader's font, so this errs on the wide side.
func textWidth(text string, size float64) (width float64) {
	for _, r := range printable(text) {
		switch {
		case columnsOf(r) == 0:
		case columnsOf(r) == 2, strings.ContainsRune("mwMW@%…→↔", r):
			width += 1.02
		case strings.ContainsRune(" fijlrtI.,:;'|!()[]/-", r):
			width += 0.39
		case unicode.IsUpper(r):
			width += 0.78
		case unicode.IsDigit(r), unicode.IsLower(r):
			width += 0.64
		default:
			width += 0.85
		}
	}
	return width * size
}

func linesSize(lines []string) (size point) {
	for _, line := range lines {
		size.x = max(size.x, textWidth(line, noteSize))
	}
	size.y = float64(len(lines)) * lineHeight
	return size
}

// cellSize returns the side of one cell of n's board.
func (n Node) cellSize() float64 {
	size := 19.0
	if len(n.Board) > 5 || len(n.Board[0]) > 5 {
		size = 14
	}
	for _, row := range n.Board {
		for _, cell := range row {
			if len([]rune(cell)) > 1 {
				size = max(size, textWidth(cell, noteSize)+5)
			}
		}
	}
	return size
}

// faceSize returns the size of n's board or label.
func (n Node) faceSize() point {
	if n.Board == nil {
		return point{max(textWidth(n.Label, labelSize), 20), 20}
	}
	cell := n.cellSize()
	last := n.cellCentre(len(n.Board)-1, len(n.Board[0])-1, cell)
	return last.plus(point{cell / 2, n.cellCentre(0, 0, cell).y})
}

// cellCentre returns the middle of a cell of that width, from the top left corner of n's board.
func (n Node) cellCentre(row, column int, cell float64) point {
	x, y := float64(column), float64(row)
	if n.Hexagons {
		return point{(x + 0.5 + y/2) * cell, (1 + 1.5*y) * hexRadius * cell}
	}
	return point{(x + 0.5) * cell, (y + 0.5) * cell}
}

// hexRadius is the distance from the centre to a corner of a hexagon 1 wide: 1/√3.
const hexRadius = 0.57735

// sizes returns the room that each node and each edge's words need in the step
// that needs most, so that nothing moves from one step to the next.
func (p *Picture) sizes() (nodes, edges []point) {
	nodes, edges = make([]point, len(p.Nodes)), make([]point, len(p.Edges))
	fit := func(sizes []point, i int, look Look) {
		size := linesSize(look.Notes)
		sizes[i] = point{max(sizes[i].x, size.x), max(sizes[i].y, size.y)}
	}
	for _, step := range p.allSteps() {
		for _, c := range step.Nodes {
			fit(nodes, c.Index, c.Look)
		}
		for _, c := range step.Edges {
			fit(edges, c.Index, c.Look)
		}
	}
	for i, n := range p.Nodes {
		face := n.faceSize()
		nodes[i] = point{max(face.x, nodes[i].x) + 2*padding, face.y + nodes[i].y + 2*padding}
	}
	for i, e := range p.Edges {
		if e.Label != "" {
			edges[i] = point{max(edges[i].x, textWidth(e.Label, noteSize)), edges[i].y + lineHeight}
		}
	}
	return nodes, edges
}
