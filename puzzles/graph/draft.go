package graph

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/boyi-engine/boyi/internal/format/jsonread"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/internal/usergraph"
	"github.com/boyi-engine/boyi/statespace"
)

// way is the direction that an edge was written with.
type way uint8

const (
	// unstated is an edge such as "S A 3", which goes one way unless the graph is undirected.
	unstated way = iota
	// dashed is "S-A", which goes both ways unless the graph is directed.
	dashed
	oneWay
	bothWays
)

type edge struct {
	from, to Node
	cost     float64
	way      way
}

// draft is a graph that is being read, in any of its forms.
type draft struct {
	Graph
	// Edges wait until the graph's own way is known: unstated, oneWay or bothWays.
	pending []edge
	way     way
	// The start, goals and estimates wait until all nodes are known, so that a misspelt name is caught.
	ends
	estimates []estimate
	// listed are the nodes that the graph names on purpose, edges or not.
	listed map[Node]bool
	// typed says that the graph is a list of edges, whose author may take either direction for granted.
	typed bool
}

// ends are where a path starts and may end.
type ends struct {
	start string
	goals []string
}

type estimate struct {
	name string
	h    float64
}

func (d *draft) addEdge(from, to string, cost float64, w way) error {
	if from == "" || to == "" {
		return jsonread.ErrEmptyName
	}
	e := edge{d.Node(from), d.Node(to), cost, w}
	d.pending = append(d.pending, e)
	return d.checkEdge(e.from, e.to, cost)
}

func (d *draft) list(name string) {
	if d.listed == nil {
		d.listed = map[Node]bool{}
	}
	d.listed[d.Node(name)] = true
}

func (d *draft) has(name string) bool {
	_, found := d.nodes.Find(name)
	return found
}

// finish returns the graph and its start. Whatever asked states replaces the graph's own.
func (d *draft) finish(asked ends) (*Graph, Node, error) {
	linked := Node(len(d.names))
	if asked.start != "" {
		d.start = asked.start
	}
	if asked.goals != nil {
		d.ends.goals = asked.goals
		if !d.has(asked.goals[0]) {
			d.ends.goals = splitNames(asked.goals[0])
		}
	}
	if d.start == "" {
		return nil, 0, errors.New(`the graph has no "start": add "from A to B" after it`)
	}
	if len(d.ends.goals) == 0 {
		return nil, 0, errors.New(`the graph has no "goals": add "to B" after it`)
	}
	start := d.Node(d.start)
	for _, name := range d.ends.goals {
		d.AddGoal(d.Node(name))
	}
	d.link(d.way)
	if err := d.checkNames(); err != nil {
		return nil, 0, err
	}
	if err := d.setEstimates(); err != nil {
		return nil, 0, err
	}
	if start >= linked && !d.IsGoal(start) {
		return nil, 0, fmt.Errorf(`the start %.40q is in no edge: check its spelling, or list it under "nodes"`, d.start)
	}
	g := d.Graph
	g.otherReading = d.readOtherWay(start)
	return &g, start, nil
}

func (d *draft) link(whole way) {
	for _, e := range d.pending {
		// The costs were checked.
		_ = d.AddEdge(e.from, e.to, e.cost)
		if e.way == bothWays || e.way == dashed && whole != oneWay || e.way == unstated && whole == bothWays {
			_ = d.AddEdge(e.to, e.from, e.cost)
		}
	}
}

// checkNames refuses names that are alike, unless both are listed, both have an h, or an edge joins them.
func (d *draft) checkNames() error {
	leads := func(from, to int32) bool {
		return slices.ContainsFunc(d.edges[from], func(e statespace.Step[Node]) bool { return e.To == Node(to) })
	}
	estimated := sync.OnceValue(func() map[string]bool {
		names := map[string]bool{}
		for _, e := range d.estimates {
			names[e.name] = true
		}
		return names
	})
	return d.checkAlike(func(a, b int32) bool {
		return d.listed[Node(a)] && d.listed[Node(b)] || estimated()[d.names[a]] && estimated()[d.names[b]] || leads(a, b) || leads(b, a)
	})
}

func (g *Graph) checkAlike(meant func(a, b int32) bool) error {
	return usergraph.CheckAlike(g.nodes.Len(), func(n int32) string { return g.names[n] }, g.nodes.Find, meant)
}

func (d *draft) setEstimates() error {
	given := make([]bool, len(d.names))
	for _, e := range d.estimates {
		n, known := d.nodes.Find(e.name)
		switch {
		case !known:
			return fmt.Errorf("h names %.40q, which is not a node", e.name)
		case given[n] && d.h[n] != e.h:
			return fmt.Errorf("h of %.40q is given twice", e.name)
		}
		given[n] = true
		if err := d.SetEstimate(Node(n), e.h); err != nil {
			return err
		}
	}
	return nil
}

// readOtherWay returns a sentence if typed edges state no direction, and the other
// reading of them has another least cost.
func (d *draft) readOtherWay(start Node) string {
	if !d.typed || d.way != unstated {
		return ""
	}
	var sentences []string
	for _, other := range []struct {
		written, whole way
		sentence       string
	}{
		{unstated, bothWays, `Each edge was read as going one way. If they go both ways, %s: add the line "undirected".`},
		{dashed, oneWay, `Each edge with a dash was read as going both ways. If they go one way, %s: add the line "directed".`},
	} {
		if !slices.ContainsFunc(d.pending, func(e edge) bool { return e.way == other.written }) {
			continue
		}
		twin := draft{pending: d.pending}
		twin.names, twin.Graph.goals, twin.edges = d.names, d.Graph.goals, make([][]statespace.Step[Node], len(d.names))
		twin.link(other.whole)
		if outcome := twin.outcome(start); outcome != d.outcome(start) {
			sentences = append(sentences, fmt.Sprintf(other.sentence, outcome))
		}
	}
	return strings.Join(sentences, " ")
}

func (g *Graph) outcome(start Node) string {
	// It cannot fail, as the costs were checked.
	r, _ := statespace.Search(context.Background(), g, start, statespace.Options[Node]{
		Algorithm: statespace.UniformCost, Limits: statespace.Limits{Memory: math.MaxInt64},
	})
	if r.Status != statespace.Solved {
		return "there is no path"
	}
	return "the least cost is " + puzzles.FormatCost(r.Cost)
}
