package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/explain/internal/picture"
	"github.com/boyi-engine/boyi/statespace"
)

// reductionWatcher turns the steps of AO* into a picture.
type reductionWatcher[N comparable] struct {
	reductionLook[N]
	p *picture.Picture

	index    map[N]int
	problems []problemRecord[N] // by node
	order    picture.Panel
	steps    int64 // expansions drawn
}

// problemRecord is what has been seen of one problem.
type problemRecord[N comparable] struct {
	andor.Node[N]
	costs []string // each that it has had
	edges [][]int  // by connector
}

func newReductionWatcher[N comparable](look reductionLook[N]) *reductionWatcher[N] {
	w := &reductionWatcher[N]{reductionLook: look, p: picture.New(""), index: map[N]int{}}
	w.order = picture.NewPanel("Expansions", "#", "node", "root's estimate")
	w.p.Legend = []picture.Meaning{
		{Tone: picture.Chosen, Text: "hope tree"}, {Tone: picture.Current, Text: "just expanded"}, {Tone: picture.Open, Text: "open"},
		{Tone: picture.Solved, Text: "solved"}, {Tone: picture.Failed, Text: "unsolvable"}, {Tone: picture.Faded, Text: "never expanded"},
	}
	return w
}

func (w *reductionWatcher[N]) name(problem N) string { return w.p.Nodes[w.index[problem]].Label }

func (w *reductionWatcher[N]) names(problems []N) (names []string) {
	for _, problem := range problems {
		names = append(names, w.name(problem))
	}
	return names
}

// fits reports whether a graph can be drawn. Few nodes can have many edges.
func (w *reductionWatcher[N]) fits(g andor.Graph[N]) bool {
	if g.Len() > w.size {
		return false
	}
	edges := 0
	for n := range g.Nodes() {
		for _, c := range n.Connectors {
			edges += len(c.Parts)
		}
	}
	return edges <= edgesPerNode*w.size
}

func (w *reductionWatcher[N]) watch(step andor.Event[N]) bool {
	if !w.fits(step.Graph) {
		w.p.Cut = cutNote(w.size, "it shows the first "+count(w.steps, "expansion", "expansions"))
		return false
	}
	caption, panels := w.describe(step)
	if node := &w.p.Nodes[w.index[step.Expanded]]; node.Badge != "" {
		defer func(tone picture.Tone) { node.Tone = tone }(node.Tone)
		node.Tone = picture.Current
	}
	w.p.Step(caption, picture.Abridge(picture.PanelRows, panels...)...)
	return true
}

// describe takes a step in, and returns its caption and panels.
func (w *reductionWatcher[N]) describe(step andor.Event[N]) (caption string, panels []picture.Panel) {
	revised, labelled := w.update(step.Graph)
	open := w.colour(step.Graph)
	root := number(w.problems[0].Cost)
	at := w.index[step.Expanded]
	node := &w.p.Nodes[at]
	caption = fmt.Sprintf("Start at %s, whose estimate is %s.", node.Label, root)
	switch step.Number - w.steps {
	case 0:
	case 1:
		node.Badge = fmt.Sprint(step.Number)
		w.order.Add(node.Badge, node.Label, root)
		caption = fmt.Sprintf("Expand %s: %s. %sThe root's estimate is %s.", node.Label, w.alternatives(w.problems[at].Node), labelled, root)
	default:
		caption = "Expand every node, and then work the costs out from the tips upwards."
	}
	w.steps = step.Number
	hope := picture.NewPanel("Hope tree", "node", "cost", "needs")
	for _, n := range step.Graph.HopeTree() {
		needs := strings.Join(w.names(n.Parts()), " + ")
		if n.Label == andor.Solved {
			needs = "(solved)"
		}
		hope.Add(w.name(n.Problem), number(n.Cost), abridged(needs))
	}
	panels = []picture.Panel{revised, hope, open}
	if len(revised.Rows) == 0 {
		panels = panels[1:]
	}
	return caption, panels
}

