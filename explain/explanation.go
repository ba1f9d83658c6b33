package explain

import (
	"io"

	"github.com/boyi-engine/boyi/explain/internal/picture"
)

// Explanation is a search's picture, and the words that go with it. Changing
// its fields does not change what its methods write.
type Explanation struct {
	Title string
	// Summary is the outcome, a sentence a line.
	Summary []string
	// Advice is the sentence of Summary, if any, that [puzzles.Solution] calls so.
	Advice string
	// Cut says what was left out to keep the picture readable, if anything.
	Cut string
	// Panels stand beside the finished picture.
	Panels []Panel
	// Steps are the moments that the picture shows. There is at least one.
	Steps []Step
	// Length is the number of steps that [Explanation.At] reaches. It exceeds
	// that of Steps if the picture was cut before the search ended.
	Length int

	picture *picture.Picture
	length  int
	// replay is nil if the picture holds every step and row.
	replay replayer
}

// Step is one moment of a search.
type Step struct {
	Caption string
	Panels  []Panel
}

// Panel is a table, such as OPEN. Each row has a cell for each column.
type Panel struct {
	Title   string     `json:"title"`
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
	// More counts the rows that were left out, which [Explanation.At] gives.
	More int `json:"more,omitempty"`
}

// View selects what is written. The zero value is the finished picture, dark on
// white. A step that is not among the explanation's Steps is an error.
type View struct {
	// Step, counted from 1, shows that moment. 0 shows the end.
	Step int
	// Dark draws an SVG light on dark.
	Dark bool
	// Bare leaves everything but the graph and its legend out of an SVG, for a
	// page that shows the words and panels itself.
	Bare bool
}

func newExplanation(p *picture.Picture) *Explanation {
	e := &Explanation{Title: p.Title, Summary: p.Summary, Cut: p.Cut, Panels: panelsOf(p.Panels), picture: p}
	for _, step := range p.Steps {
		e.Steps = append(e.Steps, Step{step.Caption, panelsOf(step.Panels)})
	}
	return e.replayedBy(nil, 0)
}

// replayedBy lets e reach each of a search's steps.
func (e *Explanation) replayedBy(replay replayer, steps int) *Explanation {
	e.replay, e.length = replay, max(steps, len(e.Steps))
	e.Length = e.length
	return e
}

func panelsOf(drawn []picture.Panel) (panels []Panel) {
	for _, p := range drawn {
		panels = append(panels, Panel(p))
	}
	return panels
}

// WriteText writes every step, the graph as an outline, and the summary; or, for
// a view of one step, just that moment.
func (e *Explanation) WriteText(w io.Writer, v View) error {
	return e.picture.WriteText(w, picture.View(v))
}

// WriteJSON writes the nodes, edges and steps as one line of JSON. A view of one
// step writes the picture as it was then, with no steps.
func (e *Explanation) WriteJSON(w io.Writer, v View) error {
	return e.picture.WriteJSON(w, picture.View(v))
}

// WriteDOT writes the graph for Graphviz, without the panels.
func (e *Explanation) WriteDOT(w io.Writer, v View) error {
	return e.picture.WriteDOT(w, picture.View(v))
}

// WriteSVG writes one SVG element that needs no other file. A node has the same
// place in every step.
func (e *Explanation) WriteSVG(w io.Writer, v View) error {
	return e.picture.WriteSVG(w, picture.View(v))
}
