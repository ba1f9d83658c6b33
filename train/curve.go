package train

import (
	"bytes"
	"fmt"
	"html"
	"io"
	"math"
	"time"
)

const curveOpening = `<svg xmlns="http://www.w3.org/2000/svg" class="boyi-training" `

func isCurve(content io.Reader) bool {
	opening := make([]byte, len(curveOpening))
	_, err := io.ReadFull(content, opening)
	return err == nil && string(opening) == curveOpening
}

// curve draws the Elo of each stage over time, as SVG. A line joins those that were kept.
func curve(game string, stages []Stage) []byte {
	const left, top, width, height, ticks = 60, 40, 660, 280, 4
	seconds, low, high := stages[len(stages)-1].Seconds, 0.0, 0.0
	for _, s := range stages {
		low, high = min(low, s.Elo-s.EloError), max(high, s.Elo+s.EloError)
	}
	step := 50 * math.Ceil((high-low+50)/ticks/50)
	low = 50 * math.Floor(low/50)
	x := func(at float64) float64 { return left + width*at/seconds }
	y := func(elo float64) float64 { return top + height*(1-(elo-low)/(ticks*step)) }

	var svg, line bytes.Buffer
	fmt.Fprintf(&svg, curveOpening+`width="760" height="360" viewBox="0 0 760 360" font-family="sans-serif" font-size="12">
<rect width="760" height="360" fill="white"/>
<text x="%d" y="24" font-size="14">%s: Elo over untrained play, from matches against the best so far</text>
`, left, html.EscapeString(game))
	for i := range ticks + 1 {
		elo, at := low+step*float64(i), seconds*float64(i)/ticks
		fmt.Fprintf(&svg, `<path d="M%d %.1fh%d" stroke="#ddd"/><text x="%d" y="%.1f" text-anchor="end">%.0f</text>`, left, y(elo), width, left-8, y(elo)+4, elo)
		fmt.Fprintf(&svg, `<text x="%.1f" y="%d" text-anchor="middle">%v</text>`+"\n", x(at), top+height+20, time.Duration(math.Round(at))*time.Second)
	}
	for _, s := range stages {
		fill := "white"
		if s.Kept {
			fill = "#1f6feb"
			fmt.Fprintf(&line, " %.1f %.1f", x(s.Seconds), y(s.Elo))
		}
		fmt.Fprintf(&svg, `<g stroke="#1f6feb"><path d="M%.1f %.1fV%.1f"/><circle cx="%.1[1]f" cy="%.1[4]f" r="3" fill="%[5]s"/></g>`+"\n",
			x(s.Seconds), y(s.Elo-s.EloError), y(s.Elo+s.EloError), y(s.Elo), fill)
	}
	fmt.Fprintf(&svg, `<path d="M%d %.1f%s" fill="none" stroke="#1f6feb"/>`+"\n</svg>\n", left, y(0), &line)
	return svg.Bytes()
}
