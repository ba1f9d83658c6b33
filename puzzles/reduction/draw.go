package reduction

import (
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/internal/format/textio"
	"github.com/boyi-engine/boyi/puzzles"
)

// maxLines is the most lines of a drawing.
const maxLines = 256

// listing is lines of text, of which it keeps the first maxLines.
type listing struct {
	text  strings.Builder
	lines int
}

func (l *listing) add(format string, args ...any) {
	if l.lines++; l.lines <= maxLines {
		fmt.Fprintf(&l.text, format+"\n", args...)
	}
}

func (l *listing) connector(from string, c andor.Connector[string], cost float64) {
	if l.lines >= maxLines {
		l.lines++
		return
	}
	parts := slices.Clone(c.Parts)
	for i, arc := range c.Arcs {
		parts[i] += " [" + puzzles.FormatCost(arc) + "]"
	}
	l.add("%s -> %s  (cost %s)", textio.Printable(from), joined(parts, " + "), puzzles.FormatCost(cost))
}

func (l *listing) String() string {
	if l.lines > maxLines {
		return fmt.Sprintf("%s… and %d more\n", l.text.String(), l.lines-maxLines)
	}
	return l.text.String()
}

func (g *graph) Diagram() string {
	var terminals []string
	for n := range g.nodes.Len() {
		if e := g.nodes.At(n); e.Value.terminal {
			terminals = append(terminals, e.Key)
		}
	}
	var page listing
	page.add("root: %s", textio.Printable(g.root))
	page.add("terminals: %s", joined(terminals, ", "))
	for n := range g.nodes.Len() {
		for _, c := range g.nodes.At(n).Value.connectors {
			page.connector(g.nodes.At(n).Key, c, c.Cost)
		}
	}
	return page.String()
}

// drawSolution writes a line for each problem that is reduced.
func drawSolution(solution []andor.Node[string]) string {
	var page listing
	for _, n := range solution {
		if n.Best >= 0 {
			page.connector(n.Problem, n.Connectors[n.Best], n.Cost)
		}
	}
	return page.String()
}

func joined(names []string, separator string) string {
	parts := make([]string, len(names))
	for i, name := range names {
		parts[i] = textio.Printable(name)
	}
	return strings.Join(parts, separator)
}
