package analysis

import (
	"cmp"
	"fmt"
	"html"

	"github.com/boyi-engine/boyi/games"
)

// The graph's layout, in pixels.
const (
	graphWidth, graphHeight = 900, 340
	plotLeft, plotRight     = 56, 876
	plotTop, plotBottom     = 62, 282
	maxTitleRunes           = 90
	maxTicks                = 16
)

func (j Judgement) colour() string { return [...]string{"", "#56b4e9", "#e69f00", "#d62728"}[j] }

// SVG returns a graph of the first player's chances through the game, with
// each inaccuracy, mistake and blunder marked.
func (r *Review) SVG() []byte {
	b := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="12" fill="#222">`+"\n", graphWidth, graphHeight)
	b = fmt.Appendf(b, `<title>%s</title>`+"\n"+`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n", html.EscapeString(r.title()))
	b = appendLabel(b, plotLeft, 26, `font-size="16" font-weight="bold"`, fmt.Sprintf("%.*s", maxTitleRunes, r.title()))
	b = appendLabel(b, plotLeft, 47, "", cmp.Or(r.verdict(), "The first player's expected score after each move"))
	b = r.appendCurve(b)
	b = r.appendAxes(b)
	for i := range r.Steps {
		if s := &r.Steps[i]; s.Judgement() != Sound {
			x, y := r.point(i + 1)
			b = fmt.Appendf(b, `<circle cx="%.1f" cy="%.1f" r="4.5" fill="%s" stroke="#fff"><title>%s</title></circle>`+"\n",
				x, y, s.Judgement().colour(), html.EscapeString(printable(s.label()+" "+s.fault()+"; best was "+s.Lines[0].First())))
		}
	}
	for j := Inaccuracy; j <= Blunder; j++ {
		x := float64(plotLeft + 5 + 180*int(j-Inaccuracy))
		b = fmt.Appendf(b, `<circle cx="%.0f" cy="320" r="4.5" fill="%s"/>`+"\n", x, j.colour())
		b = appendLabel(b, x+10, 324, "", fmt.Sprintf("%s: %d and %d", j, r.Count(games.First, j), r.Count(games.Second, j)))
	}
	return append(b, "</svg>\n"...)
}

// point returns where the game stands after that many of its moves.
func (r *Review) point(moves int) (x, y float64) {
	share := r.ChancesAfter(moves) / 100
	x = plotLeft + (plotRight-plotLeft)*float64(moves)/float64(max(len(r.Steps)-1, 1))
	return x, plotBottom - (plotBottom-plotTop)*share
}

// appendCurve splits the plot into a light part for the first player and a
// dark one for the second.
func (r *Review) appendCurve(b []byte) []byte {
	var points []byte
	var x, y float64
	for moves := range r.Steps {
		x, y = r.point(moves)
		points = fmt.Appendf(points, "%.1f,%.1f ", x, y)
	}
	points = fmt.Appendf(points, "%d,%.1f", plotRight, y)
	b = fmt.Appendf(b, `<rect x="%d" y="%d" width="%d" height="%d" fill="#4a4f57"/>`+"\n", plotLeft, plotTop, plotRight-plotLeft, plotBottom-plotTop)
	b = fmt.Appendf(b, `<polygon points="%s %d,%d %d,%[3]d" fill="#e9ebee"/>`+"\n", points, plotRight, plotBottom, plotLeft)
	return fmt.Appendf(b, `<polyline points="%s" fill="none" stroke="#111" stroke-linejoin="round"/>`+"\n", points)
}

func (r *Review) appendAxes(b []byte) []byte {
	for percent := 0; percent <= 100; percent += 50 {
		y := float64(plotBottom - (plotBottom-plotTop)*percent/100)
		b = fmt.Appendf(b, `<path d="M%d %.0fH%d" stroke="#999" stroke-dasharray="3 3"/>`+"\n", plotLeft, y, plotRight)
		b = appendLabel(b, plotLeft-8, y+4, `text-anchor="end"`, fmt.Sprintf("%d%%", percent))
	}
	every := 1
	for i := 0; len(r.Steps) > 2*every*maxTicks; i++ {
		every = every * [...]int{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10, 20 …
	}
	for i := range r.Steps[1:] {
		if ply := r.Steps[i].Ply; ply%2 == 0 && (ply/2+1)%every == 0 {
			x, _ := r.point(i + 1)
			b = fmt.Appendf(b, `<path d="M%.1f %dv5" stroke="#999"/>`+"\n", x, plotBottom)
			b = appendLabel(b, x, plotBottom+18, `text-anchor="middle"`, fmt.Sprint(ply/2+1))
		}
	}
	return appendLabel(b, plotRight, 324, `text-anchor="end"`, "move")
}

func appendLabel(b []byte, x, y float64, attributes, text string) []byte {
	return fmt.Appendf(b, `<text x="%.1f" y="%.1f" %s>%s</text>`+"\n", x, y, attributes, html.EscapeString(printable(text)))
}
