package reduction

import (
	"errors"
	"fmt"
	"strings"

	"github.com/boyi-engine/boyi/andor"
	"github.com/boyi-engine/boyi/internal/format/jsonread"
	"github.com/boyi-engine/boyi/internal/searchkit/numbering"
	"github.com/boyi-engine/boyi/puzzles/internal/usergraph"
)

// graph is a user's AND/OR graph.
type graph struct {
	text  string
	root  string
	rule  andor.Rule
	nodes numbering.Table[string, node]
	// estimated are the names that h is given for.
	estimated []string
}

type node struct {
	connectors []andor.Connector[string]
	h          float64
	// linked says that it stands in a connector, and reached that it is a part of one.
	terminal, linked, reached bool
	// listed and estimated say that it stands under "nodes", and under "h".
	listed, estimated bool
}

// node returns the node called name, which it adds if it is new.
func (g *graph) node(name string) *node {
	n, _ := g.nodes.Number(name)
	return &g.nodes.At(n).Value
}

// known returns a node that has been read, and changes nothing.
func (g *graph) known(name string) *node {
	n, _ := g.nodes.Find(name)
	return &g.nodes.At(n).Value
}

// unstated is the cost of a connector that has none of its own, until the rule is known.
const unstated = -1

func parseGraph(text string) (*graph, error) {
	text, err := jsonread.Strict(text)
	if err != nil {
		return nil, err
	}
	g := &graph{text: text}
	err = jsonread.Read(text, func(r *jsonread.Reader) error {
		return r.Fields("a graph", []string{"root", "terminals", "connectors", "h", "rule", "nodes"}, func(name string) error { return g.readField(r, name) })
	})
	if err != nil {
		return nil, err
	}
	return g, g.finish()
}

func (g *graph) readField(r *jsonread.Reader, field string) (err error) {
	switch field {
	case "root":
		g.root, err = r.Name()
		return err
	case "terminals":
		return r.Names(func(name string) { g.node(name).terminal = true })
	case "nodes":
		return r.Names(func(name string) { g.node(name).listed = true })
	case "connectors":
		return r.Array(func() error { return g.readConnector(r) })
	case "rule":
		return g.readRule(r)
	default:
		return r.Object(func(name string) (err error) {
			g.estimated = append(g.estimated, name)
			n := g.node(name)
			n.estimated = true
			n.h, err = r.Cost("h")
			return err
		})
	}
}

func (g *graph) readRule(r *jsonread.Reader) error {
	name, err := r.Name()
	switch {
	case err != nil:
		return err
	case strings.EqualFold(name, "max"):
		g.rule = andor.Max
	case !strings.EqualFold(name, "sum"):
		return fmt.Errorf(`the rule is "sum" or "max", not %.40q`, name)
	}
	return nil
}

func (g *graph) readConnector(r *jsonread.Reader) error {
	from, hasArcs, c := "", false, andor.Connector[string]{Cost: unstated}
	addPart := func(name string) {
		n := g.node(name)
		c.Parts, n.linked, n.reached = append(c.Parts, name), true, true
	}
	addArc := func() error {
		cost, err := r.Cost("an arc's cost")
		c.Arcs = append(c.Arcs, cost)
		return err
	}
	err := r.Fields("a connector", []string{"from", "to", "cost costs"}, func(field string) (err error) {
		switch {
		case field == "from":
			from, err = r.Name()
		case field == "to" && r.IsObject():
			err = r.Object(func(name string) error {
				if name == "" {
					return jsonread.ErrEmptyName
				}
				addPart(name)
				return addArc()
			})
		case field == "to":
			err = r.Names(addPart)
		case r.IsArray():
			err, hasArcs = r.Array(addArc), true
		default:
			c.Cost, err = r.Cost("a connector's cost")
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case from == "":
		return errors.New(`a connector has no "from"`)
	case len(c.Parts) == 0:
		return fmt.Errorf(`the connector from %.40q leads nowhere: give it a "to", or list the node in "terminals"`, from)
	case (hasArcs || c.Arcs != nil) && len(c.Arcs) != len(c.Parts):
		return fmt.Errorf("the connector from %.40q has %d parts, but costs for %d arcs", from, len(c.Parts), len(c.Arcs))
	}
	n := g.node(from)
	n.connectors, n.linked = append(n.connectors, c), true
	return nil
}

// finish fills in costs, and refuses names that can only be slips.
func (g *graph) finish() error {
	if g.root == "" {
		return errors.New(`the graph has no "root"`)
	}
	root, anyConnector := g.node(g.root), false
	for n := range g.nodes.Len() {
		connectors := g.nodes.At(n).Value.connectors
		for i, c := range connectors {
			switch anyConnector = true; {
			case c.Cost != unstated:
			case c.Arcs != nil:
				connectors[i].Cost = 0
			case g.rule == andor.Max:
				connectors[i].Cost = 1
			default:
				connectors[i] = andor.And(c.Parts...)
			}
		}
	}
	if anyConnector && !root.linked && !root.terminal {
		return fmt.Errorf("the root %.40q is in no connector, and is not a terminal", g.root)
	}
	for _, name := range g.estimated {
		if n := g.known(name); !n.linked && !n.terminal && !n.listed && n != root {
			return fmt.Errorf("h names %.40q, which is in no connector", name)
		}
	}
	return usergraph.CheckAlike(g.nodes.Len(), func(n int32) string { return g.nodes.At(n).Key }, g.nodes.Find, g.areTwo)
}

// areTwo reports whether nodes with like names show that they are meant to differ:
// both are listed, both have an h, or each has a role of its own, as in a grammar's A → a.
func (g *graph) areTwo(first, second int32) bool {
	a, b := g.nodes.At(first), g.nodes.At(second)
	isUsed := func(n *numbering.Entry[string, node]) bool {
		return (n.Value.reached || n.Key == g.root) && n.Value.terminal == (n.Value.connectors == nil)
	}
	return a.Value.listed && b.Value.listed || a.Value.estimated && b.Value.estimated || isUsed(a) && isUsed(b) && a.Value.terminal != b.Value.terminal
}

func (g *graph) IsTerminal(name string) bool { return g.known(name).terminal }

func (g *graph) Reduce(name string, buf []andor.Connector[string]) []andor.Connector[string] {
	return append(buf, g.known(name).connectors...)
}

func (g *graph) estimate(name string) float64 { return g.known(name).h }
