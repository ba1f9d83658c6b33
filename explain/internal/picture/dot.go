package picture

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// WriteDOT writes the graph for Graphviz. DOT has no arc between edges, so an
// AND connector forks from a dot.
func (p *Picture) WriteDOT(w io.Writer, v View) error {
	f, err := p.frame(v.Step)
	if err != nil {
		return err
	}
	var b strings.Builder
	heading := append([]string{p.Title}, f.lines...)
	if p.Cut != "" {
		heading = append(heading, p.Cut)
	}
	fmt.Fprintf(&b, "digraph search {\n  label=%s;\n  labelloc=t;\n  fontname=Helvetica;\n", dotString(heading...))
	if p.across(p.rows()) {
		b.WriteString("  rankdir=LR;\n")
	}
	b.WriteString("  node [shape=box fontname=Courier];\n  edge [fontname=Helvetica fontsize=11];\n")
	for i := range p.Nodes {
		if !f.nodes[i].Hidden {
			f.writeDOTNode(&b, i)
		}
	}
	forks := map[int]bool{}
	for i, e := range p.Edges {
		if f.edges[i].Hidden {
			continue
		}
		from := fmt.Sprintf("n%d", e.From)
		if e.Connector != 0 {
			fork := fmt.Sprintf("and%d", e.Connector)
			if !forks[e.Connector] {
				forks[e.Connector] = true
				fmt.Fprintf(&b, "  %s [shape=point xlabel=AND];\n  %s -> %s [dir=none %s];\n", fork, from, fork, dotStroke(f.edges[i].Tone))
			}
			from = fork
		}
		fmt.Fprintf(&b, "  %s -> n%d [label=%s dir=%s %s];\n", from, e.To, dotString(f.edgeLines(i)...),
			[]string{"none", "forward", "both"}[e.Arrows], dotStroke(f.edges[i].Tone))
	}
	b.WriteString("}\n")
	_, err = io.WriteString(w, b.String())
	return err
}

func (f frame) writeDOTNode(b *strings.Builder, i int) {
	n, look := f.Nodes[i], f.nodes[i]
	lines := slices.Concat(n.boardLines(), look.Notes)
	if mark := strings.TrimSpace(n.Role + " " + look.Badge); mark != "" {
		lines = slices.Insert(lines, 0, "("+mark+")")
	}
	paint, style := light.tone(look.Tone), "filled"
	if n.Round {
		style += ",rounded"
	}
	if paint.dashed {
		style += ",dashed"
	}
	fmt.Fprintf(b, "  n%d [label=%s style=%q color=%q fillcolor=%q penwidth=%g];\n", i, dotString(lines...), style, paint.line, paint.fill, paint.width)
}

func dotStroke(tone Tone) string {
	paint, style := light.tone(tone), "solid"
	if paint.dashed {
		style = "dashed"
	}
	return fmt.Sprintf("style=%s color=%q penwidth=%g", style, paint.line, paint.width)
}

// dotPiece bounds the bytes between a pair of quotes, since Graphviz's scanner
// stops at 16,384.
const dotPiece = 4096

// dotString quotes lines as one label. Graphviz would read a backslash as an
// escape such as \N, and an ampersand as the start of an HTML entity.
func dotString(lines ...string) string {
	b := []byte{'"'}
	start := 0
	for i, line := range lines {
		if i > 0 {
			b = append(b, `\n`...)
		}
		for _, r := range printable(line) {
			if len(b)-start > dotPiece {
				b = append(b, `" + "`...)
				start = len(b)
			}
			switch r {
			case '"', '\\':
				b = append(b, '\\', byte(r))
			case '&':
				b = append(b, "&amp;"...)
			default:
				b = append(b, string(r)...)
			}
		}
	}
	return string(append(b, '"'))
}
