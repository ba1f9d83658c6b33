package match

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/internal/store/outfile"
)

// The chart's layout, in pixels.
const (
	chartWidth  = 760
	plotLeft    = 64
	plotWidth   = 670
	plotHeight  = 220
	panelHeight = 310
	// chartSamples keeps the file small however long the match.
	chartSamples = 400
	// chartLines is how many engines get a line and a colour.
	chartLines = 8
)

// sample is the standing after some games, taken in the schedule's order.
type sample struct {
	games   int
	players []balance
}

func (r *Results) history() []sample {
	var samples []sample
	counts, played := newTally(r.schedule), 0
	stride := 2 * (1 + r.Played()/(2*chartSamples))
	for slot := range r.points {
		if !r.has(slot) {
			continue
		}
		r.count(&counts, slot, slot%2 == 1 && r.has(slot-1), 1)
		if played++; played%stride == 0 || played == r.Played() {
			samples = append(samples, sample{played, counts.byPlayer(r.schedule, len(r.identity.Players))})
		}
	}
	return samples
}

// WriteSVG draws Elo over the games and, under it, the LLR of an SPRT. Of two
// engines it shows the first with its 95% interval; of more, up to eight.
func (r *Results) WriteSVG(w io.Writer) error {
	samples, players := r.history(), r.identity.Players
	var svg bytes.Buffer
	height := panelHeight
	if r.identity.SPRT != nil {
		height *= 2
	}
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="12">`+"\n", chartWidth, height)
	svg.WriteString(`<rect width="100%" height="100%" fill="white"/>` + "\n")
	elo := panel{svg: &svg, samples: samples, top: 44}
	if len(players) == 2 {
		elo.drawLead(players)
	} else {
		elo.drawField(players[:min(len(players), chartLines)])
	}
	if test := r.Summary().SPRT; test != nil {
		llr := panel{svg: &svg, samples: samples, top: elo.top + panelHeight}
		llr.drawTest(test)
	}
	svg.WriteString("</svg>\n")
	_, err := w.Write(outfile.Seal(r.job(), svg.Bytes()))
	return err
}

// WroteSVG reports whether content is what WriteSVG gave at some stage of this match.
func (r *Results) WroteSVG(content io.Reader) bool {
	var read bytes.Buffer
	// The first release's charts have no seal, and are known only as they stand now.
	return outfile.SealedBy(r.job())(io.TeeReader(content, &read)) || outfile.Within(r.WriteSVG, nil)(io.MultiReader(&read, content))
}

// job is what stays the same when a match is extended, joined or judged anew.
func (r *Results) job() string {
	id := r.identity
	id.Players, id.Games, id.SPRT = id.Players[:2], 0, nil
	text, _ := json.Marshal(id) // Settings always marshal.
	return string(text)
}

// panel is one plot over the games.
type panel struct {
	svg       *bytes.Buffer
	samples   []sample
	top       float64
	low, high float64
}

func colour(i int) string {
	return [chartLines]string{"#1f5fa8", "#c8501e", "#2a8a4a", "#8a4ab0", "#a07800", "#008a96", "#c03a7a", "#555555"}[i]
}

func (p *panel) series(value func(sample) float64) []float64 {
	values := make([]float64, len(p.samples))
	for i, s := range p.samples {
		values[i] = value(s)
	}
	return values
}

// settled leaves out the first games, whose swings would flatten the rest.
func settled(values []float64) []float64 { return values[len(values)/10:] }

func (p *panel) drawLead(players []Player) {
	bound := func(sign float64) []float64 {
		return p.series(func(s sample) float64 {
			rating := s.players[0].rating()
			return rating.Elo + sign*rating.EloError
		})
	}
	lower, upper := bound(-1), bound(1)
	p.drawFrame(fmt.Sprintf("Elo of %s against %s, with its 95%% interval", players[0].Name, players[1].Name), slices.Concat(settled(lower), settled(upper)))
	back := p.points(lower)
	slices.Reverse(back)
	fmt.Fprintf(p.svg, `<polygon points="%s" fill="%s" fill-opacity="0.15"/>`+"\n", strings.Join(append(p.points(upper), back...), " "), colour(0))
	p.drawLine(bound(0), colour(0))
}

func (p *panel) drawField(players []Player) {
	var lines [][]float64
	var shown []float64
	for i := range players {
		lines = append(lines, p.series(func(s sample) float64 { return s.players[i].rating().Elo }))
		shown = append(shown, settled(lines[i])...)
	}
	p.drawFrame("Elo of each engine against its opponents", shown)
	for i, line := range lines {
		p.drawLine(line, colour(i))
		p.drawText(plotLeft+float64(i*plotWidth/len(lines)), p.top-6, "start", colour(i), fmt.Sprintf("%.*s", plotWidth/7/len(lines), players[i].Name))
	}
}

func (p *panel) drawTest(test *TestState) {
	llr := p.series(func(s sample) float64 { return test.SPRT.LLR(s.players[0].distinctPairs) })
	title := fmt.Sprintf("LLR of %v against %v %s Elo: %s", test.Elo1, test.Elo0, test.Model, describe(test.Verdict))
	p.drawFrame(title, append([]float64{test.Lower, test.Upper}, llr...))
	for i, bound := range []float64{test.Lower, test.Upper} {
		fmt.Fprintf(p.svg, `<path d="M%d %.1fh%d" stroke="%s" stroke-dasharray="5 4"/>`+"\n", plotLeft, p.y(bound), plotWidth, colour(1+i))
		p.drawText(plotLeft+plotWidth+4, p.y(bound)+4, "start", colour(1+i), fmt.Sprint("H", i))
	}
	p.drawLine(llr, colour(0))
}

// drawFrame scales the panel to hold values and 0, and draws its title and axes.
func (p *panel) drawFrame(title string, values []float64) {
	values = append(values, -1, 1)
	step := tickStep(slices.Max(values) - slices.Min(values))
	first, last := math.Floor(slices.Min(values)/step), math.Ceil(slices.Max(values)/step)
	p.low, p.high = first*step, last*step
	p.drawText(plotLeft, p.top-24, "start", "black", title)
	for tick := first; tick <= last; tick++ {
		stroke := "#e2e2e2"
		if tick == 0 {
			stroke = "#888888"
		}
		fmt.Fprintf(p.svg, `<path d="M%d %.1fh%d" stroke="%s"/>`+"\n", plotLeft, p.y(tick*step), plotWidth, stroke)
		p.drawText(plotLeft-8, p.y(tick*step)+4, "end", "#444444", fmt.Sprint(tick*step))
	}
	for games := 0; games <= p.games(); games += max(1, int(tickStep(float64(p.games())))) {
		p.drawText(p.x(games), p.top+plotHeight+18, "middle", "#444444", fmt.Sprint(games))
	}
	p.drawText(plotLeft+plotWidth/2, p.top+plotHeight+36, "middle", "#444444", "games")
}

// tickStep returns 1, 2 or 5 times a power of ten, to cut span into a few parts.
func tickStep(span float64) float64 {
	const parts = 7
	power := math.Pow(10, math.Floor(math.Log10(span/parts)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power*parts >= span {
			return factor * power
		}
	}
	return 10 * power
}

func (p *panel) games() int {
	if len(p.samples) == 0 {
		return 1
	}
	return p.samples[len(p.samples)-1].games
}

func (p *panel) x(games int) float64 { return plotLeft + plotWidth*float64(games)/float64(p.games()) }

func (p *panel) y(value float64) float64 {
	return p.top + plotHeight*(p.high-min(max(value, p.low), p.high))/(p.high-p.low)
}

func (p *panel) points(values []float64) []string {
	points := make([]string, len(values))
	for i, value := range values {
		points[i] = fmt.Sprintf("%.1f,%.1f", p.x(p.samples[i].games), p.y(value))
	}
	return points
}

func (p *panel) drawLine(values []float64, stroke string) {
	fmt.Fprintf(p.svg, `<polyline points="%s" fill="none" stroke="%s" stroke-width="1.6"/>`+"\n", strings.Join(p.points(values), " "), stroke)
}

func (p *panel) drawText(x, y float64, anchor, fill, text string) {
	fmt.Fprintf(p.svg, `<text x="%.1f" y="%.1f" text-anchor="%s" fill="%s">`, x, y, anchor, fill)
	_ = xml.EscapeText(p.svg, []byte(text)) // A buffer takes every write.
	p.svg.WriteString("</text>\n")
}
