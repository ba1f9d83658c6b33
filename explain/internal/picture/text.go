package picture

import (
	"fmt"
	"io"
	"strings"
)

// WriteText writes the picture for a terminal: every step with its panels, the
// finished graph as an outline, and the summary. A view of one step writes
// only that step, with the graph as it was then.
func (p *Picture) WriteText(w io.Writer, v View) error {
	f, err := p.frame(v.Step)
	if err != nil {
		return err
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n\n", printable(p.Title))
	if v.Step == 0 && len(p.Steps) > 0 {
		for i, step := range p.Steps {
			fmt.Fprintf(&b, "Step %d. %s\n", i+1, printable(step.Caption))
			if !p.Terse {
				writePanels(&b, "    ", step.Panels)
			}
		}
		b.WriteByte('\n')
	}
	newOutline(&b, f).write()
	b.WriteByte('\n')
	if len(f.panels) > 0 {
		writePanels(&b, "", f.panels)
		b.WriteByte('\n')
	}
	for _, line := range f.lines {
		fmt.Fprintln(&b, printable(line))
	}
	if p.Cut != "" {
		fmt.Fprintln(&b, printable(p.Cut))
	}
	_, err = io.WriteString(w, b.String())
	return err
}

func writePanels(b *strings.Builder, indent string, panels []Panel) {
	for _, panel := range panels {
		fmt.Fprintf(b, "%s%s\n", indent, printable(panel.Title))
		if len(panel.Rows) > 0 {
			for _, line := range aligned(panel.table(), "  ") {
				fmt.Fprintf(b, "%s  %s\n", indent, line)
			}
		}
		if note := panel.footnote(); note != "" {
			fmt.Fprintf(b, "%s  %s\n", indent, note)
		}
	}
}

// aligned joins each row's cells, padded to the width of their column.
// Package tabwriter would count a Chinese character as one column.
func aligned(rows [][]string, gap string) []string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], columns(cell))
		}
	}
	lines := make([]string, len(rows))
	for r, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", widths[i]-columns(cell)) + gap)
		}
		lines[r] = strings.TrimRight(line.String(), " ")
	}
	return lines
}

func columns(text string) (n int) {
	for _, r := range text {
		n += columnsOf(r)
	}
	return n
}

// boardLines draws a node's board, or else its label, in lines of text.
func (n Node) boardLines() []string {
	if n.Board == nil {
		return []string{printable(n.Label)}
	}
	rows := make([][]string, len(n.Board))
	for r, row := range n.Board {
		for _, cell := range row {
			if cell == "" {
				cell = "."
			}
			rows[r] = append(rows[r], printable(cell))
		}
	}
	lines := aligned(rows, " ")
	for r := 0; r < len(lines) && n.Hexagons; r++ {
		lines[r] = strings.Repeat(" ", r) + lines[r]
	}
	return lines
}

// outline writes a graph as an indented tree. A node that a search holds hangs
// from its parent alone. Any other is drawn under its first parent, and named
// under the rest.
type outline struct {
	frame
	b       *strings.Builder
	out     [][]int // visible edges by node
	drawn   []bool
	meaning map[Tone]string
}

func newOutline(b *strings.Builder, f frame) *outline {
	o := &outline{frame: f, b: b, out: make([][]int, len(f.Nodes)), drawn: make([]bool, len(f.Nodes)), meaning: map[Tone]string{}}
	for i, e := range f.Edges {
		switch from, to := f.nodes[e.From].Via, f.nodes[e.To].Via; {
		case f.edges[i].Hidden:
		case to == i+1, to == 0 && from != i+1:
			o.out[e.From] = append(o.out[e.From], i)
		case from == i+1:
			o.out[e.To] = append(o.out[e.To], i)
		}
	}
	for _, m := range f.Legend {
		o.meaning[m.Tone] = m.Text
	}
	return o
}

func (o *outline) write() {
	for n := range o.Nodes {
		if !o.drawn[n] && !o.nodes[n].Hidden {
			o.node(n, "", "", "")
		}
	}
}

// node writes n after branch, and what lies below it after indent.
func (o *outline) node(n int, branch, indent, move string) {
	if o.drawn[n] {
		fmt.Fprintf(o.b, "%s%s%s (see above)\n", branch, move, printable(o.Nodes[n].Label))
		return
	}
	o.drawn[n] = true
	lines := o.Nodes[n].boardLines()
	fmt.Fprintln(o.b, strings.TrimRight(branch+move+lines[0]+"  "+o.remarks(n), " "))
	for _, line := range lines[1:] {
		fmt.Fprintf(o.b, "%s%s%s\n", indent, strings.Repeat(" ", columns(move)), line)
	}
	o.edgesOf(o.out[n], indent, true)
}

func (o *outline) remarks(n int) string {
	look := o.nodes[n]
	remarks := append([]string{o.Nodes[n].Role}, look.Notes...)
	if look.Badge != "" {
		remarks = append(remarks, "#"+look.Badge)
	}
	if text := o.meaning[look.Tone]; text != "" {
		remarks = append(remarks, "["+text+"]")
	}
	return printable(strings.TrimSpace(strings.Join(remarks, "  ")))
}

// edgesOf writes edges as branches. If group is set, those of one connector
// hang from one AND branch.
func (o *outline) edgesOf(edges []int, indent string, group bool) {
	for len(edges) > 0 {
		e, size := o.Edges[edges[0]], 1
		for group && e.Connector != 0 && size < len(edges) && o.Edges[edges[size]].Connector == e.Connector {
			size++
		}
		branch, below := indent+"├─ ", indent+"│  "
		if size == len(edges) {
			branch, below = indent+"└─ ", indent+"   "
		}
		if size > 1 {
			fmt.Fprintf(o.b, "%sAND\n", branch)
			o.edgesOf(edges[:size], below, false)
		} else {
			to, move := o.follow(edges[0])
			o.node(to, branch, below, move)
		}
		edges = edges[size:]
	}
}

// follow returns the node that an edge leads down to, and the words before it.
func (o *outline) follow(edge int) (to int, move string) {
	e, lines := o.Edges[edge], o.edgeLines(edge)
	// A held edge that can be taken both ways has the move back as its note.
	switch to = e.To; {
	case o.nodes[e.From].Via == edge+1:
		to, lines = e.From, lines[max(len(lines)-1, 0):]
	case o.nodes[e.To].Via == edge+1:
		lines = lines[:min(len(lines), 1)]
	}
	if move = strings.TrimSpace(strings.Join(lines, " ")); move != "" {
		move += ": "
	}
	return to, move
}

// edgeLines returns an edge's label and notes, ready to print.
func (f frame) edgeLines(edge int) (lines []string) {
	for _, line := range append([]string{f.Edges[edge].Label}, f.edges[edge].Notes...) {
		if line != "" {
			lines = append(lines, printable(line))
		}
	}
	return lines
}