// update takes in the graph's new nodes, edges and costs. It returns the costs
// that were revised, and a sentence on the labels that were given.
func (w *reductionWatcher[N]) update(g andor.Graph[N]) (revised picture.Panel, labelled string) {
	revised = picture.NewPanel("Revised costs", "node", "from", "to")
	labels := map[andor.Label][]string{}
	for n := range g.Nodes() {
		at, known := w.index[n.Problem]
		if !known {
			at = w.p.AddNode(w.node(n.Problem))
			w.index[n.Problem] = at
			w.problems = append(w.problems, problemRecord[N]{Node: n, costs: []string{number(n.Cost)}})
		}
		record := &w.problems[at]
		if n.Cost != record.Cost {
			revised.Add(w.name(n.Problem), number(record.Cost), number(n.Cost))
			record.costs = append(record.costs, number(n.Cost))
		}
		if n.Label != record.Label {
			labels[n.Label] = append(labels[n.Label], w.name(n.Problem))
		}
		record.Node = n
		w.p.Nodes[at].Notes = []string{record.history()}
	}
	for at := range w.problems {
		if record := &w.problems[at]; record.edges == nil {
			for _, c := range record.Connectors {
				record.edges = append(record.edges, w.connect(at, c))
			}
		}
	}
	for _, label := range []andor.Label{andor.Solved, andor.Unsolvable} {
		if names := labels[label]; names != nil {
			labelled += fmt.Sprintf("Now %s: %s. ", label, list(names))
		}
	}
	return revised, labelled
}

// history writes the costs that the node has had, as the textbook crosses one
// out for the next.
func (r *problemRecord[N]) history() string {
	const most = 6
	switch costs := r.costs; {
	case !r.Expanded && r.Label == andor.Solved:
		return "terminal"
	case !r.Expanded:
		return "h = " + costs[0]
	case len(costs) > most:
		return strings.Join(slices.Concat(costs[:1], []string{"…"}, costs[len(costs)-2:]), "→")
	default:
		return strings.Join(costs, "→")
	}
}

// connect draws a connector, and returns its edges.
func (w *reductionWatcher[N]) connect(from int, c andor.Connector[N]) (edges []int) {
	id := len(w.p.Edges) + 1
	for i, part := range c.Parts {
		edge := picture.Edge{From: from, To: w.index[part], Arrows: 1}
		if len(c.Parts) > 1 {
			edge.Connector = id
		}
		switch {
		case w.move != nil:
			edge.Label = w.move(w.problems[from].Problem, part)
		case c.Arcs != nil:
			edge.Label = number(c.Arcs[i])
		case i == len(c.Parts)/2 && c.Cost != float64(len(c.Parts)):
			edge.Label = "cost " + number(c.Cost)
		}
		edges = append(edges, w.p.AddEdge(edge))
	}
	return edges
}

// colour gives every node and edge its tone, and returns OPEN.
func (w *reductionWatcher[N]) colour(g andor.Graph[N]) picture.Panel {
	for at, record := range w.problems {
		tone := [...]picture.Tone{andor.Unsolved: picture.Plain, andor.Solved: picture.Solved, andor.Unsolvable: picture.Failed}[record.Label]
		if tone == picture.Plain && !record.Expanded {
			tone = picture.Faded
		}
		w.p.Nodes[at].Tone = tone
	}
	open := picture.NewPanel("OPEN", "node", "h")
	for _, problem := range g.Open() {
		w.p.Nodes[w.index[problem]].Tone = picture.Open
		open.Add(w.name(problem), number(w.problems[w.index[problem]].Cost))
	}
	for i := range w.p.Edges {
		w.p.Edges[i].Tone = picture.Plain
	}
	for _, n := range g.HopeTree() {
		if at := w.index[n.Problem]; n.Best >= 0 {
			for _, edge := range w.problems[at].edges[n.Best] {
				w.p.Edges[edge].Tone = picture.Chosen
			}
		}
	}
	return open
}

// alternatives writes a node's connectors with what each costs in all.
func (w *reductionWatcher[N]) alternatives(n andor.Node[N]) string {
	if len(n.Connectors) == 0 {
		return "it has no connector"
	}
	var ways []string
	for i, c := range n.Connectors {
		ways = append(ways, fmt.Sprintf("{%s} costs %s", abridged(strings.Join(w.names(c.Parts), ", ")), number(n.Totals[i])))
	}
	return list(ways)
}

func (w *reductionWatcher[N]) conclude(s statespace.Summary) {
	work := fmt.Sprintf("%s expanded and %d generated.", count(s.Expanded, "node", "nodes"), s.Generated)
	switch s.Status {
	case statespace.Solved:
		w.p.Summary = []string{fmt.Sprintf("Solved at a cost of %s%s: the hope tree is the solution graph.", number(s.Cost), optimality(s)), work}
	case statespace.Unsolvable:
		w.p.Summary = []string{"The root is unsolvable. " + work}
	default:
		w.p.Summary = []string{limitNote(s)}
	}
	if len(w.order.Rows) > 0 {
		w.p.Panels = picture.Abridge(picture.PanelRows, w.order)
	}
	w.p.Summary = append(w.p.Summary, "An arc joins the parts of a connector. A node shows each cost that it has had.")
}

func optimality(s statespace.Summary) string {
	if s.Optimal {
		return ", which is optimal"
	}
	return ", which is not known to be optimal"
}
