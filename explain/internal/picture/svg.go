package picture

import (
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strings"
)

const (
	margin    = 22.0
	titleSize = 19.0
	// boldness is how much wider bold type runs.
	boldness = 1.15
	// narrowest is the least width that sentences wrap to.
	narrowest = 680.0
)

// WriteSVG draws the picture as one SVG element that needs no other file. A
// node has the same place in every step.
func (p *Picture) WriteSVG(w io.Writer, v View) error {
	f, err := p.frame(v.Step)
	if err != nil {
		return err
	}
	colours := &light
	if v.Dark {
		colours = &dark
	}
	page, graph, side := &canvas{palette: colours}, &canvas{palette: colours}, &canvas{palette: colours}
	graphSize := f.drawGraph(graph)
	var sideSize point
	at := point{margin, margin}
	width := max(graphSize.x, narrowest)
	if !v.Bare {
		if sideSize = side.panels(Abridge(PanelRows, f.panels...)); sideSize.x > 0 {
			width = max(graphSize.x+2*margin+sideSize.x, narrowest)
		}
		at.y = page.paragraph(at, width, pen{size: titleSize, colour: colours.ink, bold: true}, p.Title) + margin
	}
	left := at.x
	if v.Bare || !slices.ContainsFunc(p.allSteps(), func(s Step) bool { return len(s.Panels) > 0 }) {
		left += (width - graphSize.x) / 2
	}
	page.place(graph, point{left, at.y})
	page.place(side, point{left + graphSize.x + 2*margin, at.y})
	at.y += max(graphSize.y, sideSize.y) + margin
	at.y = page.legend(at, width, f.legend())
	if !v.Bare {
		for _, line := range f.lines {
			at.y = page.paragraph(at, width, pen{size: labelSize, colour: colours.ink}, line)
		}
	}
	at.y = page.paragraph(at, width, pen{size: labelSize, colour: colours.tone(Failed).line}, p.Cut)
	_, err = fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g" role="img" `+
		`font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round" xml:space="preserve">`+
		"\n<title>%[3]s</title>\n"+`<rect width="%[1]g" height="%[2]g" fill="%[4]s"/>`+"\n%[5]s</svg>\n",
		math.Round(width+2*margin), math.Round(at.y+margin), html.EscapeString(printable(p.Title)), colours.paper, page.String())
	return err
}

// paragraph sets text below at, wrapped to width, and returns where it ends.
func (c *canvas) paragraph(at point, width float64, p pen, text string) float64 {
	size := p.size
	if p.bold {
		size *= boldness
	}
	for rest := []rune(text); len(rest) > 0; at.y += 1.45 * p.size {
		end, space := 0, 0
		for used := 0.0; end < len(rest); end++ {
			if used += textWidth(string(rest[end]), size); used > width {
				break
			}
			if rest[end] == ' ' {
				space = end + 1
			}
		}
		if end < len(rest) && space > 0 {
			end = space
		}
		c.text(point{at.x, at.y + 0.7*p.size}, p, strings.TrimSuffix(string(rest[:end]), " "))
		rest = rest[end:]
	}
	return at.y
}

// legend sets meanings in rows below at, and returns where they end.
func (c *canvas) legend(at point, width float64, meanings []Meaning) float64 {
	if len(meanings) == 0 {
		return at.y
	}
	const swatch, rowHeight = 22.0, 24.0
	used := 0.0
	for _, m := range meanings {
		need := swatch + padding + textWidth(m.Text, noteSize)
		if used > 0 && used+need > width {
			used, at.y = 0, at.y+rowHeight
		}
		paint := c.tone(m.Tone)
		c.rect(box{point{at.x + used + swatch/2, at.y + padding}, point{swatch, 2 * padding}}, 2, paint.fill, paint.stroke())
		c.text(point{at.x + used + swatch + padding, at.y + padding}, pen{size: noteSize, colour: c.soft}, m.Text)
		used += need + margin/2
	}
	return at.y + rowHeight
}

// panels sets tables one below the other, and returns the room that they take.
func (c *canvas) panels(panels []Panel) (size point) {
	const rowHeight, columnGap = 19.0, 14.0
	line := func(x float64, p pen, text string) {
		if text != "" {
			c.text(point{x, size.y + rowHeight/2}, p, text)
		}
	}
	for i, panel := range panels {
		if i > 0 {
			size.y += rowHeight
		}
		rows := panel.table()
		starts := make([]float64, len(panel.Columns)+1)
		for column := range panel.Columns {
			for _, row := range rows {
				starts[column+1] = max(starts[column+1], starts[column]+textWidth(row[column], noteSize)+columnGap)
			}
		}
		width := max(starts[len(starts)-1]-columnGap, boldness*textWidth(panel.Title, labelSize), textWidth(panel.footnote(), noteSize))
		size.x = max(size.x, width)
		line(0, pen{size: labelSize, colour: c.ink, bold: true}, panel.Title)
		size.y += rowHeight + 3
		for r, row := range rows {
			colour := c.ink
			if r == 0 {
				colour = c.soft
				c.path(fmt.Sprintf("M%sh%s", point{0, size.y + rowHeight - 1}, pixels(width)), "none", paint{line: c.rule, width: 1}.stroke())
			}
			for column, cell := range row {
				line(starts[column], pen{size: noteSize, colour: colour}, cell)
			}
			size.y += rowHeight
		}
		if note := panel.footnote(); note != "" {
			line(0, pen{size: noteSize, colour: c.soft}, note)
			size.y += rowHeight
		}
	}
	return size
}
