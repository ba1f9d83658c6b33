package explain

import (
	"fmt"
	"strings"

	"github.com/boyi-engine/boyi/explain/internal/picture"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/statespace"
)

// story is the caption of a step: what was done, and to which nodes.
type story struct {
	verbs   []string
	objects map[string][]string
}

func (s *story) add(verb, object string) {
	if s.objects == nil {
		s.objects = map[string][]string{}
	}
	if s.objects[verb] == nil {
		s.verbs = append(s.verbs, verb)
	}
	s.objects[verb] = append(s.objects[verb], object)
}

func (s *story) String() string {
	sentences := make([]string, len(s.verbs))
	for i, verb := range s.verbs {
		sentences[i] = verb + " " + list(s.objects[verb]) + "."
	}
	return strings.Join(sentences, " ")
}

// panels returns the lists that the algorithm keeps, after a step at focus.
func (w *searchWatcher) panels(focus int) []picture.Panel {
	table := func(title string, nodes []int) picture.Panel {
		panel := picture.NewPanel(title, append(append([]string{"state"}, w.measures()...), "parent")...)
		for _, node := range nodes {
			parent := ""
			if p := w.held[node].parent; p >= 0 {
				parent = w.p.Nodes[p].Label
			}
			panel.Add(append(w.row(node), parent)...)
		}
		return panel
	}
	if w.keepsClosed {
		return []picture.Panel{table("OPEN", w.open()), table("CLOSED", w.closed)}
	}
	if w.held[focus] == nil {
		return nil // a round that ended before its start was made
	}
	return []picture.Panel{table("Path", w.pathTo(focus)), table("Not yet expanded", w.open())}
}

// recordExpansion adds a row to the table beside the finished picture.
func (w *searchWatcher) recordExpansion(node int) {
	row := append([]string{fmt.Sprint(w.expanded)}, w.row(node)...)
	if w.listsF() {
		var fs []string
		for _, open := range w.open() {
			fs = append(fs, number(w.held[open].F))
		}
		const most = 10
		if len(fs) > most {
			fs = append(fs[:most], "…")
		}
		row = append(row, strings.Join(fs, " "))
	}
	w.order.Add(row...)
}

// conclude states what the search found. The instance may be nil.
func (w *searchWatcher) conclude(instance puzzles.Playable, s puzzles.Solution) {
	p := w.p
	if len(p.Nodes) == 0 && instance != nil {
		// The answer took no search, as when parity rules a board out.
		p.AddNode(stateNode(instance.State().Label))
	}
	p.Legend = []picture.Meaning{
		{Tone: picture.Current, Text: "just expanded"}, {Tone: picture.Open, Text: "open"}, {Tone: picture.Chosen, Text: "solution"},
		{Tone: picture.Solved, Text: "goal"}, {Tone: picture.Pruned, Text: "given up"}, {Tone: picture.Failed, Text: "dead end"},
		{Tone: picture.Faded, Text: "not in the search tree"},
	}
	work := fmt.Sprintf("%s expanded and %d generated", count(s.Expanded, "node", "nodes"), s.Generated)
	if s.Reopened > 0 {
		work += fmt.Sprintf(", %d reopened", s.Reopened)
	}
	if s.Status == statespace.Solved && s.Generated > 0 {
		work += fmt.Sprintf("; penetrance %d/%d = %s", s.Length, s.Generated, number(s.Penetrance()))
	}
	p.Summary = []string{outcome(s), work + "."}
	if w.expanded > 0 {
		p.Summary[1] += " The numbers on the corners give the order of expansion."
		if !w.whole {
			p.Panels = []picture.Panel{w.order}
		}
	}
	if w.whole {
		p.Summary = append(p.Summary, fmt.Sprintf("The search tree is drawn over the whole state graph, of %s.", count(len(p.Nodes), "state", "states")))
	}
	if len(p.Steps) == 0 {
		p.Step(p.Summary[0])
	}
}
