package picture

import (
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"
)

// canvas collects SVG elements. They carry their colours as attributes, with
// no style sheet, ids or scripts, so that any viewer shows them and any page
// can hold several pictures.
type canvas struct {
	strings.Builder
	*palette
}

// pixels writes a length to a tenth of a pixel. The nudge keeps values that
// fall on a half from rounding differently on processors that fuse operations.
func pixels(v float64) string {
	return strconv.FormatFloat(math.Floor(v*10+0.5001)/10, 'f', -1, 64)
}

func (a point) String() string { return pixels(a.x) + "," + pixels(a.y) }

func (a point) plus(b point) point { return point{a.x + b.x, a.y + b.y} }

// towards returns the point at distance from a on the way to b, and turned by
// aside to the left of that way.
func (a point) towards(b point, distance, aside float64) point {
	length := max(math.Hypot(b.x-a.x, b.y-a.y), 1e-9)
	dx, dy := (b.x-a.x)/length, (b.y-a.y)/length
	return point{a.x + dx*distance + dy*aside, a.y + dy*distance - dx*aside}
}

func (p paint) stroke() string {
	attributes := fmt.Sprintf(`stroke="%s" stroke-width="%s"`, p.line, pixels(p.width))
	if p.dashed {
		attributes += ` stroke-dasharray="5 4"`
	}
	return attributes
}

// pen is a way of setting text.
type pen struct {
	size     float64
	colour   string
	bold     bool
	centered bool
}

// text sets a line whose middle is at the height of at.
func (c *canvas) text(at point, p pen, text string) {
	fmt.Fprintf(c, `<text x="%s" y="%s" font-size="%s" fill="%s"`, pixels(at.x), pixels(at.y+0.35*p.size), pixels(p.size), p.colour)
	if p.bold {
		c.WriteString(` font-weight="bold"`)
	}
	if p.centered {
		c.WriteString(` text-anchor="middle"`)
	}
	fmt.Fprintf(c, ">%s</text>\n", html.EscapeString(printable(text)))
}

func (c *canvas) rect(b box, radius float64, fill, stroke string) {
	fmt.Fprintf(c, `<rect x="%s" y="%s" width="%s" height="%s" rx="%s" fill="%s" %s/>`+"\n",
		pixels(b.centre.x-b.size.x/2), pixels(b.centre.y-b.size.y/2), pixels(b.size.x), pixels(b.size.y), pixels(radius), fill, stroke)
}

func (c *canvas) path(steps, fill, stroke string) {
	fmt.Fprintf(c, `<path d="%s" fill="%s" %s/>`+"\n", steps, fill, stroke)
}

func (c *canvas) circle(centre point, radius float64, fill, stroke string) {
	fmt.Fprintf(c, `<circle cx="%s" cy="%s" r="%s" fill="%s" %s/>`+"\n", pixels(centre.x), pixels(centre.y), pixels(radius), fill, stroke)
}

// place copies part's elements, moved by offset.
func (c *canvas) place(part *canvas, offset point) {
	if part.Len() > 0 {
		fmt.Fprintf(c, "<g transform=\"translate(%s)\">\n%s</g>\n", offset, part.String())
	}
}
