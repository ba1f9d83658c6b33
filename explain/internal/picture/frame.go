package picture

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// View selects what a rendering shows. The zero value is the finished picture,
// dark on white.
type View struct {
	// Step, counted from 1, shows that moment. 0 shows the end.
	Step int
	// Dark draws an SVG light on dark.
	Dark bool
	// Bare leaves everything but the graph and its legend out of an SVG, for a
	// page that shows the words and panels itself.
	Bare bool
}

// frame is a picture at one moment.
type frame struct {
	*Picture
	nodes, edges []Look
	lines        []string // the caption or the summary
	panels       []Panel
}

func (p *Picture) frame(step int) (frame, error) {
	if step < 0 || step > len(p.Steps) {
		return frame{}, fmt.Errorf("there is no step %d: the picture has %d", step, len(p.Steps))
	}
	if step == 0 {
		return frame{p, p.nodeLooks(), p.edgeLooks(), p.Summary, p.Panels}, nil
	}
	caption := fmt.Sprintf("Step %d of %d. %s", step, len(p.Steps), p.Steps[step-1].Caption)
	nodes, edges := p.looksAt(step)
	return frame{p, nodes, edges, []string{caption}, p.Steps[step-1].Panels}, nil
}

func (p *Picture) looksAt(step int) (nodes, edges []Look) {
	if step == 0 {
		return p.nodeLooks(), p.edgeLooks()
	}
	nodes, edges = hidden(len(p.Nodes)), hidden(len(p.Edges))
	for _, s := range p.Steps[:step] {
		for _, c := range s.Nodes {
			nodes[c.Index] = c.Look
		}
		for _, c := range s.Edges {
			edges[c.Index] = c.Look
		}
	}
	return nodes, edges
}

// Still returns p as it looked at one of its steps, or for 0 at its end, with
// the given words and panels and no steps. Each node keeps its place.
func (p *Picture) Still(step int, summary []string, panels []Panel) *Picture {
	still := *p
	still.Summary, still.Panels, still.Steps, still.others = summary, panels, []Step{}, p.allSteps()
	still.Nodes, still.Edges = slices.Clone(p.Nodes), slices.Clone(p.Edges)
	nodes, edges := p.looksAt(step)
	for i, look := range nodes {
		still.Nodes[i].Look = look
	}
	for i, look := range edges {
		still.Edges[i].Look = look
	}
	return &still
}

// allSteps returns every moment that a layout must leave room for, the end too.
func (p *Picture) allSteps() []Step {
	var nodes, edges []Look
	end := Step{Panels: p.Panels, Nodes: catchUp(&nodes, p.nodeLooks()), Edges: catchUp(&edges, p.edgeLooks())}
	return slices.Concat(p.Steps, p.others, []Step{end})
}

func hidden(n int) []Look {
	looks := make([]Look, n)
	for i := range looks {
		looks[i].Hidden = true
	}
	return looks
}

// legend returns the meanings of the tones that are in sight.
func (f frame) legend() (shown []Meaning) {
	used := map[Tone]bool{}
	for _, looks := range [][]Look{f.nodes, f.edges} {
		for _, look := range looks {
			used[look.Tone] = used[look.Tone] || !look.Hidden
		}
	}
	for _, m := range f.Legend {
		if used[m.Tone] {
			shown = append(shown, m)
		}
	}
	return shown
}

// connectors groups the visible edges of each AND connector, in order.
func (f frame) connectors() (groups [][]int) {
	index := map[int]int{}
	for i, e := range f.Edges {
		if e.Connector == 0 || f.edges[i].Hidden {
			continue
		}
		if _, ok := index[e.Connector]; !ok {
			index[e.Connector] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[e.Connector]] = append(groups[index[e.Connector]], i)
	}
	return groups
}

// printable spells out the characters that a terminal would obey, or that XML
// and DOT cannot hold, as Go does: a line feed becomes \n.
func printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			b.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// columnsOf returns how many terminal columns r takes.
func columnsOf(r rune) int {
	switch kind := width.LookupRune(r).Kind(); {
	case unicode.Is(unicode.Mn, r):
		return 0
	case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
		return 2
	default:
		return 1
	}
}

// table returns the panel's heading and rows, each ready to print.
func (p Panel) table() [][]string {
	rows := make([][]string, 0, len(p.Rows)+1)
	for _, row := range append([][]string{p.Columns}, p.Rows...) {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = printable(cell)
		}
		rows = append(rows, cells)
	}
	return rows
}

// footnote says what the panel's rows do not.
func (p Panel) footnote() string {
	switch {
	case p.More > 0:
		return fmt.Sprintf("… and %d more", p.More)
	case len(p.Rows) == 0:
		return "(empty)"
	default:
		return ""
	}
}
