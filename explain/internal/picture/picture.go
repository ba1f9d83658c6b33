// Package picture is one model of a search's picture, a graph that changes
// step by step, and its four renderings: text, JSON, DOT and SVG.
//
// The model knows nothing of searches. Whoever watches one adds nodes and
// edges to a [Picture], changes their [Look], and calls [Picture.Step] at each
// moment worth showing. All text in a picture is plain text, which every
// rendering escapes.
package picture

import "slices"

// Picture is a graph, as it looks at the end, and the steps that led there.
type Picture struct {
	Title string `json:"title"`
	// Summary is the outcome, a sentence a line.
	Summary []string `json:"summary"`
	// Cut says what was left out to keep the picture readable, if anything.
	Cut string `json:"cut,omitempty"`
	// Legend says what the tones mean here.
	Legend []Meaning `json:"legend,omitempty"`
	// Panels stand beside the finished graph.
	Panels []Panel `json:"panels,omitempty"`
	// Nodes are named by their index. The first is the root.
	Nodes []Node `json:"nodes"`
	Edges []Edge `json:"edges"`
	Steps []Step `json:"steps"`
	// ByDistance puts each node in the row of its distance from the root.
	// Otherwise a node lies below all of its parents.
	ByDistance bool `json:"-"`
	// MayTurn lets a long, narrow graph run from left to right, not from the top
	// down, since slides and screens are wider than they are high.
	MayTurn bool `json:"-"`
	// Terse leaves the steps' panels out of a text of all steps, because the
	// captions say as much.
	Terse bool `json:"-"`

	// others holds the steps of the picture that this one is a still of.
	others []Step
	// stepped is how things looked at the last step.
	stepped struct{ nodes, edges []Look }
}

// Node is a position, a state or a problem.
type Node struct {
	Label string `json:"label"`
	// Board is drawn in place of Label: rows of cells, "" for an empty one.
	Board [][]string `json:"board,omitempty"`
	// Hexagons makes Board a rhombus, each row half a cell to the right of the last.
	Hexagons bool `json:"hexagons,omitempty"`
	// Role, such as "MAX", heads the row whose nodes all share it.
	Role string `json:"role,omitempty"`
	// Round rounds the node's corners.
	Round bool `json:"round,omitempty"`
	Look
}

// Edge is a move, or one arm of a connector.
type Edge struct {
	From  int    `json:"from"`
	To    int    `json:"to"`
	Label string `json:"label,omitempty"`
	// Connector, unless 0, is shared by the edges of one AND connector.
	Connector int `json:"connector,omitempty"`
	// Arrows is the number of arrowheads: 0, 1 (at To) or 2.
	Arrows int `json:"arrows,omitempty"`
	Look
}

// Look is the part of a node or an edge that changes from step to step.
type Look struct {
	// Hidden things keep their place but are not drawn.
	Hidden bool `json:"hidden,omitempty"`
	Tone   Tone `json:"tone,omitempty"`
	// Badge is a short mark on a node's corner, such as its turn to be expanded.
	Badge string `json:"badge,omitempty"`
	// Notes are lines under the label. Replace the slice to change them.
	Notes []string `json:"notes,omitempty"`
	// Via, if above 0, is one more than the index of the edge by which a search
	// holds the node, whichever way that edge is drawn. [Root] marks its start.
	Via int `json:"-"`
}

// Root is the Via of a node that a search holds by no edge.
const Root = -1

func (l Look) equal(other Look) bool {
	return l.Hidden == other.Hidden && l.Via == other.Via && l.Tone == other.Tone && l.Badge == other.Badge && slices.Equal(l.Notes, other.Notes)
}

// Tone is the emphasis on a node or an edge.
type Tone string

// The tones.
const (
	Plain   Tone = ""
	Current Tone = "current" // where the search is
	Open    Tone = "open"    // waiting its turn
	Chosen  Tone = "chosen"  // on the best line
	Solved  Tone = "solved"
	Failed  Tone = "failed"
	Faded   Tone = "faded" // out of the search
	Pruned  Tone = "pruned"
)

// Meaning is one entry of a legend.
type Meaning struct {
	Tone Tone   `json:"tone"`
	Text string `json:"text"`
}

// Panel is a table beside the graph. Each row has a cell for each column.
type Panel struct {
	Title   string     `json:"title"`
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
	// More counts the rows that were left out.
	More int `json:"more,omitempty"`
}

// PanelRows is the most rows that stand beside a drawing.
const PanelRows = 24

// Add appends a row.
func (p *Panel) Add(cells ...string) { p.Rows = append(p.Rows, cells) }

// Abridge returns panels with their first rows, and the rest counted in More.
func Abridge(rows int, panels ...Panel) (abridged []Panel) {
	for _, p := range panels {
		if len(p.Rows) > rows {
			p.Rows, p.More = slices.Clone(p.Rows[:rows]), p.More+len(p.Rows)-rows
		}
		abridged = append(abridged, p)
	}
	return abridged
}

// NewPanel returns an empty panel.
func NewPanel(title string, columns ...string) Panel {
	return Panel{Title: title, Columns: columns, Rows: [][]string{}}
}

// Step is one moment of a search. Before the first, everything is hidden.
type Step struct {
	Caption string  `json:"caption"`
	Panels  []Panel `json:"panels,omitempty"`
	// Nodes and Edges list the looks that differ from the step before.
	Nodes []Change `json:"nodes,omitempty"`
	Edges []Change `json:"edges,omitempty"`
}

// Change gives the node or edge with an index a new look.
type Change struct {
	Index int `json:"index"`
	Look
}

// New returns an empty picture.
func New(title string) *Picture {
	return &Picture{Title: title, Summary: []string{}, Nodes: []Node{}, Edges: []Edge{}, Steps: []Step{}}
}

// AddNode adds n and returns its index.
func (p *Picture) AddNode(n Node) int {
	p.Nodes = append(p.Nodes, n)
	return len(p.Nodes) - 1
}

// AddEdge adds e, whose ends must exist, and returns its index.
func (p *Picture) AddEdge(e Edge) int {
	p.Edges = append(p.Edges, e)
	return len(p.Edges) - 1
}

// Step records how the picture looks now.
func (p *Picture) Step(caption string, panels ...Panel) {
	step := Step{Caption: caption, Panels: panels}
	step.Nodes = catchUp(&p.stepped.nodes, p.nodeLooks())
	step.Edges = catchUp(&p.stepped.edges, p.edgeLooks())
	p.Steps = append(p.Steps, step)
}

// catchUp replaces before with now and returns the differences.
func catchUp(before *[]Look, now []Look) (changes []Change) {
	for i, look := range now {
		old := Look{Hidden: true}
		if i < len(*before) {
			old = (*before)[i]
		}
		if !look.equal(old) {
			changes = append(changes, Change{i, look})
		}
	}
	*before = now
	return changes
}

func (p *Picture) nodeLooks() []Look {
	looks := make([]Look, len(p.Nodes))
	for i, n := range p.Nodes {
		looks[i] = n.Look
	}
	return looks
}

func (p *Picture) edgeLooks() []Look {
	looks := make([]Look, len(p.Edges))
	for i, e := range p.Edges {
		looks[i] = e.Look
	}
	return looks
}
