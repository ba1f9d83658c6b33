package maze

import (
	"bytes"
	"fmt"
	"image"

	"github.com/boyi-engine/boyi/statespace"
)

const (
	// maxDrawn is the most characters to a side of a picture.
	maxDrawn = 100
	margin   = 3
)

func (c Cell) point() image.Point { return image.Pt(c.X(), c.Y()) }

// draw shows the path as stars. A large map is cut down to the part that the
// path crosses, and scaled if that is still too large.
func (r *Route) draw(start Cell, path []statespace.Step[Cell]) string {
	whole := image.Rect(0, 0, r.Grid.width, r.Grid.height)
	part := whole
	if max(whole.Dx(), whole.Dy()) > maxDrawn {
		around := func(c Cell) image.Rectangle { return image.Rect(0, 0, 1, 1).Add(c.point()).Inset(-margin) }
		part = around(start).Union(around(r.Goal))
		for _, step := range path {
			part = part.Union(around(step.To))
		}
		part = part.Intersect(whole)
	}
	scale := (max(part.Dx(), part.Dy()) + maxDrawn - 1) / maxDrawn
	var rows [][]byte
	for y := part.Min.Y; y < part.Max.Y; y += scale {
		var row []byte
		for x := part.Min.X; x < part.Max.X; x += scale {
			row = append(row, r.Grid.shade(image.Rect(x, y, x+scale, y+scale).Intersect(part)))
		}
		rows = append(rows, append(row, '\n'))
	}
	mark := func(c Cell, with byte) {
		p := c.point().Sub(part.Min).Div(scale)
		rows[p.Y][p.X] = with
	}
	for _, step := range path {
		mark(step.To, '*')
	}
	mark(r.Goal, 'G')
	mark(start, 'S')
	picture := bytes.Join(rows, nil)
	if part != whole || scale > 1 {
		picture = fmt.Appendf(picture, "From %d,%d to %d,%d of the map, at 1:%d.\n", part.Min.X, part.Min.Y, part.Max.X-1, part.Max.Y-1, scale)
	}
	return string(picture)
}

// shade returns a wall if most of block is walls.
func (g *Grid) shade(block image.Rectangle) byte {
	open := 0
	for y := block.Min.Y; y < block.Max.Y; y++ {
		for x := block.Min.X; x < block.Max.X; x++ {
			open += int(bit(g.open[g.at(cellAt(x, y))]))
		}
	}
	switch {
	case 2*open >= block.Dx()*block.Dy():
		return '.'
	case g.isWater(cellAt(block.Min.X, block.Min.Y)):
		return waterMark
	}
	return '#'
}
